/* The text format: one result on a line, and all else in comments. */
#include "print/entry.h"
#include "print/writers.h"
#include "print/plain.h"

static void write_joined(rg_buffer *out, rg_display *d, const rg_item *item)
{
    for (size_t k = 0; k < rg_item_length(item); k++) {
        rg_put(out, k ? ", " : " ");
        rg_write_entry(out, d, item, k);
    }
}

static void write_header(rg_buffer *out, rg_display *d, const rg_report *report)
{
    const char *lead = "# ";
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        if (item->kind == RG_ITEM_SYMBOLS && item->values.length) {
            rg_put_format(out, "%s%s:", lead, item->label);
            write_joined(out, d, item);
            lead = "    ";
        }
    }
    rg_put(out, *lead == '#' ? "" : "\n");
}

/* The definitions that the results use, so that the text stands by itself. */
static void write_aliases(rg_buffer *out, rg_display *d, const rg_report *report)
{
    const rg_form **forms = rg_report_needed_aliases(d, report);
    for (size_t k = 0; k < d->alias_count; k++) {
        if (forms[k]) {
            rg_put_format(out, "%s = ", d->aliases[k].name);
            rg_write_plain(out, d, forms[k]);
            rg_put(out, "\n");
        }
    }
}

static void write_item(rg_buffer *out, rg_display *d, const rg_report *report, const rg_item *item)
{
    if (item->title)
        rg_put_format(out, "\n# %s\n", item->title);
    if (item->kind == RG_ITEM_CONDITIONS) {
        rg_put_format(out, "# %s", item->label);
        write_joined(out, d, item);
        rg_put(out, "\n");
        return;
    }
    for (size_t k = 0; k < rg_item_length(item); k++) {
        if (!rg_item_is_result(item)) {
            rg_put(out, "# ");
        } else if (item->kind != RG_ITEM_EQUATIONS) {
            rg_write_label(out, report, item, k);
            rg_put(out, " = ");
        }
        rg_write_entry(out, d, item, k);
        rg_put(out, "\n");
    }
}

void rg_write_text(rg_buffer *out, const rg_report *report)
{
    rg_display d;
    rg_report_display(&d, report, true);
    rg_report_arrange(&d, report);
    write_header(out, &d, report);
    write_aliases(out, &d, report);
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        if (item->label && item->kind != RG_ITEM_SYMBOLS && rg_item_length(item))
            write_item(out, &d, report, item);
    }
    rg_display_clear(&d);
}
