/* The JSON format. Names and formulas hold no character that needs an escape; other texts may. */
#include "print/entry.h"
#include "print/writers.h"

static void write_escaped(rg_buffer *out, const char *text)
{
    for (; *text; text++) {
        if ((unsigned char)*text < ' ')
            rg_put_format(out, "\\u%04x", (unsigned)*text);
        else
            rg_put_format(out, "%s%c", *text == '"' || *text == '\\' ? "\\" : "", *text);
    }
}

static void write_entries(rg_buffer *out, rg_display *d, const rg_item *item, size_t from,
                          size_t to)
{
    const char *quote = item->kind == RG_ITEM_FLAG ? "" : "\"";
    const char *brackets = item->layout == RG_NAMED ? "{}" : "[]";
    bool lines = item->layout != RG_MATRIX && item->kind != RG_ITEM_SYMBOLS &&
                 item->kind != RG_ITEM_CONDITIONS && item->values.length && to - from > 1;
    if (item->layout != RG_SCALAR)
        rg_put_char(out, brackets[0]);
    for (size_t k = from; k < to; k++) {
        rg_put(out, k == from ? "" : lines ? "," : ", ");
        rg_put(out, lines ? "\n    " : "");
        if (item->layout == RG_NAMED)
            rg_put_format(out, "\"%s\": ", item->names.items[k].key);
        rg_put(out, quote);
        if (item->texts.length && item->kind != RG_ITEM_PROSE)
            write_escaped(out, item->texts.items[k]);
        else
            rg_write_entry(out, d, item, k);
        rg_put(out, quote);
    }
    if (item->layout != RG_SCALAR)
        rg_put_format(out, "%s%c", lines ? "\n  " : "", brackets[1]);
}

static void write_item(rg_buffer *out, rg_display *d, const rg_item *item)
{
    size_t length = rg_item_length(item);
    if (item->is_absent) {
        rg_put(out, "null");
        return;
    }
    if (item->layout != RG_MATRIX || !length) {
        write_entries(out, d, item, 0, length);
        return;
    }
    for (size_t first = 0; first < length; first += item->columns) {
        rg_put(out, first ? ",\n    " : "[\n    ");
        write_entries(out, d, item, first, first + item->columns);
    }
    rg_put(out, "\n  ]");
}

void rg_write_json(rg_buffer *out, const rg_report *report)
{
    rg_display d;
    rg_report_display(&d, report, false);
    rg_report_arrange(&d, report);
    rg_put(out, "{\n  \"version\": 1");
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        if (item->key) {
            rg_put_format(out, ",\n  \"%s\": ", item->key);
            write_item(out, &d, item);
        }
    }
    rg_put(out, "\n}\n");
    rg_display_clear(&d);
}
