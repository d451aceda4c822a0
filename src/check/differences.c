/* A wrong claim, term by term. */
#include "check/compare.h"
#include "expr/collect.h"
#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/rewrite.h"
#include "expr/zero.h"
#include "print/report.h"

enum { MOST_LINES = 8, MOST_TERMS = 5000 };

static bool has_velocity(const rg_context *cx, rg_atom atom, const void *data)
{
    return *(const bool *)data || (rg_info(cx, atom)->roles & (1U << RG_VELOCITY));
}

static rg_expr coefficient_in(rg_groups groups, const rg_group *wanted)
{
    for (const rg_group *g = groups.items; g < groups.items + groups.length; g++)
        if (g->count == wanted->count && (!g->count || memcmp(g->factors, wanted->factors, g->count * sizeof(rg_factor)) == 0))
            return g->coefficient;
    return rg_zero();
}

/* Whether `written` is `exact` with its numeric factor, `fraction`, rounded to a decimal. */
static bool is_rounding(rg_context *cx, rg_expr written, rg_expr exact, rg_expr *fraction)
{
    fmpq_t a;
    fmpq_t b;
    fmpz_t rest;
    fmpq_init(a);
    fmpq_init(b);
    fmpz_init(rest);
    rg_content(a, written);
    rg_content(b, exact);
    *fraction = rg_rational(cx, b);
    bool rounded = !fmpq_is_zero(a) && !fmpq_is_zero(b) && rg_equal(rg_scale(cx, written, b), rg_scale(cx, exact, a));
    fmpz_set(rest, fmpq_denref(a));
    if (rounded) {
        slong twos = fmpz_remove(rest, rest, (fmpz_t){2});
        slong fives = fmpz_remove(rest, rest, (fmpz_t){5});
        slong places = FLINT_MAX(twos, fives);
        rounded = fmpz_is_one(rest) && places >= 2 && fmpz_cmp(fmpq_denref(a), fmpq_denref(b)) > 0;
        /* They differ by less than one unit in the last decimal place. */
        fmpq_sub(a, a, b);
        fmpz_ui_pow_ui(rest, 10, (ulong)places);
        fmpq_mul_fmpz(a, a, rest);
        rounded = rounded && fmpz_cmpabs(fmpq_numref(a), fmpq_denref(a)) < 0;
    }
    fmpq_clear(a);
    fmpq_clear(b);
    fmpz_clear(rest);
    return rounded;
}

bool rg_rounds(rg_context *cx, rg_pair pair)
{
    rg_expr fraction;
    return is_rounding(cx, pair.yours, pair.truth, &fraction);
}

static void write_difference(rg_buffer *notes, rg_context *cx, rg_pair labels, rg_expr monomial, rg_expr yours, rg_expr truth)
{
    rg_expr fraction;
    if (rg_is_zero(yours))
        rg_put_format(notes, "%s: %s\n", labels.split ? "missing" : "only on the right", rg_cite(cx, rg_mul(cx, truth, monomial)));
    else if (rg_is_zero(truth))
        rg_put_format(notes, "%s: %s\n", labels.split ? "extra" : "only on the left", rg_cite(cx, rg_mul(cx, yours, monomial)));
    else if (is_rounding(cx, yours, truth, &fraction))
        rg_put_format(notes, "coefficient of %s: a decimal rounded from %s; decimals are exact here, so write the fraction\n", rg_cite(cx, monomial), rg_cite(cx, fraction));
    else
        rg_put_format(notes, "coefficient of %s: %s %s, %s %s\n", rg_cite(cx, monomial), labels.your_label, rg_cite(cx, yours), labels.true_label, rg_cite(cx, truth));
}

void rg_write_differences(rg_buffer *notes, rg_context *cx, rg_pair pair)
{
    rg_attempt attempt = rg_try(cx);
    rg_expr yours = rg_cancel(cx, rg_open_switches(cx, pair.yours, 1U << RG_VELOCITY));
    rg_expr truth = rg_cancel(cx, rg_open_switches(cx, pair.truth, 1U << RG_VELOCITY));
    rg_expr gap = rg_sub(cx, yours, truth);
    if (!rg_succeeded(cx, attempt) || (rg_kinds_of(cx, gap) & RG_BIT(RG_INTEGRAL)))
        return;
    bool by_all_atoms = !rg_has_role(cx, gap, RG_VELOCITY);
    rg_groups wrong = rg_collect(cx, gap, has_velocity, &by_all_atoms);
    rg_groups written = rg_collect(cx, yours, has_velocity, &by_all_atoms);
    size_t lines = 0;
    size_t k = 0;
    for (; k < wrong.length && k < MOST_TERMS && lines < MOST_LINES; k++) {
        const rg_group *g = &wrong.items[k];
        if (rg_is_hidden_zero(cx, g->coefficient))
            continue;
        rg_expr own = coefficient_in(written, g);
        write_difference(notes, cx, pair, rg_group_monomial(cx, g), own, rg_sub(cx, own, g->coefficient));
        lines++;
    }
    if (k < wrong.length)
        rg_put_format(notes, "and up to %zu more terms differ\n", wrong.length - k);
}
