/* A numerical search for a position that meets the holonomic constraints. */
#ifndef RG_MOTION_POSITION_H
#define RG_MOTION_POSITION_H

#include "expr/sign.h"
#include "motion/system.h"

/* Whether Newton's method finds one at which the facts hold, and the conditions with a margin. That
 * is evidence and no proof: use it only to withhold a verdict. */
bool rg_finds_position(const rg_system *system, const rg_condition *conditions, size_t count);

#endif
