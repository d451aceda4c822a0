/* An oracle for the split: quadrature of the force as it was typed, and finite differences. */
#ifndef RG_TESTS_SUPPORT_RAY_ORACLE_H
#define RG_TESTS_SUPPORT_RAY_ORACLE_H

#include "raygyro.h"
#include "support/numeric.h"

/* v1, v2, q1, a, b and c: all that a typed force may hold. */
extern const char *const force_names[];

typedef struct {
    const char *F[2];
} typed_force;

typedef struct {
    long double F[2], R, dR[2], G[2];
} numeric_split;

/* False where the oracle cannot vouch for its numbers. */
bool split_numerically(numeric_split *split, typed_force force, const numeric_point *at);

/* `option` is a switch to turn on, or NULL. */
raygyro_model *model_of_typed(typed_force force, const char *option);

/* Splits the force, and expects an exact closed form. At random points, the printed R, dR and G
 * must agree with the oracle wherever the printed conditions hold, and so must raygyro_eval.
 * Returns at how many points the formulas were compared. */
size_t expect_closed_split(typed_force force, rng *random, size_t points);

/* The same for raygyro_eval alone. */
size_t expect_right_numbers(typed_force force, rng *random, size_t points);

#endif
