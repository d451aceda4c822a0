#include "print/plain.h"

#include <stdlib.h>

/* How tightly a form holds together. */
typedef enum { AS_SUM, AS_PRODUCT, AS_POWER, AS_ATOM } binding;

static binding binding_of(const rg_form *form)
{
    if (form->negative || form->kind == RG_FORM_SUM || form->kind == RG_FORM_TERMS)
        return AS_SUM;
    return form->kind == RG_FORM_PRODUCT ? AS_PRODUCT
           : form->kind == RG_FORM_POWER ? AS_POWER
                                         : AS_ATOM;
}

static void write_bound(rg_buffer *out, rg_display *d, const rg_form *form, binding needed)
{
    bool bracketed = binding_of(form) < needed;
    rg_put(out, bracketed ? "(" : "");
    rg_write_plain(out, d, form);
    rg_put(out, bracketed ? ")" : "");
}

void rg_write_plain_base(rg_buffer *out, rg_display *d, const rg_form *form)
{
    write_bound(out, d, form, AS_ATOM);
}

static void write_list(rg_buffer *out, rg_display *d, const rg_form *const *parts, size_t count,
                       const char *separator, binding needed)
{
    for (size_t k = 0; k < count; k++) {
        rg_put(out, k ? separator : "");
        write_bound(out, d, parts[k], needed);
    }
}

static void write_product(rg_buffer *out, rg_display *d, const rg_form *form)
{
    size_t below = form->count - form->above;
    write_list(out, d, form->parts, form->above, "*", AS_POWER);
    rg_put(out, below > 1 ? "/(" : below ? "/" : "");
    write_list(out, d, form->parts + form->above, below, "*", AS_POWER);
    rg_put(out, below > 1 ? ")" : "");
}

/* diff(a(x, y), x) where the argument is a symbol that the others lack; otherwise the place of
 * each derivative follows the name, as in a_d1(2*x, y). */
static void write_unknown(rg_buffer *out, rg_display *d, const rg_form *form)
{
    size_t arity = form->count / 2;
    bool symbols = true;
    bool derived = false;
    bool timed = false; /* then diff would mean the total derivative */
    for (size_t k = 0; k < arity; k++) {
        derived = derived || strcmp(form->parts[arity + k]->text, "0") != 0;
        symbols = symbols && form->parts[k]->kind == RG_FORM_SYMBOL && !form->parts[k]->negative;
        timed = timed || (symbols && rg_symbol_role(d->cx, form->parts[k]->atom) == RG_TIME);
        for (size_t j = 0; j < k; j++)
            symbols = symbols && form->parts[j]->atom != form->parts[k]->atom;
    }
    rg_put_format(out, "%s%s",
                  !derived || !symbols ? ""
                  : timed              ? "partial("
                                       : "diff(",
                  form->text);
    for (size_t k = 0; k < arity && !symbols; k++)
        for (long n = strtol(form->parts[arity + k]->text, NULL, 10); n > 0; n--)
            rg_put_format(out, "_d%zu", k + 1);
    rg_put(out, arity ? "(" : "");
    write_list(out, d, form->parts, arity, ", ", AS_SUM);
    rg_put(out, arity ? ")" : "");
    for (size_t k = 0; k < arity && symbols; k++)
        for (long n = strtol(form->parts[arity + k]->text, NULL, 10); n > 0; n--)
            rg_put_format(out, ", %s", form->parts[k]->text);
    rg_put(out, derived && symbols ? ")" : "");
}

static void write_call(rg_buffer *out, rg_display *d, const rg_form *form)
{
    if (form->function == RG_UNKNOWN) {
        write_unknown(out, d, form);
        return;
    }
    rg_put(out, form->text);
    if (form->count) {
        rg_put(out, "(");
        write_list(out, d, form->parts, form->count, ", ", AS_SUM);
        rg_put(out, rg_function_of(form->function)->binds_last_argument ? ", 0, 1)" : ")");
    }
}

static void write_unsigned(rg_buffer *out, rg_display *d, const rg_form *form)
{
    switch (form->kind) {
    case RG_FORM_SUM:
        rg_write_plain(out, d, form->parts[0]);
        for (size_t k = 1; k < form->count; k++) {
            rg_put(out, form->parts[k]->negative ? " - " : " + ");
            write_unsigned(out, d, form->parts[k]);
        }
        break;
    case RG_FORM_PRODUCT:
        write_product(out, d, form);
        break;
    case RG_FORM_POWER:
        write_list(out, d, form->parts, 2, "^", AS_ATOM);
        break;
    case RG_FORM_CALL:
        write_call(out, d, form);
        break;
    case RG_FORM_TERMS:
        rg_put(out, form->negative ? "(" : "");
        rg_write_monomials(out, d, form->terms);
        rg_put(out, form->negative ? ")" : "");
        break;
    default:
        rg_put(out, form->text);
    }
}

void rg_write_plain(rg_buffer *out, rg_display *d, const rg_form *form)
{
    rg_put(out, form->negative ? "-" : "");
    write_unsigned(out, d, form);
}
