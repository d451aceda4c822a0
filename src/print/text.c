/* The text format: one result on a line, and all else in comments. */
#include "print/format.h"
#include "print/plain.h"

static void write_label(rg_buffer *out, const rg_report *report, const rg_item *item, size_t k)
{
    size_t side = n_sqrt(rg_item_length(item));
    if (item->layout == RG_SCALAR)
        rg_put(out, item->label);
    else if (item->layout == RG_VECTOR)
        rg_put_format(out, "%s%zu", item->label, k + 1);
    else if (item->layout == RG_GRADIENT)
        rg_put_format(out, "d%s/d%s", item->label,
                      rg_symbol_name(report->cx, report->velocities[k]));
    else
        rg_put_format(out, "%s[%zu,%zu]", item->label, k / side + 1, k % side + 1);
}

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

static void mark_aliases(bool *used, const rg_form *form)
{
    if (form->kind == RG_FORM_NAMED)
        used[form->index] = true;
    for (size_t k = 0; k < form->count; k++)
        mark_aliases(used, form->parts[k]);
}

static void mark_aliases_of(bool *used, rg_display *d, rg_expr e)
{
    const rg_form *form = rg_display_form(d, e);
    rg_atoms atoms = form->kind == RG_FORM_TERMS ? rg_atoms_of(d->cx, e) : (rg_atoms){0};
    mark_aliases(used, form);
    for (size_t k = 0; k < atoms.length; k++)
        mark_aliases_of(used, d, rg_from_atom(d->cx, atoms.items[k]));
}

/* The definitions that the results use, so that the text stands by itself. */
static void write_aliases(rg_buffer *out, rg_display *d, const rg_report *report)
{
    size_t count = d->alias_count;
    bool *used = rg_scratch(d->cx, count, sizeof *used);
    for (size_t k = 0; count && k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        for (size_t j = 0; item->label && j < item->values.length; j++)
            mark_aliases_of(used, d, item->values.items[j]);
    }
    const rg_form **forms = rg_scratch(d->cx, count, sizeof(rg_form *));
    for (size_t k = count; k-- > 0;) {
        forms[k] = used[k] ? rg_display_alias(d, k) : NULL;
        if (forms[k])
            mark_aliases(used, forms[k]);
    }
    for (size_t k = 0; k < count; k++) {
        if (forms[k]) {
            rg_put_format(out, "%s = ", d->aliases[k].name);
            rg_write_plain(out, d, forms[k]);
            rg_put(out, "\n");
        }
    }
}

static void write_item(rg_buffer *out, rg_display *d, const rg_report *report, const rg_item *item)
{
    if (item->kind == RG_ITEM_CONDITIONS || item->kind == RG_ITEM_REMARK) {
        rg_put_format(out, "#%s%s", *item->label ? " " : "", item->label);
        write_joined(out, d, item);
        rg_put(out, "\n");
        return;
    }
    for (size_t k = 0; k < rg_item_length(item); k++) {
        write_label(out, report, item, k);
        rg_put(out, " = ");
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
