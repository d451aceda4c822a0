/* An oracle for the split: quadrature of the force as it was typed, and finite differences. */
#ifndef RG_TESTS_SUPPORT_NUMERIC_SPLIT_H
#define RG_TESTS_SUPPORT_NUMERIC_SPLIT_H

#include "support/numeric.h"

enum { MOST_VELOCITIES = 3 };

/* The velocities are the first n names of a point. */
typedef struct {
    numeric_formula *F[MOST_VELOCITIES];
    size_t n;
} numeric_force;

typedef enum {
    ORACLE_UNSURE,
    ORACLE_HAS_VALUES,
    ORACLE_NO_R /* on the ray the force is plainly not real, or its integral diverges */
} oracle_finding;

typedef struct {
    oracle_finding finding;
    long double F[MOST_VELOCITIES], R, dR[MOST_VELOCITIES], G[MOST_VELOCITIES], power;
} numeric_split;

numeric_split split_numerically(const numeric_force *force, const numeric_point *at, int grid);

#endif
