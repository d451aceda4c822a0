#include "base/table.h"

#include "base/memory.h"

enum { FIRST_SLOTS = 32 };

static void place(rg_table *table, rg_slot slot)
{
    size_t position = slot.hash;
    while (table->slots[position & table->mask].item_after)
        position++;
    table->slots[position & table->mask] = slot;
    table->count++;
}

void rg_table_insert(rg_table *table, uint64_t hash, uint32_t item)
{
    size_t size = table->slots ? table->mask + 1 : 0;
    if (2 * table->count >= size) {
        size_t larger = size ? 2 * size : FIRST_SLOTS;
        rg_slot *old = table->slots;
        *table = (rg_table){rg_allocate(larger, sizeof *old), larger - 1, 0};
        for (size_t k = 0; k < size; k++)
            if (old[k].item_after)
                place(table, old[k]);
        rg_free(old);
    }
    place(table, (rg_slot){(uint32_t)(hash >> 32), item + 1});
}

void rg_table_clear(rg_table *table)
{
    rg_free(table->slots);
    *table = (rg_table){0};
}
