/* The printed conditions of a split, read by the oracle. */
#ifndef RG_TESTS_SUPPORT_CONDITIONS_H
#define RG_TESTS_SUPPORT_CONDITIONS_H

#include "raygyro.h"
#include "support/numeric.h"

/* False also where rounding leaves it open. */
bool conditions_hold(raygyro_report *report, const numeric_point *at);

#endif
