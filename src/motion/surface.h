/* The surface on which the holonomic constraints hold. */
#ifndef RG_MOTION_SURFACE_H
#define RG_MOTION_SURFACE_H

#include "motion/system.h"

/* Solves the holonomic ones among the first `constraints`, each for a coordinate in which it is of
 * degree 1, or at most `degree` <= 2, and puts that into the values. Returns whether all could be
 * solved. */
bool rg_put_on_surface(const rg_system *system, size_t constraints, slong degree, rg_expr *values,
                       size_t count);

#endif
