#include "support/numeric_split.h"

#include <math.h>

#include "support/numeric_integral.h"

typedef struct {
    const numeric_force *force;
    const numeric_point *at;
    bool *not_real;
} ray;

static long double power_at(long double s, const void *data, uint64_t *branch)
{
    const ray *r = data;
    numeric_point moved = *r->at;
    for (size_t k = 0; k < r->force->n; k++)
        moved.values[k] *= s;
    long double power = 0;
    for (size_t k = 0; k < r->force->n; k++) {
        numeric_result F = numeric_evaluate(r->force->F[k], &moved, 0);
        power += F.value * r->at->values[k];
        *branch = 1000003 * *branch + F.branch;
        *r->not_real |= F.not_real && !F.doubtful;
    }
    return power;
}

/* Infinite where there is plainly none. */
static long double rayleigh(const numeric_force *force, const numeric_point *at, int grid)
{
    bool not_real = false;
    long double R = numeric_integral(&(piecewise){power_at, &(ray){force, at, &not_real}, grid});
    return not_real ? INFINITY : R;
}

/* NaN if F jumps at the point, or R is not smooth there. Unequal steps show a cusp. */
static long double slope(const numeric_force *force, const numeric_point *at, int grid,
                         const numeric_split *here, size_t k)
{
    const long double step = 0x1p-28L;
    long double sides[2];
    for (int side = 0; side < 2; side++) {
        long double shift = side ? step : -3 * step;
        numeric_point beside = *at;
        beside.values[k] += shift;
        for (size_t j = 0; j < force->n; j++)
            if (!(fabsl(numeric_evaluate(force->F[j], &beside, 0).value - here->F[j]) <
                  1e-6L * (1 + fabsl(here->F[j]))))
                return NAN;
        sides[side] = (rayleigh(force, &beside, grid) - here->R) / shift;
    }
    return fabsl(sides[1] - sides[0]) < 4e-7L * (1 + fabsl(sides[0]))
               ? (sides[0] + 3 * sides[1]) / 4
               : NAN;
}

numeric_split split_numerically(const numeric_force *force, const numeric_point *at, int grid)
{
    numeric_split split = {.R = rayleigh(force, at, grid)};
    if (!isfinite(split.R))
        return (numeric_split){.finding = isinf(split.R) ? ORACLE_NO_R : ORACLE_UNSURE};
    for (size_t k = 0; k < force->n; k++) {
        numeric_result F = numeric_evaluate(force->F[k], at, 0);
        split.F[k] = F.doubtful ? NAN : F.value;
        split.power += split.F[k] * at->values[k];
    }
    for (size_t k = 0; k < force->n; k++) {
        split.dR[k] = slope(force, at, grid, &split, k);
        split.G[k] = split.F[k] - split.dR[k];
        if (!isfinite(split.G[k]))
            return split;
    }
    split.finding = ORACLE_HAS_VALUES;
    return split;
}
