#include "support/ray_oracle.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "support/client.h"

const char *const force_names[] = {"v1", "v2", "q1", "a", "b", "c", NULL};

typedef struct {
    typed_force force;
    const numeric_point *at;
    uint64_t branch; /* of the last value */
} ray;

static long double power_at(long double s, void *data)
{
    ray *r = data;
    numeric_point moved = *r->at;
    moved.values[0] *= s;
    moved.values[1] *= s;
    long double power = 0;
    r->branch = 0;
    for (size_t k = 0; k < 2; k++) {
        uint64_t branch;
        power += numeric_on_branch(r->force.F[k], &moved, &branch) * r->at->values[k];
        r->branch = 1000003 * r->branch + branch;
    }
    return power;
}

static uint64_t branch_at(ray *r, long double s)
{
    power_at(s, r);
    return r->branch;
}

/* The first point found past `start` that is on another branch, or 1. */
static long double next_switch(ray *r, long double start)
{
    enum { GRID = 32, HALVINGS = 60 };
    long double low = start + 1e-12L;
    uint64_t branch = branch_at(r, low);
    for (int k = 1; k <= GRID; k++) {
        long double high = start + (1 - start) * k / GRID;
        if (branch_at(r, high) != branch) {
            for (int step = 0; step < HALVINGS; step++) {
                long double middle = (low + high) / 2;
                *(branch_at(r, middle) == branch ? &low : &high) = middle;
            }
            return high;
        }
        low = high;
    }
    return 1;
}

static long double rayleigh(typed_force force, numeric_point at, size_t k, long double shift)
{
    enum { MOST_PIECES = 20 };
    at.values[k] += shift;
    ray r = {force, &at, 0};
    long double R = 0;
    long double start = 0;
    for (int piece = 0; piece < MOST_PIECES && start < 1; piece++) {
        long double end = next_switch(&r, start);
        R += numeric_integral(power_at, &r, start, end);
        start = end;
    }
    return start < 1 ? NAN : R;
}

bool split_numerically(numeric_split *split, typed_force force, const numeric_point *at)
{
    const long double step = 0x1p-22L;
    split->R = rayleigh(force, *at, 0, 0);
    for (size_t k = 0; k < 2; k++) {
        long double above = (rayleigh(force, *at, k, step) - split->R) / step;
        long double below = (split->R - rayleigh(force, *at, k, -step)) / step;
        split->F[k] = numeric_value(force.F[k], at);
        split->dR[k] = (above + below) / 2;
        split->G[k] = split->F[k] - split->dR[k];
        if (!isfinite(split->G[k]) || fabsl(above - below) > 1e-4L * (1 + fabsl(above)))
            return false;
    }
    return true;
}

raygyro_model *model_of_typed(typed_force force, const char *option)
{
    rg_buffer text = {0};
    rg_put_format(&text, "velocities v1, v2; coordinates q1, q2; parameters a, b, c; F = [%s, %s]",
                  force.F[0], force.F[1]);
    raygyro_model *model = model_of(rg_buffer_text(&text), option);
    rg_buffer_clear(&text);
    return model;
}

static bool comparison_holds(const char *text, const numeric_point *at)
{
    size_t left = strcspn(text, "<>!=");
    const char *relation = text + left;
    size_t width = strspn(relation, "<>!=");
    cr_assert_gt(width, 0, "%s is no condition", text);
    rg_buffer difference = {0};
    rg_put_format(&difference, "%.*s - (%s)", (int)left, text, relation + width);
    long double x = numeric_value(rg_buffer_text(&difference), at);
    rg_buffer_clear(&difference);
    if (x == 0)
        return *relation != '!' && relation[width - 1] == '=';
    return (x < 0 && strchr("<!", *relation)) || (x > 0 && strchr(">!", *relation));
}

/* One that must hold all along the ray ends in " for ...". */
static bool condition_holds(const char *text, const numeric_point *at)
{
    enum { GRID = 200 };
    static const char *const names[] = {"v1", "v2", "q1", "a", "b", "c", "s", NULL};
    const char *range = strstr(text, " for ");
    if (!range)
        return comparison_holds(text, at);
    char *comparison = rg_copy_text(text, (size_t)(range - text));
    numeric_point on_ray = *at;
    on_ray.names = names;
    bool holds = true;
    for (int k = 1; holds && k <= GRID; k++) {
        on_ray.values[RG_COUNT(names) - 2] = (long double)k / GRID;
        holds = comparison_holds(comparison, &on_ray);
    }
    rg_free(comparison);
    return holds;
}

static bool conditions_hold(raygyro_report *report, const numeric_point *at)
{
    for (size_t k = 0; k < raygyro_report_count(report, "conditions"); k++)
        if (!condition_holds(raygyro_report_entry(report, "conditions", k), at))
            return false;
    return true;
}

typedef struct {
    typed_force force;
    numeric_point at;
    numeric_split wanted;
    rg_buffer place; /* the point, as raygyro_eval takes it */
} sample;

/* Short decimals, of either sign. Release `place` if it succeeds. */
static bool draw_sample(sample *s, typed_force force, rng *random)
{
    *s = (sample){.force = force, .at = {.names = force_names}};
    for (size_t k = 0; force_names[k]; k++)
        s->at.values[k] =
            random_between(random, 200, 2000) / (random_below(random, 2) ? 1e3L : -1e3L);
    if (!split_numerically(&s->wanted, force, &s->at))
        return false;
    for (size_t k = 0; force_names[k]; k++)
        rg_put_format(&s->place, "%s%s=%.3Lf", k ? ", " : "", force_names[k], s->at.values[k]);
    return true;
}

/* False if the oracle could not evaluate some entry. */
static bool expect_entries(sample *s, raygyro_report *report, bool are_numbers)
{
    const numeric_split *w = &s->wanted;
    const struct {
        const char *key;
        size_t index;
        long double value;
    } rows[] = {{"R", 0, w->R},
                {"dR", 0, w->dR[0]},
                {"dR", 1, w->dR[1]},
                {"G", 0, w->G[0]},
                {"G", 1, w->G[1]}};
    long double scale = 1 + fabsl(w->R) + fabsl(w->F[0]) + fabsl(w->F[1]);
    bool complete = true;
    for (size_t k = 0; k < RG_COUNT(rows); k++) {
        const char *text = raygyro_report_entry(report, rows[k].key, rows[k].index);
        uint64_t branch;
        long double found = are_numbers ? strtold(text, NULL) : numeric_value(text, &s->at);
        bool has_value = isfinite(numeric_on_branch(text, &s->at, &branch));
        complete = complete && !isnan(found);
        if (!has_value || fabsl(found - rows[k].value) > 1e-6L * (scale + fabsl(found)))
            cr_expect_fail("F = [%s, %s] at %s: %s[%zu] is %.10Lg, not %.10Lg = %.300s",
                           s->force.F[0], s->force.F[1], rg_buffer_text(&s->place), rows[k].key,
                           rows[k].index, rows[k].value, found, text);
    }
    return complete;
}

static void expect_evaluation(sample *s, raygyro_model *model)
{
    raygyro_report *numbers;
    if (raygyro_eval(model, rg_buffer_text(&s->place), &numbers) == RAYGYRO_OK)
        expect_entries(s, numbers, true);
    else
        cr_expect_fail("F = [%s, %s] at %s: %s", s->force.F[0], s->force.F[1],
                       rg_buffer_text(&s->place), diagnosis(model));
    raygyro_report_free(numbers);
}

static bool says(raygyro_report *report, const char *key, const char *word)
{
    return report && strcmp(raygyro_report_entry(report, key, 0), word) == 0;
}

size_t expect_closed_split(typed_force force, rng *random, size_t points)
{
    raygyro_model *model = model_of_typed(force, "closed-form");
    raygyro_report *report;
    raygyro_split(model, &report);
    bool closed = says(report, "closed_form", "true") && says(report, "verified", "exact");
    cr_expect(closed, "F = [%s, %s] has no exact closed form. %s", force.F[0], force.F[1],
              diagnosis(model));
    size_t compared = 0;
    for (size_t k = 0; closed && k < points; k++) {
        sample s;
        if (!draw_sample(&s, force, random))
            continue;
        if (conditions_hold(report, &s.at))
            compared += expect_entries(&s, report, false);
        expect_evaluation(&s, model);
        rg_buffer_clear(&s.place);
    }
    raygyro_report_free(report);
    raygyro_model_free(model);
    return compared;
}

size_t expect_right_numbers(typed_force force, rng *random, size_t points)
{
    raygyro_model *model = model_of_typed(force, NULL);
    size_t compared = 0;
    for (size_t k = 0; k < points; k++) {
        sample s;
        if (!draw_sample(&s, force, random))
            continue;
        expect_evaluation(&s, model);
        rg_buffer_clear(&s.place);
        compared++;
    }
    raygyro_model_free(model);
    return compared;
}
