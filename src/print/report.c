#include "print/report.h"

#include "expr/polynomial.h"

#include "expr/sign.h"
#include "print/plain.h"

void rg_report_clear(rg_report *report)
{
    for (size_t k = 0; k < report->items.length; k++) {
        rg_item *item = report->items.items[k];
        rg_list_clear(&item->values);
        rg_free(item->texts.items);
        rg_free(item->relations.items);
    }
    for (size_t k = 0; k < report->aliases.length; k++)
        rg_release(report->aliases.items[k].value);
    rg_free(report->items.items);
    rg_free(report->aliases.items);
    rg_arena_clear(&report->arena);
}

rg_item *rg_report_add(rg_report *report, const char *key, const char *label, rg_item_kind kind,
                       rg_layout layout)
{
    rg_item *item = rg_arena_allocate(&report->arena, 1, sizeof *item);
    *item = (rg_item){.key = key, .label = label, .kind = kind, .layout = layout};
    RG_PUSH(report->items, item);
    return item;
}

void rg_report_symbols(rg_report *report, const char *key, const rg_atom *symbols, size_t count)
{
    rg_item *item = rg_report_add(report, key, key, RG_ITEM_SYMBOLS, RG_VECTOR);
    for (size_t k = 0; k < count; k++)
        rg_list_push(&item->values, rg_from_atom(report->cx, symbols[k]));
}

void rg_report_expressions(rg_report *report, const char *key, const char *label, rg_layout layout,
                           const rg_expr *values, size_t count)
{
    rg_item *item = rg_report_add(report, key, label, RG_ITEM_EXPRESSIONS, layout);
    for (size_t k = 0; k < count; k++)
        rg_list_push(&item->values, values[k]);
}

void rg_item_add_text(rg_report *report, rg_item *item, const char *text)
{
    RG_PUSH(item->texts, rg_arena_text(&report->arena, text, strlen(text)));
}

void rg_report_word(rg_report *report, const char *key, const char *word)
{
    rg_item_add_text(report, rg_report_add(report, key, NULL, RG_ITEM_WORD, RG_SCALAR), word);
}

void rg_report_flag(rg_report *report, const char *key, bool flag)
{
    rg_item *item = rg_report_add(report, key, NULL, RG_ITEM_FLAG, RG_SCALAR);
    rg_item_add_text(report, item, flag ? "true" : "false");
}

void rg_report_remark(rg_report *report, const char *format, ...)
{
    rg_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    rg_put_format_list(&text, format, arguments);
    va_end(arguments);
    rg_item *item = rg_report_add(report, NULL, "", RG_ITEM_REMARK, RG_SCALAR);
    rg_item_add_text(report, item, rg_buffer_text(&text));
    rg_buffer_clear(&text);
}

void rg_report_alias(rg_report *report, const char *name, rg_expr value)
{
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        size_t length = item->label ? strlen(item->label) : 0;
        if (length && strncmp(name, item->label, length) == 0 &&
            !name[length + strspn(name + length, "0123456789")])
            return;
    }
    RG_PUSH(report->aliases,
            (rg_alias){rg_arena_text(&report->arena, name, strlen(name)), rg_keep(value)});
}

size_t rg_item_length(const rg_item *item)
{
    return item->values.length + item->texts.length;
}

rg_item *rg_report_find(const rg_report *report, const char *key)
{
    for (size_t k = 0; k < report->items.length; k++)
        if (report->items.items[k]->key && strcmp(report->items.items[k]->key, key) == 0)
            return report->items.items[k];
    return NULL;
}

void rg_report_display(rg_display *d, const rg_report *report, bool with_aliases)
{
    size_t terms = 0;
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        for (size_t j = 0; item->kind == RG_ITEM_EXPRESSIONS && j < item->values.length; j++)
            terms += rg_term_count(item->values.items[j]);
    }
    rg_display_init(d, report->cx, terms <= RG_TIDY_REPORT_TERMS, report->aliases.items,
                    with_aliases ? report->aliases.length : 0);
}

void rg_report_arrange(rg_display *d, const rg_report *report)
{
    for (size_t k = 0; k < report->items.length; k++) {
        const rg_item *item = report->items.items[k];
        for (size_t j = 0; item->kind == RG_ITEM_EXPRESSIONS && j < item->values.length; j++)
            rg_display_form(d, item->values.items[j]);
    }
}

/* Negative terms go to the right; so does a number that would leave 0 there. */
static rg_expr right_side(rg_context *cx, rg_expr value)
{
    rg_sum negative = {0};
    rg_expr number = rg_zero();
    rg_term term;
    RG_EACH_TERM (cx, term, value) {
        if (!term.count)
            number = rg_term_value(cx, &term);
        if (rg_term_sign(&term) < 0)
            rg_sum_add(&negative, rg_term_value(cx, &term));
    }
    rg_expr moved = rg_sum_finish(cx, &negative);
    return rg_neg(cx, rg_term_count(value) == 2 && !rg_is_zero(number) ? number : moved);
}

void rg_write_condition(rg_buffer *out, rg_display *d, rg_expr value, rg_relation relation)
{
    static const char *const operators[] = {
        [RG_NEGATIVE] = " < ",     [RG_ZERO] = " == ",        [RG_POSITIVE] = " > ",
        [RG_NONPOSITIVE] = " <= ", [RG_NONNEGATIVE] = " >= ", [RG_NONZERO] = " != "};
    rg_context *cx = d->cx;
    rg_signs signs = relation.signs;
    if (rg_leading_sign(value) < 0) {
        value = rg_neg(cx, value);
        signs = rg_signs_product(signs, RG_NEGATIVE);
    }
    const rg_form *form = rg_display_inner(d, value);
    if (signs == RG_NONZERO && !relation.along_ray && form->kind == RG_FORM_POWER &&
        form->parts[0]->kind == RG_FORM_NAMED) {
        rg_put_format(out, "%s != 0", form->parts[0]->text);
        return;
    }
    /* A sum that has a name, or a shorter form, stays whole. */
    bool whole = form->kind != RG_FORM_SUM || rg_term_count(value) > 3;
    rg_expr right = whole ? rg_zero() : right_side(cx, value);
    rg_expr left = rg_add(cx, value, right);
    if (rg_term_count(left) == 1) {
        fmpq_t content;
        fmpq_init(content);
        rg_content(content, left);
        fmpq_inv(content, content);
        left = rg_scale(cx, left, content);
        right = rg_scale(cx, right, content);
        fmpq_clear(content);
    }
    rg_write_plain(out, d, rg_display_inner(d, left));
    rg_put(out, operators[signs]);
    rg_write_plain(out, d, rg_display_inner(d, right));
    rg_atoms symbols = rg_symbols_of(cx, value);
    for (size_t k = 0; relation.along_ray && k < symbols.length; k++)
        if (rg_symbol_role(cx, symbols.items[k]) == RG_AUXILIARY)
            rg_put_format(out, " for 0 < %s <= 1", rg_symbol_name(cx, symbols.items[k]));
}

void rg_write_entry(rg_buffer *out, rg_display *d, const rg_item *item, size_t k)
{
    rg_scope scope = rg_enter(d->cx);
    rg_atom symbol;
    if (item->texts.length)
        rg_put(out, item->texts.items[k]);
    else if (item->kind == RG_ITEM_SYMBOLS && rg_is_atom(item->values.items[k], &symbol))
        rg_put(out, rg_symbol_name(d->cx, symbol));
    else if (item->kind != RG_ITEM_CONDITIONS)
        rg_write_plain(out, d, rg_display_form(d, item->values.items[k]));
    else
        rg_write_condition(out, d, item->values.items[k], item->relations.items[k]);
    rg_leave(d->cx, scope, NULL);
}

static const char *to_scratch(rg_context *cx, rg_buffer *text)
{
    char *copy = memcpy(rg_scratch(cx, text->length + 1, 1), rg_buffer_text(text), text->length);
    rg_buffer_clear(text);
    return copy;
}

const char *rg_cite(rg_context *cx, rg_expr e)
{
    enum { LONGEST = 160, MOST_TERMS = 40 };
    rg_sum first = {0};
    size_t count = 0;
    rg_term term;
    RG_EACH_TERM (cx, term, e) {
        if (count++ == MOST_TERMS)
            break;
        rg_sum_add(&first, rg_term_value(cx, &term));
    }
    rg_display d;
    rg_display_init(&d, cx, count <= MOST_TERMS, NULL, 0);
    rg_buffer text = {0};
    rg_write_plain(&text, &d, rg_display_form(&d, rg_sum_finish(cx, &first)));
    if (text.length > LONGEST || count > MOST_TERMS) {
        text.length = FLINT_MIN(text.length - 1, LONGEST);
        while (text.length && (text.bytes[text.length] & 0xC0) == 0x80)
            text.length--;
        rg_put(&text, "...");
    }
    rg_display_clear(&d);
    return to_scratch(cx, &text);
}

const char *rg_cite_condition(rg_context *cx, rg_expr value, rg_signs signs)
{
    rg_display d;
    rg_display_init(&d, cx, true, NULL, 0);
    rg_buffer text = {0};
    rg_write_condition(&text, &d, value, (rg_relation){signs, false});
    rg_display_clear(&d);
    return to_scratch(cx, &text);
}
