#include "code/lower.h"

#include <float.h>
#include <stdlib.h>

#include "code/exponentials.h"
#include "code/formula.h"

enum { DIGITS_KEPT = 20, LEAST_EXPONENT = -323, CHAIN_TERMS = 16 };

static rg_step *lower_form(rg_lowering *l, const rg_form *form);
static rg_step *lower_times(rg_lowering *l, const rg_form *form, const fmpq_t factor);

void rg_lowering_clear(rg_lowering *l)
{
    rg_program_clear(&l->program);
    rg_table_clear(&l->index);
    rg_free(l->done.items);
    rg_free(l->aliases.items);
    rg_free(l->symbols.items);
}

void rg_lowering_forget(rg_lowering *l)
{
    rg_table_clear(&l->index);
    l->index = (rg_table){0};
    l->done.length = l->aliases.length = 0;
}

/* Numbers ------------------------------------------------------------------------------------ */

/* The leading digits of |value|, and the power of ten of the first. To be freed by flint_free. */
static char *leading_digits(const fmpq_t value, slong *exponent)
{
    slong shift = DIGITS_KEPT + 2 + (slong)fmpz_sizeinbase(fmpq_denref(value), 10) -
                  (slong)fmpz_sizeinbase(fmpq_numref(value), 10);
    fmpq_t scaled;
    fmpq_init(scaled);
    fmpq_set_si(scaled, 10, 1);
    fmpq_pow_si(scaled, scaled, shift);
    fmpq_mul(scaled, scaled, value);
    fmpq_abs(scaled, scaled);
    fmpz_fdiv_q(fmpq_numref(scaled), fmpq_numref(scaled), fmpq_denref(scaled));
    char *digits = fmpz_get_str(NULL, 10, fmpq_numref(scaled));
    fmpq_clear(scaled);
    *exponent = (slong)strlen(digits) - 1 - shift;
    digits[DIGITS_KEPT] = '\0';
    for (size_t end = DIGITS_KEPT; digits[--end] == '0';)
        digits[end] = '\0';
    return digits;
}

static void put_literal(rg_buffer *out, const char *digits, int exponent)
{
    static const char zeros[] = "000000000000000";
    int length = (int)strlen(digits);
    int whole = exponent + 1;
    if (exponent < -4 || exponent >= DBL_DIG)
        rg_put_format(out, "%c%s%se%d", *digits, length > 1 ? "." : "", digits + 1, exponent);
    else if (whole <= 0)
        rg_put_format(out, "0.%.*s%s", -whole, zeros, digits);
    else if (whole >= length)
        rg_put_format(out, "%s%.*s", digits, whole - length, zeros);
    else
        rg_put_format(out, "%.*s.%s", whole, digits, digits + whole);
}

rg_step *rg_lower_decimal(rg_program *p, const fmpq_t value)
{
    if (fmpq_is_zero(value))
        return NUMBER(0);
    slong exponent;
    char *digits = leading_digits(value, &exponent);
    rg_step *size = NUMBER(0);
    if (exponent > DBL_MAX_10_EXP ||
        (exponent == DBL_MAX_10_EXP && strcmp(digits, "17976931348623157") > 0)) {
        size = rg_step_of(p, RG_OP_INFINITY, NULL, NULL);
    } else if (exponent >= LEAST_EXPONENT) {
        rg_buffer literal = {0};
        put_literal(&literal, digits, (int)exponent);
        size = rg_step_number(p, rg_buffer_text(&literal));
        rg_buffer_clear(&literal);
    }
    flint_free(digits);
    return fmpq_sgn(value) < 0 ? NEGATE(size) : size;
}

static rg_step *lower_natural(rg_program *p, const fmpz_t n)
{
    char *digits = fmpz_get_str(NULL, 10, n);
    rg_step *step = rg_step_number(p, digits);
    flint_free(digits);
    return step;
}

/* Sums and products -------------------------------------------------------------------------- */

/* A long sum is added by halves, which keeps its depth and its rounding error small. */
static rg_step *lower_sum(rg_lowering *l, const rg_form *const *parts, size_t count,
                          const fmpq_t factor)
{
    rg_program *p = &l->program;
    if (count > CHAIN_TERMS) {
        rg_step *first = lower_sum(l, parts, count / 2, factor);
        return ADD(first, lower_sum(l, parts + count / 2, count - count / 2, factor));
    }
    rg_step *total = NUMBER(0);
    for (size_t k = 0; k < count; k++)
        total = rg_safe_sum(p, total,
                            factor ? lower_times(l, parts[k], factor) : lower_form(l, parts[k]));
    return total;
}

static void gather_number(fmpq_t coefficient, const rg_form *number, bool above)
{
    fmpz_t n;
    fmpz_init(n);
    fmpz_set_str(n, number->text, 10);
    (above ? fmpq_mul_fmpz : fmpq_div_fmpz)(coefficient, coefficient, n);
    fmpz_clear(n);
}

/* A coefficient that is no ratio of exact doubles becomes one decimal. It first goes into a sum, if
 * there is one, since it may be the common denominator of that. */
static rg_step *lower_product(rg_lowering *l, const rg_form *const *parts, size_t count,
                              size_t above, fmpq_t coefficient)
{
    rg_program *p = &l->program;
    size_t sum = count;
    for (size_t k = 0; k < count; k++) {
        if (parts[k]->kind == RG_FORM_NUMBER)
            gather_number(coefficient, parts[k], k < above);
        else if (parts[k]->kind == RG_FORM_SUM && k < above)
            sum = k;
    }
    bool negative = fmpq_sgn(coefficient) < 0;
    fmpq_abs(coefficient, coefficient);
    bool exact = fmpq_height_bits(coefficient) <= DBL_MANT_DIG;
    rg_step *top = exact         ? lower_natural(p, fmpq_numref(coefficient))
                   : sum < count ? lower_times(l, parts[sum], coefficient)
                                 : rg_lower_decimal(p, coefficient);
    rg_step *bottom = exact ? lower_natural(p, fmpq_denref(coefficient)) : NUMBER(1);
    for (size_t k = 0; k < count; k++) {
        rg_step **line = k < above ? &top : &bottom;
        if (parts[k]->kind != RG_FORM_NUMBER && (exact || k != sum))
            *line = rg_safe_product(p, RG_OP_MULTIPLY, *line, lower_form(l, parts[k]));
        else if (parts[k]->kind == RG_FORM_NUMBER)
            negative ^= parts[k]->negative;
    }
    rg_step *size = rg_safe_product(p, RG_OP_DIVIDE, top, bottom);
    return negative ? NEGATE(size) : size;
}

/* `factor` is NULL for 1. */
static rg_step *lower_times(rg_lowering *l, const rg_form *form, const fmpq_t factor)
{
    rg_program *p = &l->program;
    fmpq_t coefficient;
    fmpq_init(coefficient);
    fmpq_one(coefficient);
    if (factor)
        fmpq_set(coefficient, factor);
    bool whole = form->kind != RG_FORM_SUM && form->kind != RG_FORM_PRODUCT;
    rg_step *step = whole ? lower_product(l, &form, 1, 1, coefficient)
                    : form->kind == RG_FORM_SUM
                        ? lower_sum(l, form->parts, form->count, factor)
                        : lower_product(l, form->parts, form->count, form->above, coefficient);
    fmpq_clear(coefficient);
    return form->negative && !whole ? NEGATE(step) : step;
}

/* Names and calls ---------------------------------------------------------------------------- */

void rg_lower_symbol_as(rg_lowering *l, rg_atom symbol, rg_step *step)
{
    while (l->symbols.length <= symbol)
        RG_PUSH(l->symbols, NULL);
    l->symbols.items[symbol] = step;
}

static rg_step *lower_symbol(rg_lowering *l, const rg_form *form)
{
    if (form->atom < l->symbols.length && l->symbols.items[form->atom])
        return l->symbols.items[form->atom];
    rg_role role = rg_symbol_role(l->display->cx, form->atom);
    unsigned traits = role == RG_VELOCITY    ? RG_MOVING | RG_ZERO_AT_REST
                      : role == RG_AUXILIARY ? RG_MOVING | RG_NEVER_NEGATIVE
                                             : 0;
    return rg_step_like(
        &l->program,
        (rg_step){.op = RG_SYMBOL, .traits = traits, .text = form->text, .symbol = form->atom});
}

static rg_step *lower_alias(rg_lowering *l, const rg_form *form)
{
    while (l->aliases.length <= form->index)
        RG_PUSH(l->aliases, NULL);
    if (!l->aliases.items[form->index]) {
        rg_step *step = lower_form(l, rg_display_alias(l->display, form->index));
        step->name = step->count ? form->text : NULL;
        l->aliases.items[form->index] = step;
    }
    return l->aliases.items[form->index];
}

/* The derivative of a by its second argument is the function a_d2. */
static rg_step *lower_unknown(rg_lowering *l, const rg_form *form)
{
    size_t arity = form->count / 2;
    rg_step **operands = rg_arena_allocate(&l->program.arena, arity, sizeof(rg_step *));
    rg_buffer name = {0};
    rg_put(&name, form->text);
    for (size_t k = 0; k < arity; k++) {
        operands[k] = lower_form(l, form->parts[k]);
        for (long n = strtol(form->parts[arity + k]->text, NULL, 10); n > 0; n--)
            rg_put_format(&name, "_d%zu", k + 1);
    }
    rg_step call = {
        .op = RG_UNKNOWN, .text = rg_buffer_text(&name), .operands = operands, .count = arity};
    rg_step *step = rg_step_like(&l->program, call);
    rg_buffer_clear(&name);
    return step;
}

static rg_step *lower_call(rg_lowering *l, const rg_form *form, rg_kind kind)
{
    rg_program *p = &l->program;
    if (kind == RG_UNKNOWN)
        return lower_unknown(l, form);
    if (kind == RG_EULER)
        return CALL(RG_EXP, NUMBER(1));
    rg_step *a = form->count > 0 ? lower_form(l, form->parts[0]) : NULL;
    rg_step *b = form->count > 1 ? lower_form(l, form->parts[1]) : NULL;
    if (a && (kind == RG_SGN || kind == RG_SIDE))
        return CALL(p->on_ray && (a->traits & RG_MOVING) ? RG_SIDE : RG_SGN, a);
    return kind == RG_LOG ? rg_safe_log(p, a) : rg_step_of(p, (int)kind, a, b);
}

static rg_step *fresh_step(rg_lowering *l, const rg_form *form)
{
    rg_program *p = &l->program;
    rg_step *size;
    switch (form->kind) {
    case RG_FORM_TERMS:
        return lower_form(l, rg_display_opened(l->display, form));
    case RG_FORM_SYMBOL:
        size = lower_symbol(l, form);
        break;
    case RG_FORM_NAMED:
        size = lower_alias(l, form);
        break;
    case RG_FORM_POWER:
        size = lower_call(l, form, RG_POWER);
        break;
    case RG_FORM_CALL:
        size = lower_call(l, form, form->function);
        break;
    default:
        return lower_times(l, form, NULL);
    }
    return form->negative ? NEGATE(size) : size;
}

/* Display trees share their branches, and each is lowered once. */
static rg_step *lower_form(rg_lowering *l, const rg_form *form)
{
    if (form->kind == RG_FORM_SYMBOL || form->kind == RG_FORM_NUMBER)
        return fresh_step(l, form);
    uint64_t hash = rg_hash_word(0, (uintptr_t)form);
    for (rg_probe probe = rg_table_probe(&l->index, hash); rg_probe_next(&probe);)
        if (l->done.items[probe.item].form == form)
            return l->done.items[probe.item].step;
    rg_step *step = fresh_step(l, form);
    rg_table_insert(&l->index, hash, (uint32_t)l->done.length);
    RG_PUSH(l->done, (rg_lowered){form, step});
    return step;
}

const char *rg_function_without_code(rg_context *cx, rg_expr e)
{
    uint64_t lacking = rg_kinds_of(cx, e) & RG_KINDS_WITHOUT_CODE;
    for (rg_kind kind = 0; kind < RG_KIND_COUNT; kind++)
        if (lacking & RG_BIT(kind))
            return rg_function_of(kind)->name;
    return NULL;
}

rg_step *rg_lower_expr(rg_lowering *l, rg_expr e)
{
    if (rg_kinds_of(l->display->cx, e) &
        (RG_BIT(RG_INTEGRAL) | RG_BIT(RG_CROSSINGS) | RG_KINDS_WITHOUT_CODE))
        return rg_step_like(&l->program, (rg_step){.op = RG_OP_NAN, .traits = RG_DELICATE});
    return lower_form(l, rg_display_form(l->display, e));
}
