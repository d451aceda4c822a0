#include "print/selection.h"

#define SEPARATORS ", "

static bool can_be_chosen(const rg_item *item)
{
    return rg_item_is_result(item) && item->key && item->label;
}

static void refuse_key(const rg_report *report, const char *key, size_t length)
{
    rg_buffer keys = {0};
    for (size_t k = 0; k < report->items.length; k++)
        if (can_be_chosen(report->items.items[k]))
            rg_put_format(&keys, "%s%s", keys.length ? ", " : "", report->items.items[k]->key);
    rg_log_error(rg_log_of(report->cx), (rg_span){0},
                 "--only: there is no result '%.*s'\nthe results here are %s", (int)length, key,
                 keys.length ? rg_buffer_text(&keys) : "none");
    rg_buffer_clear(&keys);
}

static void choose(bool *chosen, const rg_report *report, const char *key, size_t length)
{
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        if (can_be_chosen(item) && strlen(item->key) == length &&
            strncmp(item->key, key, length) == 0) {
            chosen[k] = true;
            return;
        }
    }
    refuse_key(report, key, length);
}

rg_report rg_report_select(const rg_report *report, const char *only)
{
    rg_report part = *report;
    if (!only)
        return part;
    bool *chosen = rg_scratch(report->cx, report->items.length, sizeof *chosen);
    only += strspn(only, SEPARATORS);
    do {
        size_t length = strcspn(only, SEPARATORS);
        choose(chosen, report, only, length);
        only += length + strspn(only + length, SEPARATORS);
    } while (*only);

    part.items.items = rg_scratch(report->cx, report->items.length, sizeof(rg_item *));
    part.items.length = 0;
    for (size_t k = 0; k < report->items.length; k++)
        if (chosen[k] || !rg_item_is_result(report->items.items[k]))
            part.items.items[part.items.length++] = report->items.items[k];
    return part;
}
