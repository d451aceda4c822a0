/* Laws tried on random formulas in x, y and z. */
#ifndef RG_TESTS_SUPPORT_TRIAL_H
#define RG_TESTS_SUPPORT_TRIAL_H

#include "support/reading.h"

enum { TRIAL_POINTS = 8 };

typedef struct {
    const char *text;
    reading *r;
    rg_context *cx;
    rg_expr e;
    rng random;
    size_t count; /* of the points at which the oracle gives the text a value: at least one */
    numeric_point points[TRIAL_POINTS];
    long double values[TRIAL_POINTS];
} trial;

typedef void trial_law(trial *t);

/* The points are drawn from all eight octants. A law that leaves an error in the log fails.
 * Only formulas that are given by name are tried on the edges of their domains. */
void try_on_random_formulas(trial_law *law, uint64_t seed, uint64_t count);
void try_on_formulas(trial_law *law, const char *const *texts, size_t count);

/* At every point the engine gives e the value that the oracle gave the text. */
void expect_values(const trial *t, rg_expr e);

#endif
