/* The split F = dR/dv + G, with R the integral of <F(q, s v), v> over s from 0 to 1. */
#ifndef RG_SPLIT_SPLIT_H
#define RG_SPLIT_SPLIT_H

#include "expr/sign.h"

typedef struct {
    const rg_atom *velocities;
    const rg_expr *components;
    const rg_span *spans; /* of the components, or NULL */
    size_t n;
} rg_force;

/* All of it lives in the scope of the caller. */
typedef struct {
    rg_expr R;
    rg_expr *dR, *G;
} rg_split;

/* Splits and verifies. A result that fails its check is an error. */
rg_split rg_split_force(rg_context *cx, const rg_force *force);

/* Whether <G,v> = 0 and R -> 0 at rest, for dR the gradient of R and G = F - dR. */
bool rg_split_holds(rg_context *cx, const rg_force *force, const rg_split *split);

/* dR and G for a given R. */
rg_split rg_split_from(rg_context *cx, const rg_force *force, rg_expr R);

/* A skew matrix with G = S v, by rows. */
const rg_expr *rg_skew_matrix(rg_context *cx, const rg_force *force, const rg_split *split);

/* <components, v> */
rg_expr rg_power_of_force(rg_context *cx, const rg_force *force, const rg_expr *components);

#endif
