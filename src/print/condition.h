/* A condition on a sign, as the comparison that a person would write. */
#ifndef RG_PRINT_CONDITION_H
#define RG_PRINT_CONDITION_H

#include "print/display.h"

typedef struct {
    rg_signs signs;
    bool along_ray; /* it must hold for all s in (0, 1] */
} rg_relation;

/* The sign of left - right is among `signs`. */
typedef struct {
    const rg_form *left, *right;
    rg_signs signs;
    const rg_form *ray; /* the symbol s, if it must hold for 0 < s <= 1; else NULL */
} rg_comparison;

rg_comparison rg_display_comparison(rg_display *d, rg_expr value, rg_relation relation);

/* "<", "<=", "==", "!=", ">=" or ">". */
const char *rg_comparison_operator(rg_signs signs);

#endif
