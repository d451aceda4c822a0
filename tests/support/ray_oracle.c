#include "support/ray_oracle.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

#include "support/client.h"
#include "support/conditions.h"

const char *const force_names[] = {"v1", "v2", "v3", "q1", "a", "b", "c", NULL};

static size_t velocities_of(typed_force force)
{
    size_t n = 0;
    while (n < MOST_VELOCITIES && force.F[n])
        n++;
    return n;
}

static void put_force(rg_buffer *out, typed_force force)
{
    for (size_t k = 0; k < velocities_of(force); k++)
        rg_put_format(out, "%s%s", k ? ", " : "F = [", force.F[k]);
    rg_put(out, "]");
}

static raygyro_status read_typed(raygyro_model *model, typed_force force, const char *option)
{
    static const char *const declarations[MOST_VELOCITIES + 1] = {
        "", "velocities v1; coordinates q1", "velocities v1, v2; coordinates q1, q2",
        "velocities v1, v2, v3; coordinates q1, q2, q3"};
    rg_buffer text = {0};
    rg_put_format(&text, "%s; parameters a, b, c; ", declarations[velocities_of(force)]);
    put_force(&text, force);
    if (option && raygyro_model_option(model, option, "true") != RAYGYRO_OK)
        cr_assert_fail("%s", diagnosis(model));
    raygyro_status status = raygyro_model_read(model, "test", text.bytes, text.length);
    rg_buffer_clear(&text);
    return status;
}

raygyro_model *model_of_typed(typed_force force, const char *option)
{
    raygyro_model *model = raygyro_model_new();
    cr_assert_eq(read_typed(model, force, option), RAYGYRO_OK, "%s", diagnosis(model));
    return model;
}

typedef struct {
    typed_force typed;
    numeric_force force;
    rg_buffer *faults;
    numeric_point at;
    rg_buffer place; /* the point, as raygyro_eval takes it */
    int grid;
    numeric_split wanted;
} sample;

static RG_PRINTF(2, 3) void fault(sample *s, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    put_force(s->faults, s->typed);
    rg_put_format(s->faults, "%s%s: ", s->place.length ? " at " : "", rg_buffer_text(&s->place));
    rg_put_format_list(s->faults, format, arguments);
    rg_put_char(s->faults, '\n');
    va_end(arguments);
}

static void ask_oracle(sample *s, int grid)
{
    s->grid = grid;
    s->wanted = split_numerically(&s->force, &s->at, grid);
}

static void draw_point(sample *s, rng *random, bool special)
{
    static const long small[] = {0, 500, 1000, 1000, 2000};
    s->at = (numeric_point){.names = force_names};
    s->place.length = 0;
    for (size_t k = 0; force_names[k]; k++) {
        long size = special ? RANDOM_ITEM(random, small) : random_between(random, 200, 2500);
        s->at.values[k] = (random_below(random, 2) ? size : -size) / 1e3L;
        if (k < s->force.n || k >= MOST_VELOCITIES)
            rg_put_format(&s->place, "%s%s=%.3Lf", k ? ", " : "", force_names[k], s->at.values[k]);
    }
    ask_oracle(s, COARSE_GRID);
}

/* NaN if the oracle cannot tell, and infinite if the entry plainly has no value. */
static long double entry_value(const sample *s, raygyro_report *report, const char *key, size_t k)
{
    numeric_formula *formula = numeric_read(raygyro_report_entry(report, key, k), force_names);
    numeric_result result = numeric_evaluate(formula, &s->at, s->grid);
    bool is_number = raygyro_report_count(report, "power");
    numeric_free(formula);
    if (!isfinite(result.value) && !result.unsettled)
        return INFINITY;
    return result.unsettled || (result.doubtful && !is_number) ? NAN : result.value;
}

typedef enum { AGREES, INCOMPLETE, DIFFERS } agreement;

static agreement compare_value(sample *s, const char *key, size_t k, long double found,
                               long double wanted, long double tolerance)
{
    long double scale = 1 + fabsl(s->wanted.R) + fabsl(wanted);
    for (size_t j = 0; j < s->force.n; j++)
        scale += fabsl(s->wanted.F[j]);
    if (isnan(found))
        return INCOMPLETE;
    if (fabsl(found - wanted) <= tolerance * scale)
        return AGREES;
    if (s->grid == FINE_GRID)
        fault(s, "%s[%zu] is %.14Lg, not %.14Lg", key, k, wanted, found);
    return DIFFERS;
}

/* Row k of S v. */
static long double matrix_row(const sample *s, raygyro_report *report, size_t k)
{
    long double total = 0;
    for (size_t j = 0; j < s->force.n; j++)
        total += entry_value(s, report, "S", k * s->force.n + j) * s->at.values[j];
    return total;
}

static agreement compare_entries(sample *s, raygyro_report *report)
{
    const long double by_quadrature = 1e-10L;
    const long double by_differences = 1e-6L;
    const numeric_split *w = &s->wanted;
    const struct {
        const char *key;
        const long double *values;
        long double tolerance;
    } rows[] = {{"F", w->F, by_quadrature},  {"power", &w->power, by_quadrature},
                {"R", &w->R, by_quadrature}, {"dR", w->dR, by_differences},
                {"G", w->G, by_differences}, {"S", w->G, by_differences}};
    agreement worst = AGREES;
    for (size_t row = 0; row < RG_COUNT(rows); row++) {
        const char *key = rows[row].key;
        for (size_t k = 0; k < raygyro_report_count(report, key) && k < s->force.n; k++) {
            long double found =
                *key == 'S' ? matrix_row(s, report, k) : entry_value(s, report, key, k);
            agreement one =
                compare_value(s, key, k, found, rows[row].values[k], rows[row].tolerance);
            worst = one > worst ? one : worst;
        }
    }
    return worst;
}

/* True if all entries were compared. The coarse grid is not trusted with a disagreement. */
static bool compare(sample *s, raygyro_report *report)
{
    if (s->wanted.finding == ORACLE_NO_R && !raygyro_report_count(report, "may_diverge") &&
        isfinite(entry_value(s, report, "R", 0)))
        fault(s, "R does not exist, but is given as %.200s", raygyro_report_entry(report, "R", 0));
    if (s->wanted.finding != ORACLE_HAS_VALUES)
        return false;
    agreement found = compare_entries(s, report);
    if (found != DIFFERS || s->grid == FINE_GRID)
        return found != INCOMPLETE;
    ask_oracle(s, FINE_GRID);
    return compare(s, report);
}

static void try_evaluation(oracle_tally *tally, sample *s, raygyro_model *model, bool must_answer)
{
    raygyro_report *numbers;
    raygyro_status status = raygyro_eval(model, rg_buffer_text(&s->place), &numbers);
    bool has_values = s->wanted.finding == ORACLE_HAS_VALUES;
    if (status == RAYGYRO_OK)
        tally->numbers += compare(s, numbers);
    else if (status == RAYGYRO_FAILED || (has_values && must_answer))
        fault(s, "%s", diagnosis(model));
    tally->uncertified += status != RAYGYRO_OK && has_values;
    raygyro_report_free(numbers);
}

static bool has_values_everywhere(sample *s, rng random)
{
    enum { POINTS = 64 };
    bool found = true;
    for (int k = 0; found && k < POINTS; k++) {
        draw_point(s, &random, false);
        found = s->wanted.finding == ORACLE_HAS_VALUES;
    }
    s->place.length = 0;
    return found;
}

static bool says(raygyro_report *report, const char *key, const char *word)
{
    return report && strcmp(raygyro_report_entry(report, key, 0), word) == 0;
}

static raygyro_report *try_split(oracle_tally *tally, sample *s, raygyro_model *model,
                                 const rng *random, bool must_close)
{
    raygyro_report *report;
    raygyro_status status = raygyro_split(model, &report);
    bool closed = says(report, "closed_form", "true") && says(report, "verified", "exact");
    ++*(closed ? &tally->closed : report ? &tally->integral : &tally->refused);
    if (status == RAYGYRO_FAILED ||
        (status == RAYGYRO_INVALID && has_values_everywhere(s, *random)))
        fault(s, "%s", diagnosis(model));
    else if (must_close && !closed)
        fault(s, "no exact closed form. %s", diagnosis(model));
    return report;
}

static void try_model(oracle_tally *tally, sample *s, raygyro_model *model, rng *random,
                      oracle_trial trial)
{
    raygyro_report *report =
        trial.numbers_only ? NULL : try_split(tally, s, model, random, trial.must_close);
    size_t before = tally->formulas + tally->numbers;
    for (size_t k = 0; k < trial.points + trial.special_points; k++) {
        draw_point(s, random, k >= trial.points);
        tally->points++;
        if (report && conditions_hold(report, &s->at))
            tally->formulas += compare(s, report);
        try_evaluation(tally, s, model, trial.must_answer && k < trial.points);
    }
    tally->compared += tally->formulas + tally->numbers > before;
    raygyro_report_free(report);
}

void try_against_oracle(oracle_tally *tally, rg_buffer *faults, typed_force force, rng *random,
                        oracle_trial trial)
{
    sample s = {force, {.n = velocities_of(force)}, .faults = faults};
    for (size_t k = 0; k < s.force.n; k++)
        s.force.F[k] = numeric_read(force.F[k], force_names);
    raygyro_model *model = raygyro_model_new();
    raygyro_status status = read_typed(model, force, trial.option);
    if (status == RAYGYRO_OK)
        try_model(tally, &s, model, random, trial);
    else if (status != RAYGYRO_INVALID || has_values_everywhere(&s, *random))
        fault(&s, "%s", diagnosis(model));
    tally->refused += status != RAYGYRO_OK;
    raygyro_model_free(model);
    for (size_t k = 0; k < s.force.n; k++)
        numeric_free(s.force.F[k]);
    rg_buffer_clear(&s.place);
}

static oracle_tally expect_no_fault(typed_force force, rng *random, oracle_trial trial)
{
    oracle_tally tally = {0};
    rg_buffer faults = {0};
    try_against_oracle(&tally, &faults, force, random, trial);
    cr_expect_eq(faults.length, 0, "%s", rg_buffer_text(&faults));
    rg_buffer_clear(&faults);
    return tally;
}

size_t expect_closed_split(typed_force force, rng *random, size_t points)
{
    oracle_trial trial = {points, .option = "closed-form", .must_close = true, .must_answer = true};
    return expect_no_fault(force, random, trial).formulas;
}

size_t expect_right_numbers(typed_force force, rng *random, size_t points)
{
    oracle_trial trial = {points, .must_answer = true, .numbers_only = true};
    return expect_no_fault(force, random, trial).numbers;
}

size_t expect_no_wrong_value(typed_force force, rng *random, size_t points)
{
    return expect_no_fault(force, random, (oracle_trial){.points = points}).numbers;
}
