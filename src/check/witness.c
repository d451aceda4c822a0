/* Points at which a claim fails. */
#include "check/compare.h"

#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/polynomial.h"
#include "expr/rewrite.h"
#include "expr/sample.h"
#include "print/entry.h"
#include "split/domain.h"

enum { PRECISION = 128, SHOWN_DIGITS = 6, FEW_POINTS = 12, MANY_POINTS = 200, COSTLY_POINTS = 12 };

static bool is_not_real(rg_context *cx, const rg_list *margins, const rg_point *point)
{
    arb_t value;
    arb_init(value);
    bool outside = false;
    for (size_t k = 0; k < margins->length && !outside; k++)
        outside = rg_ball(cx, value, margins->items[k], point, PRECISION) && arb_is_negative(value);
    arb_clear(value);
    return outside;
}

static void put_number(rg_buffer *out, rg_context *cx, rg_expr e, const rg_point *point)
{
    enum { SHORT = 14 };
    rg_attempt attempt = rg_try(cx);
    rg_expr exact = rg_kinds_of(cx, e) & RG_BIT(RG_INTEGRAL)
                        ? e
                        : rg_substitute_all(cx, e, point->symbols, point->values);
    const char *text =
        rg_succeeded(cx, attempt) && rg_is_rational(exact, NULL) ? rg_cite(cx, exact) : NULL;
    if (text && strlen(text) <= SHORT) {
        rg_put(out, text);
        return;
    }
    arb_t value;
    arb_init(value);
    bool finite = rg_ball(cx, value, e, point, PRECISION);
    char *digits =
        arb_get_str(value, SHOWN_DIGITS, arb_contains_zero(value) ? 0 : ARB_STR_NO_RADIUS);
    rg_put(out, finite ? digits : "not real");
    flint_free(digits);
    arb_clear(value);
}

static void describe(rg_buffer *notes, rg_context *cx, rg_pair pair, const rg_point *point,
                     rg_expr gap)
{
    for (size_t k = 0; k < point->symbols.length; k++)
        rg_put_format(notes, "%s%s = %s", k ? ", " : "at ",
                      rg_symbol_name(cx, point->symbols.items[k]), rg_cite(cx, point->values[k]));
    if ((rg_kinds_of(cx, pair.yours) | rg_kinds_of(cx, pair.truth)) & RG_BIT(RG_UNKNOWN))
        rg_put(notes, ", with sums of exponentials for the unknown functions");
    rg_buffer values[2] = {0};
    put_number(&values[0], cx, pair.yours, point);
    put_number(&values[1], cx, pair.truth, point);
    rg_put_format(notes, "%s%s %s, %s %s", point->symbols.length ? ": " : "", pair.your_label,
                  rg_buffer_text(&values[0]), pair.true_label, rg_buffer_text(&values[1]));
    if (values[0].length > SHOWN_DIGITS &&
        strncmp(values[0].bytes, values[1].bytes, SHOWN_DIGITS) == 0) {
        rg_put(notes, ", a difference of ");
        put_number(notes, cx, gap, point);
    }
    rg_put(notes, "\n");
    rg_buffer_clear(&values[0]);
    rg_buffer_clear(&values[1]);
}

/* An expression with the symbols of both sides, and of the conditions along the ray. */
static rg_expr all_symbols(rg_context *cx, rg_pair pair)
{
    rg_sum sum = {0};
    size_t conditions = pair.split ? pair.split->along_ray_count : 0;
    for (size_t k = 0; k < 2 + conditions; k++) {
        rg_expr e = k == 0 ? pair.yours : k == 1 ? pair.truth : pair.split->along_ray[k - 2].value;
        rg_atoms symbols = rg_symbols_of(cx, e);
        for (size_t j = 0; j < symbols.length; j++)
            if (rg_symbol_role(cx, symbols.items[j]) != RG_AUXILIARY)
                rg_sum_add(&sum, rg_from_atom(cx, symbols.items[j]));
        rg_atom unknown;
        if (rg_find_kind(cx, e, RG_UNKNOWN, &unknown))
            rg_sum_add(&sum, rg_from_atom(cx, unknown));
    }
    return rg_sum_finish(cx, &sum);
}

/* A formula for a result must be real wherever that is. An identity such as asin(x) + acos(x) ==
 * pi/2 is about where its sides are real, unless it moves a factor through a root or a logarithm:
 * log(x^2) == 2 log(x). */
static bool domain_matters(rg_context *cx, rg_pair pair, bool yours_real, const rg_list *margins)
{
    if (pair.split)
        return !yours_real;
    rg_atoms atoms = rg_atoms_within(cx, yours_real ? pair.yours : pair.truth);
    for (size_t k = 0; k < atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, atoms.items[k]);
        for (size_t j = 0; j < margins->length && (info->kind == RG_LOG || info->kind == RG_POWER);
             j++)
            if (rg_quotient(cx, rg_numerator(cx, info->arguments[0]),
                            rg_numerator(cx, margins->items[j])))
                return true;
    }
    return false;
}

rg_witness rg_write_witness(rg_buffer *notes, rg_context *cx, rg_pair pair, bool thorough)
{
    rg_expr gap = rg_sub(cx, pair.yours, pair.truth);
    rg_list margins[2] = {0};
    rg_list_margins(cx, &margins[0], pair.yours);
    rg_list_margins(cx, &margins[1], pair.truth);
    rg_attempt attempt = rg_try(cx);
    rg_expr opened = rg_open_switches(cx, gap, ~0U);
    gap = rg_succeeded(cx, attempt) ? opened : gap;
    bool costly = rg_kinds_of(cx, gap) & RG_BIT(RG_INTEGRAL);
    int points = costly                                               ? COSTLY_POINTS
                 : thorough || margins[0].length || margins[1].length ? MANY_POINTS
                                                                      : FEW_POINTS;

    rg_sampler sampler;
    rg_sampler_start(&sampler, cx, all_symbols(cx, pair), true);
    const rg_point *point = &sampler.point;
    arb_t value;
    arb_init(value);
    rg_witness found = RG_NO_WITNESS;
    bool worth_trying = (!rg_is_zero(gap) || margins[0].length || margins[1].length) &&
                        !rg_constrains_other_calls(cx, gap);
    while (worth_trying && !found && sampler.found < points && rg_sampler_next(&sampler)) {
        if (pair.split && !rg_split_reaches(pair.split, point))
            continue;
        bool yours_real = rg_ball(cx, value, pair.yours, point, PRECISION);
        bool truth_real = costly || rg_ball(cx, value, pair.truth, point, PRECISION);
        if (yours_real && truth_real &&
            rg_ball(cx, value, gap, point, costly ? PRECISION / 2 : PRECISION) &&
            !arb_contains_zero(value))
            found = RG_VALUES_DIFFER;
        else if (yours_real != truth_real &&
                 domain_matters(cx, pair, yours_real, &margins[yours_real]) &&
                 is_not_real(cx, &margins[yours_real], point))
            found = RG_ONE_IS_NOT_REAL;
    }
    if (found)
        describe(notes, cx, pair, point, gap);
    arb_clear(value);
    rg_list_clear(&margins[0]);
    rg_list_clear(&margins[1]);
    return found;
}
