/* An oracle for formulas: its own parser, and libm. It shares no code with the engine. */
#ifndef RG_TESTS_SUPPORT_NUMERIC_H
#define RG_TESTS_SUPPORT_NUMERIC_H

#include <stdbool.h>

#include "base/buffer.h"
#include "support/random.h"

enum { MOST_NAMES = 12 };

typedef struct {
    const char *const *names; /* ends with NULL */
    long double values[MOST_NAMES];
    bool interior; /* the very edge of a domain, as in sqrt(0) or asin(1), counts as outside it */
} numeric_point;

/* Values in (-2, 2), of either sign. */
numeric_point random_point(rng *r, const char *const *names);

/* The value of a formula in plain syntax. NaN where it has none, and where rounding could mislead:
 * close to a pole, a switch or the edge of a domain, or after a huge intermediate value. */
long double numeric_value(const char *formula, const numeric_point *at);

/* The value, however close the point is to trouble. `branch` gets a number that changes when the
 * argument of an abs, sgn, min, max or atan2, or a divisor, changes sign. */
long double numeric_on_branch(const char *formula, const numeric_point *at, uint64_t *branch);

/* The derivative by name k, from finite differences; NaN unless two step sizes agree. */
long double numeric_slope(const char *formula, const numeric_point *at, size_t k);

/* The tanh-sinh rule, for an f that is smooth strictly between the ends. NaN unless it settles. */
typedef long double numeric_integrand(long double x, void *data);
long double numeric_integral(numeric_integrand *f, void *data, long double low, long double high);

/* To about seven digits. False for a NaN. */
bool nearly_equal(long double a, long double b);

/* Appends a formula over all functions, nested at most `depth` deep. */
void put_random_formula(rg_buffer *out, rng *r, const char *const *names, int depth);

#endif
