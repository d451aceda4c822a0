/* Claims about the motion, turned into identities. */
#ifndef RG_CHECK_MOTION_H
#define RG_CHECK_MOTION_H

#include "check/compare.h"

/* Puts the constraints and the equations of motion into both sides of each pair, and sets
 * `conditions` and `only_provable`. */
void rg_put_on_motion(rg_context *cx, const rg_model *model, rg_pairs *all);

#endif
