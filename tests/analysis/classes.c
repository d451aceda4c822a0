#include <criterion/criterion.h>
#include <math.h>

#include "support/client.h"
#include "support/numeric.h"

static const char *const names[] = {"q1", "q2", "v1", "v2", NULL};

static long double value(raygyro_report *report, const char *key, size_t k, const numeric_point *at)
{
    return numeric_value(raygyro_report_entry(report, key, k), at);
}

/* False where the oracle cannot vouch for its numbers. */
static bool expect_classes_at(raygyro_report *report, char F[2][128], const numeric_point *at)
{
    long double power = 0;
    long double circulatory_work = 0;
    long double gyroscopic_power = 0;
    for (size_t k = 0; k < 2; k++) {
        long double force = numeric_value(F[k], at);
        long double circulatory = value(report, "positional_circulatory", k, at);
        long double G = value(report, "G", k, at);
        long double sum =
            -numeric_slope(raygyro_report_entry(report, "positional_potential", 0), at, k) +
            circulatory + numeric_slope(raygyro_report_entry(report, "R", 0), at, 2 + k) + G;
        if (isnan(sum + force))
            return false;
        cr_expect(nearly_equal(sum, force), "%s", F[k]);
        power += force * at->values[2 + k];
        circulatory_work += circulatory * at->values[k];
        gyroscopic_power += G * at->values[2 + k];
    }
    cr_expect(nearly_equal(1 + circulatory_work, 1) && nearly_equal(1 + gyroscopic_power, 1));
    long double parts = 0;
    for (size_t k = 0; k < raygyro_report_count(report, "power_by_degree"); k++)
        parts += value(report, "power_by_degree", k, at);
    cr_expect(nearly_equal(parts, power) && nearly_equal(value(report, "power", 0, at), power),
              "%s, %s", F[0], F[1]);
    return true;
}

Test(classes, a_force_is_the_sum_of_its_four_classes)
{
    static const char *const positional[] = {"q1",      "q2",         "q1*q2^2", "sin(q1)",
                                             "exp(q2)", "q1*abs(q1)", "1"};
    static const char *const moving[] = {"v1",      "q1*v2",      "v1*v2^2",     "sgn(v1)",
                                         "cos(v2)", "v2*abs(v1)", "sin(q2)*v1^2"};
    rng random = {5};
    uint64_t compared = 0;
    for (uint64_t round = 0; round < rounds(30); round++) {
        char F[2][128];
        for (size_t k = 0; k < 2; k++) {
            const char *first = RANDOM_ITEM(&random, positional);
            const char *second = RANDOM_ITEM(&random, moving);
            snprintf(F[k], sizeof F[k], "%s - 2*%s + 3*%s", first, second,
                     RANDOM_ITEM(&random, moving));
        }
        rg_buffer text = {0};
        rg_put_format(&text, "F = [%s, %s]", F[0], F[1]);
        raygyro_model *model = model_of(rg_buffer_text(&text), NULL);
        raygyro_report *report;
        cr_assert_eq(raygyro_analyze(model, NULL, &report), RAYGYRO_OK, "%s", diagnosis(model));
        for (int k = 0; k < 4; k++) {
            numeric_point at = random_point(&random, names);
            compared += expect_classes_at(report, F, &at);
        }
        raygyro_report_free(report);
        raygyro_model_free(model);
        rg_buffer_clear(&text);
    }
    cr_expect_geq(compared, 2 * rounds(30));
}
