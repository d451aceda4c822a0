/* Random forces from each class that has a closed form, against quadrature. */
#include <criterion/criterion.h>

#include "base/memory.h"
#include "support/ray_oracle.h"

TestSuite(split_classes, .timeout = 600);

/* In a pattern L is a linear form in the velocities, V a velocity, P a parameter and M a monomial.
 * Each letter keeps its meaning within one term. */
static const char *const coefficients[] = {
    "1/(a + b)*M",          "sin(q1)*cos(q1 + a)*M", "sqrt(a^2)*M",
    "exp(-q1)/(1 + P^2)*M", "abs(q1 - P)*M*L",       "sgn(P)*L^2",
    "tan(q1/2)*M",          "max(0, q1)^(3/2)*M",    "atan2(a, q1)*L*M",
    "log(1 + q1^2)*L^3",    "min(a, b)/c*M",         "sqrt(a^2*b^2 + q1^2)*L"};

static const char *const homogeneous[] = {"abs(L)*M",
                                          "sgn(L)*M",
                                          "min(v1, P*v2)*M",
                                          "max(0, L)*abs(V)",
                                          "sqrt(v1^2 + v2^2)*L",
                                          "L/sqrt(v1^2 + P^2*v2^2)",
                                          "M*L^2/(v1^2 + v2^2)",
                                          "v1^2/v2",
                                          "abs(L)^(1/2)*sgn(L)",
                                          "abs(V)^(1/3)*M",
                                          "abs(L)^(P^2)*V",
                                          "abs(V)^(P/4)",
                                          "atan2(v2, v1)*M",
                                          "atan(v2/v1)*L",
                                          "sin(atan2(L, v1) - P)*(v1^2 + v2^2)",
                                          "tanh(v1/abs(v2))*M",
                                          "L/(abs(v1) + abs(v2))",
                                          "max(abs(v1), abs(v2))*V",
                                          "sqrt(L^2)*M",
                                          "(v1^2 + v2^2)^(3/4)*sgn(V)"};

static const char *const families[] = {"sgn(L)*(a + (b - a)*exp(-(L/P)^2))",
                                       "sgn(L)*exp(-abs(L/P))",
                                       "sgn(V)*exp(-sqrt(abs(V/P)))",
                                       "tanh(P*L)",
                                       "tanh(P*V)*M",
                                       "tanh(sqrt(v1^2 + v2^2)/P)*V/sqrt(v1^2 + v2^2)",
                                       "atan(P*L)*M",
                                       "L*exp(-P*abs(L))",
                                       "M*exp(P*V)",
                                       "L/sqrt(L^2 + P^2)",
                                       "V/sqrt(v1^2 + v2^2 + P^2)",
                                       "(V - b)/sqrt((V - b)^2 + c^2)",
                                       "L/(1 + (L/P)^2)",
                                       "M/(1 + P^2*V^2)^2",
                                       "L/(1 + abs(P*L))",
                                       "V/(1 + exp(-P*(V - b)))",
                                       "M/(1 + exp(L))",
                                       "sin(L + P)*M",
                                       "cos(V)*sgn(L)",
                                       "sinh(P*V)*V",
                                       "log(1 + L^2)",
                                       "asinh(P*V)",
                                       "erf(P*L)",
                                       "V*(1 + (P*V)^2)^(c/2)",
                                       "V*log(abs(L))"};

static const char *const switches[] = {"sgn(L - P)*M",
                                       "abs(L - P)*M",
                                       "(L - P)*abs(L - P)",
                                       "max(0, L - P)*M",
                                       "max(-b, min(b, c*L))",
                                       "min(1, max(-1, L/P))*M",
                                       "sgn(L)*max(0, abs(L) - P)",
                                       "max(0, q1)^(3/2)*max(0, 1 + P*L)",
                                       "sgn(v1 - a)*sgn(v2 - b)",
                                       "min(v1 + a, v2 - b)",
                                       "sgn(V - b)*exp(-((V - b)/c)^2)",
                                       "sgn(V - P)*exp(-abs(V - P))",
                                       "V*min(1, P^2/abs(V))",
                                       "max(0, V - P)^(3/2)",
                                       "abs(V - P)^(1/2)*sgn(V - P)",
                                       "sgn(abs(V - a) - b)",
                                       "max(0, sqrt(v1^2 + v2^2) - P)*V",
                                       "sgn(V - P)*cos(L)"};

typedef struct {
    const char *const *patterns;
    size_t count;
} force_class;

static const force_class classes[] = {{coefficients, RG_COUNT(coefficients)},
                                      {homogeneous, RG_COUNT(homogeneous)},
                                      {families, RG_COUNT(families)},
                                      {switches, RG_COUNT(switches)}};

static void put_term(rg_buffer *out, rng *r, const char *pattern)
{
    static const char letters[] = "LVPM";
    static const char *const meanings[][6] = {
        {"v1", "v2", "(-v1)", "(v1 - v2)", "(2*v1 + v2)", "(v2 + a*v1)"},
        {"v1", "v2", "v1", "v2", "(-v1)", "(-v2)"},
        {"a", "b", "c", "(-b)", "2", "(-1/2)"},
        {"1", "1", "v1", "v2", "(v1*v2)", "(v2^2)"}};
    static const char *const factors[] = {"", "-", "c*", "-3/2*", "cos(q1)*"};
    const char *chosen[RG_COUNT(meanings)];
    for (size_t k = 0; k < RG_COUNT(meanings); k++)
        chosen[k] = RANDOM_ITEM(r, meanings[k]);
    rg_put_format(out, "%s(%s", out->length ? " + " : "", RANDOM_ITEM(r, factors));
    for (const char *c = pattern; *c; c++) {
        const char *letter = strchr(letters, *c);
        if (letter)
            rg_put(out, chosen[letter - letters]);
        else
            rg_put_char(out, *c);
    }
    rg_put_char(out, ')');
}

static const char *any_pattern(rng *r)
{
    force_class kind = RANDOM_ITEM(r, classes);
    return kind.patterns[random_below(r, kind.count)];
}

enum { POINTS = 3 };

static size_t try_terms(rng *r, const char *const *patterns, size_t count)
{
    rg_buffer F[2] = {{0}, {0}};
    for (size_t k = 0; k < count; k++)
        put_term(&F[random_below(r, 2)], r, patterns[k]);
    typed_force force = {
        {F[0].length ? rg_buffer_text(&F[0]) : "0", F[1].length ? rg_buffer_text(&F[1]) : "0"}};
    size_t compared = expect_closed_split(force, r, POINTS);
    rg_buffer_clear(&F[0]);
    rg_buffer_clear(&F[1]);
    return compared;
}

static void expect_most_compared(size_t compared, size_t forces)
{
    cr_expect_gt(4 * compared, 3 * forces * POINTS, "only %zu points of %zu were compared",
                 compared, forces * POINTS);
}

static void try_class(force_class kind, uint64_t seed)
{
    size_t forces = rounds(2 * kind.count);
    size_t compared = 0;
    for (size_t k = 0; k < forces; k++)
        compared += try_terms(&(rng){seed << 32 | k}, &kind.patterns[k % kind.count], 1);
    expect_most_compared(compared, forces);
}

Test(split_classes, any_coefficient_free_of_velocities_is_carried_through)
{
    try_class(classes[0], 1);
}

Test(split_classes, homogeneous_terms_agree_with_quadrature)
{
    try_class(classes[1], 2);
}

Test(split_classes, the_families_in_one_variable_agree_with_quadrature)
{
    try_class(classes[2], 3);
}

Test(split_classes, switches_away_from_rest_agree_with_quadrature)
{
    try_class(classes[3], 4);
}

Test(split_classes, sums_across_the_classes_agree_with_quadrature)
{
    rng r = {5};
    size_t forces = rounds(12);
    size_t compared = 0;
    for (size_t k = 0; k < forces; k++) {
        const char *patterns[3];
        for (size_t term = 0; term < RG_COUNT(patterns); term++)
            patterns[term] = any_pattern(&r);
        compared += try_terms(&r, patterns, RG_COUNT(patterns));
    }
    expect_most_compared(compared, forces);
}
