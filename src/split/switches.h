/* Sides that change along the ray. Between its zeros a side is a constant, so an antiderivative
 * can be found with the sides held; its jumps at those zeros are then taken off. */
#ifndef RG_SPLIT_SWITCHES_H
#define RG_SPLIT_SWITCHES_H

#include "split/ray.h"

/* Where a side whose argument is a s^e + b changes. */
typedef struct {
    rg_expr side;
    rg_expr start, end; /* its values at s = 0 and s = 1 */
    rg_expr ahead;      /* +1 if it changes at some s > 0, else -1 */
    rg_expr zero;       /* that s */
} rg_switch;

/* False if the argument has no such form. */
bool rg_find_switch(const rg_ray *ray, rg_switch *found, rg_atom side);

/* e at the zero of the switch. The value has a meaning only where that lies ahead. */
rg_expr rg_at_switch(const rg_ray *ray, rg_expr e, const rg_switch *at);

/* In scratch memory. */
typedef struct {
    rg_switch *items;
    rg_atoms held; /* a constant side for each */
} rg_switches;

/* Writes sides with moving sides in their arguments, as in sgn(|s v - a| - b), as simple ones. */
rg_expr rg_flatten_switches(const rg_ray *ray, rg_expr e);

/* Gives up if the zero of a switch is not known. */
rg_expr rg_hold_switches(const rg_ray *ray, rg_switches *switches, rg_expr f);
rg_expr rg_release_switches(const rg_ray *ray, const rg_switches *switches, rg_expr held);

/* The sum of the jumps of `held` between s = 0 and s = 1. */
rg_expr rg_jumps_on_ray(const rg_ray *ray, const rg_switches *switches, rg_expr held);

/* If e = a s^power + b, with power > 0 and none of the three holding s. */
typedef struct {
    rg_expr a, power, b;
} rg_binomial;

bool rg_as_binomial(const rg_ray *ray, rg_binomial *found, rg_expr e);

#endif
