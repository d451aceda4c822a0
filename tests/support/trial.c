#include "support/trial.h"

#include <criterion/criterion.h>
#include <math.h>

static bool try_on(trial_law *law, const char *text, rng random, bool interior)
{
    trial t = {.text = text, .random = random};
    for (unsigned octant = 0; octant < TRIAL_POINTS; octant++) {
        numeric_point at = random_point(&t.random, formula_names);
        for (size_t k = 0; formula_names[k]; k++)
            at.values[k] = copysignl(at.values[k], octant >> k & 1 ? -1 : 1);
        at.interior = interior;
        t.points[t.count] = at;
        t.values[t.count] = numeric_value(text, &at);
        t.count += !isnan(t.values[t.count]);
    }
    if (!t.count)
        return false;
    t.r = read_formulas("", text, "0");
    t.cx = t.r->cx;
    if (t.r->model) {
        t.e = t.r->model->force.items[0];
        law(&t);
    }
    /* A formula with no value on some open set, as 1/max(0, x), may be refused. */
    if (rg_failed(t.cx) && (t.count == TRIAL_POINTS || t.r->log.status != RAYGYRO_INVALID))
        cr_expect_fail("%s\n%s", text, last_text(t.r));
    free_reading(t.r);
    return true;
}

void try_on_random_formulas(trial_law *law, uint64_t seed, uint64_t count)
{
    rng seeds = {seed};
    for (uint64_t left = rounds(count); left;) {
        rng random = {random_word(&seeds)};
        rg_buffer text = {0};
        put_random_formula(&text, &random, formula_names, 2 + (int)random_below(&random, 2));
        left -= try_on(law, rg_buffer_text(&text), random, true);
        rg_buffer_clear(&text);
    }
}

void try_on_formulas(trial_law *law, const char *const *texts, size_t count)
{
    for (size_t k = 0; k < count; k++)
        cr_expect(try_on(law, texts[k], (rng){k}, false), "%s has no value", texts[k]);
}

void expect_values(const trial *t, rg_expr e)
{
    for (size_t k = 0; k < t->count && !rg_failed(t->cx); k++) {
        const long double *at = t->points[k].values;
        long double value = engine_value(t->r, e, &t->points[k]);
        if (!nearly_equal(t->values[k], value)) {
            cr_expect_fail("%s is %Lg at (%Lg, %Lg, %Lg), but %s is %Lg", t->text, t->values[k],
                           at[0], at[1], at[2], printed(t->cx, e, false), value);
            return;
        }
    }
}
