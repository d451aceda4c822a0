/* Where a split holds. Conditions on a point become required facts; the others are listed. */
#ifndef RG_SPLIT_DOMAIN_H
#define RG_SPLIT_DOMAIN_H

#include "expr/sign.h"
#include "split/ray.h"

/* Conditions that must hold for all s in (0, 1]. The values are kept. */
typedef RG_ARRAY(rg_condition) rg_ray_conditions;

/* e must be defined all the way from rest to v. False if it cannot be. */
bool rg_require_ray(const rg_ray *ray, rg_ray_conditions *conditions, rg_expr e);

/* Puts to use those assumptions on velocities that hold all along the ray if they hold at v. */
void rg_assume_along_ray(const rg_ray *ray);

/* Requires it of each factor. */
void rg_require_nonzero(rg_context *cx, rg_expr e);

/* Where a kernel is real. */
rg_bounds rg_bounds_of(rg_context *cx, const rg_atom_info *kernel);

/* Appends what must not be negative for e to be real, and is not known to be so. */
void rg_list_margins(rg_context *cx, rg_list *margins, rg_expr e);

/* Requires what keeps the roots and logarithms of e real. */
void rg_require_real(rg_context *cx, rg_expr e);

/* No side that is a factor of a term of e may be at a point where it makes e jump. */
void rg_require_off_jumps(rg_context *cx, rg_expr e);

/* No denominator of e may vanish, and e may not be on a jump. */
void rg_require_regular(rg_context *cx, rg_expr e);

/* No sgn of a velocity in e, as it was typed, may be at its jump. */
void rg_require_off_signs(rg_context *cx, rg_expr e);

/* Takes back the facts since the mark, and returns those that were required and do not follow
 * from the rest, in scratch memory. */
const rg_condition *rg_take_conditions(rg_context *cx, size_t mark, size_t *count);

void rg_ray_conditions_clear(rg_ray_conditions *conditions);

#endif
