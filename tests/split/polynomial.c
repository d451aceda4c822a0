/* The split of polynomial forces, through the public API. FLINT reads the results. */
#include <criterion/criterion.h>

#include "support/client.h"
#include "support/known_split.h"

static const poly_shape small = {4, 3, 3, 4};

static void expect_entry(ring *r, raygyro_report *report, const char *key, slong k,
                         const char *text)
{
    expect_same_poly(r, entry_as_poly(r, report, key, k), poly_read(r, text));
}

Test(polynomial, changs_example_has_its_published_split)
{
    ring *r = ring_new(2, 2, ORD_LEX);
    raygyro_report *report = split_of("F = [q1*v2, v1*v2]", NULL);
    expect_entry(r, report, "R", 0, "q1*v1*v2/2 + v1*v2^2/3");
    expect_entry(r, report, "G", 0, "q1*v2/2 - v2^2/3");
    expect_entry(r, report, "G", 1, "-q1*v1/2 + v1*v2/3");
    raygyro_report_free(report);
    ring_free(r);
}

/* F = a(q) v^alpha in component k has R = a(q) v^alpha v_k/(|alpha| + 1). */
Test(polynomial, changs_general_monomial_follows_the_monomial_rule)
{
    rng random = {51};
    for (uint64_t left = rounds(30); left; left--) {
        ring *r = ring_new(3, 2, ORD_LEX);
        poly F[] = {poly_zero(r), poly_zero(r), poly_zero(r)};
        poly term = poly_random(r, &random, small, 3);
        ulong degree = 0;
        for (slong j = 0; j < 3; j++)
            for (size_t alpha = random_below(&random, 5); alpha; alpha--, degree++)
                term = poly_mul(r, term, poly_generator(r, j));
        slong k = random_between(&random, 0, 2);
        F[k] = term;
        poly R = poly_mul(r, term, poly_generator(r, k));
        fmpq_mpoly_scalar_div_ui(R, R, degree + 1, r->ctx);
        raygyro_report *report = split_of_polys(r, F, 3, NULL);
        expect_same_poly(r, entry_as_poly(r, report, "R", 0), R);
        raygyro_report_free(report);
        ring_free(r);
    }
}

/* x'' + x = -x' + eps y'^2 and y'' + y = -eps x' y', with q3 for eps. */
Test(polynomial, changs_oscillator_has_a_gyroscopic_coupling)
{
    ring *r = ring_new(2, 3, ORD_LEX);
    raygyro_report *report = split_of(
        "coordinates q1, q2; velocities v1, v2; parameters q3\nF = [-v1 + q3*v2^2, -q3*v1*v2]",
        "matrix");
    expect_entry(r, report, "R", 0, "-v1^2/2");
    expect_entry(r, report, "G", 0, "q3*v2^2");
    expect_entry(r, report, "G", 1, "-q3*v1*v2");
    expect_entry(r, report, "S", 1, "q3*v2");
    raygyro_report_free(report);
    ring_free(r);
}

static void random_force(ring *r, rng *random, poly *F, slong n)
{
    for (slong k = 0; k < n; k++)
        F[k] = poly_random(r, random, small, 0);
}

Test(polynomial, the_parts_add_up_and_G_does_no_work)
{
    rng random = {52};
    for (uint64_t left = rounds(30); left; left--) {
        slong n = random_between(&random, 1, MOST_VELOCITIES);
        ring *r = ring_new(n, n, ORD_LEX);
        poly F[MOST_VELOCITIES];
        random_force(r, &random, F, n);
        raygyro_report *report = split_of_polys(r, F, n, "matrix");
        poly R = entry_as_poly(r, report, "R", 0);
        poly power = poly_zero(r);
        for (slong i = 0; i < n; i++) {
            poly G = entry_as_poly(r, report, "G", i);
            poly Sv = poly_zero(r);
            for (slong j = 0; j < n; j++) {
                poly S = entry_as_poly(r, report, "S", i * n + j);
                expect_same_poly(r, poly_add(r, S, entry_as_poly(r, report, "S", j * n + i)),
                                 poly_zero(r));
                Sv = poly_add(r, Sv, poly_mul(r, S, poly_generator(r, j)));
            }
            expect_same_poly(r, Sv, G);
            expect_same_poly(r, entry_as_poly(r, report, "dR", i), poly_derivative(r, R, i));
            expect_same_poly(r, poly_add(r, poly_derivative(r, R, i), G), F[i]);
            power = poly_add(r, power, poly_mul(r, G, poly_generator(r, i)));
        }
        expect_same_poly(r, power, poly_zero(r));
        raygyro_report_free(report);
        ring_free(r);
    }
}

Test(polynomial, the_split_is_linear_over_functions_of_q)
{
    enum { N = 3 };
    rng random = {53};
    for (uint64_t left = rounds(12); left; left--) {
        ring *r = ring_new(N, N, ORD_LEX);
        poly a = poly_random(r, &random, (poly_shape){2, 2, 2, 5}, N);
        poly F[3][N];
        random_force(r, &random, F[0], N);
        random_force(r, &random, F[1], N);
        for (slong k = 0; k < N; k++)
            F[2][k] = poly_add(r, poly_mul(r, a, F[0][k]), F[1][k]);
        poly parts[3][N + 1];
        for (size_t j = 0; j < 3; j++) {
            raygyro_report *report = split_of_polys(r, F[j], N, NULL);
            for (slong k = 0; k <= N; k++)
                parts[j][k] = entry_as_poly(r, report, k < N ? "G" : "R", k % N);
            raygyro_report_free(report);
        }
        for (slong k = 0; k <= N; k++)
            expect_same_poly(r, parts[2][k], poly_add(r, poly_mul(r, a, parts[0][k]), parts[1][k]));
        ring_free(r);
    }
}

Test(polynomial, a_force_built_from_R_and_S_gives_them_back)
{
    rng random = {54};
    for (uint64_t left = rounds(30); left; left--) {
        slong n = random_between(&random, 1, MOST_VELOCITIES);
        /* G settles S only if S is free of v. */
        bool constant = left % 2;
        ring *r = ring_new(n, n, ORD_LEX);
        known_split s = random_known_split(r, &random, n, small, constant ? n : 0);
        raygyro_report *report = split_of_polys(r, s.F, n, "matrix");
        expect_same_poly(r, entry_as_poly(r, report, "R", 0), s.R);
        for (slong i = 0; i < n; i++) {
            expect_same_poly(r, entry_as_poly(r, report, "G", i), s.G[i]);
            for (slong j = 0; constant && j < n; j++)
                expect_same_poly(r, entry_as_poly(r, report, "S", i * n + j), s.S[i][j]);
        }
        raygyro_report_free(report);
        ring_free(r);
    }
}

Test(polynomial, the_dissipation_function_is_minus_R)
{
    ring *r = ring_new(2, 2, ORD_LEX);
    raygyro_model *model = model_of("F = [-3*v1 + v2, -v1 - q1*v2^3]", "dissipation");
    char *text = written_split(model, "text");
    cr_expect(strstr(text, "\nD = ") && strstr(text, "\ndD/dv2 = ") && !strstr(text, "\nR = "),
              "%s", text);
    rg_free(text);
    raygyro_report *report = split_and_free(model);
    expect_entry(r, report, "D", 0, "3*v1^2/2 + q1*v2^4/4");
    expect_entry(r, report, "R", 0, "-3*v1^2/2 - q1*v2^4/4");
    expect_entry(r, report, "dD", 1, "q1*v2^3");
    expect_entry(r, report, "G", 0, "v2");
    raygyro_report_free(report);
    ring_free(r);
}
