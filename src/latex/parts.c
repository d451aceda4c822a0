#include "latex/parts.h"

/* In the units of a form's cost. A product is seldom worth a name, so it must be longer. */
enum { NAME_COST = 2, LEAST_COST = 16, LEAST_PRODUCT_COST = 40, LEAST_SAVING = 45 };

void rg_parts_clear(rg_parts *parts)
{
    rg_free(parts->all.items);
    rg_free(parts->occurrences.items);
    rg_free(parts->named.items);
    rg_table_clear(&parts->by_shape);
    rg_table_clear(&parts->by_address);
}

/* NULL if this very form has not been seen. */
static rg_part *known_part(const rg_parts *parts, const rg_form *form)
{
    uint64_t hash = rg_hash_word(0, (uintptr_t)form);
    for (rg_probe p = rg_table_probe(&parts->by_address, hash); rg_probe_next(&p);)
        if (parts->occurrences.items[p.item].form == form)
            return &parts->all.items[parts->occurrences.items[p.item].part];
    return NULL;
}

/* What tells it from others of its kind, besides its text and parts. */
static uint64_t detail_of(const rg_form *form)
{
    switch (form->kind) {
    case RG_FORM_SYMBOL:
        return form->atom;
    case RG_FORM_NAMED:
        return form->index;
    case RG_FORM_PRODUCT:
        return form->above;
    case RG_FORM_CALL:
        return form->function;
    case RG_FORM_TERMS:
        return (uintptr_t)form->terms;
    default:
        return 0;
    }
}

static const char *text_of(const rg_form *form)
{
    return form->text ? form->text : "";
}

static bool are_alike(const rg_parts *parts, const rg_form *a, const rg_form *b)
{
    bool alike = a->kind == b->kind && a->count == b->count && detail_of(a) == detail_of(b) &&
                 strcmp(text_of(a), text_of(b)) == 0;
    for (size_t k = 0; alike && k < a->count; k++)
        alike = a->parts[k]->negative == b->parts[k]->negative &&
                known_part(parts, a->parts[k]) == known_part(parts, b->parts[k]);
    return alike;
}

/* A part is used once by each distinct form that holds it, since that may be written only once. */
static size_t add_part(rg_parts *parts, const rg_form *form, uint64_t hash)
{
    for (rg_probe p = rg_table_probe(&parts->by_shape, hash); rg_probe_next(&p);)
        if (are_alike(parts, parts->all.items[p.item].form, form))
            return p.item;
    for (size_t k = 0; k < form->count; k++)
        known_part(parts, form->parts[k])->uses++;
    rg_table_insert(&parts->by_shape, hash, (uint32_t)parts->all.length);
    RG_PUSH(parts->all, (rg_part){.form = form});
    return parts->all.length - 1;
}

/* Valid until the next call. */
static rg_part *part_of(rg_parts *parts, const rg_form *form)
{
    rg_part *known = known_part(parts, form);
    if (known)
        return known;
    uint64_t hash = rg_hash_bytes(text_of(form), strlen(text_of(form)));
    hash = rg_hash_word(rg_hash_word(hash, form->kind), detail_of(form));
    for (size_t k = 0; k < form->count; k++) {
        const rg_part *inner = part_of(parts, form->parts[k]);
        hash =
            rg_hash_word(hash, 2 * (size_t)(inner - parts->all.items) + form->parts[k]->negative);
    }
    size_t part = add_part(parts, form, hash);
    rg_table_insert(&parts->by_address, rg_hash_word(0, (uintptr_t)form),
                    (uint32_t)parts->occurrences.length);
    RG_PUSH(parts->occurrences, (rg_occurrence){form, part});
    return &parts->all.items[part];
}

void rg_parts_count(rg_parts *parts, const rg_form *form)
{
    part_of(parts, form)->uses++;
}

void rg_parts_choose(rg_parts *parts)
{
    for (size_t k = 0; k < parts->all.length; k++) {
        rg_part *part = &parts->all.items[k];
        const rg_form *form = part->form;
        part->cost = form->cost;
        for (size_t j = 0; j < form->count; j++) {
            const rg_part *inner = known_part(parts, form->parts[j]);
            part->cost += (inner->recurs ? NAME_COST : inner->cost) - form->parts[j]->cost;
        }
        part->recurs =
            form->count &&
            part->cost >= (form->kind == RG_FORM_PRODUCT ? LEAST_PRODUCT_COST : LEAST_COST) &&
            ((double)part->uses - 1) * part->cost >= LEAST_SAVING;
    }
}

bool rg_parts_recurs(const rg_parts *parts, const rg_form *form)
{
    const rg_part *part = known_part(parts, form);
    return part && part->recurs;
}

size_t rg_parts_name(rg_parts *parts, const rg_form *form)
{
    rg_part *part = part_of(parts, form);
    if (!part->number) {
        RG_PUSH(parts->named, form);
        part->number = parts->named.length;
    }
    return part->number;
}
