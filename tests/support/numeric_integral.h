/* Quadrature in long double. */
#ifndef RG_TESTS_SUPPORT_NUMERIC_INTEGRAL_H
#define RG_TESTS_SUPPORT_NUMERIC_INTEGRAL_H

#include <stdbool.h>
#include <stdint.h>

/* A function that is smooth for as long as the number that it stores in `branch` stays the same.
 * A branch that lasts less than 1/grid may be overlooked. */
typedef struct {
    long double (*value)(long double s, const void *data, uint64_t *branch);
    const void *data;
    int grid;
} piecewise;

/* The first point found past `start` that is on another branch, or 1. */
long double next_switch(const piecewise *f, long double start);

/* From 0 to 1, by the tanh-sinh rule on each piece. Infinite if f plainly has a pole that cannot be
 * integrated, and NaN if the rule does not settle for another reason. */
long double numeric_integral(const piecewise *f);

#endif
