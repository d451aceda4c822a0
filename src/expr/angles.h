/* Sines and cosines: the addition theorems and sin^2 + cos^2 = 1, used to shorten a sum. */
#ifndef RG_EXPR_ANGLES_H
#define RG_EXPR_ANGLES_H

#include "expr/expr.h"

/* The same function in no more terms. Angles are joined, as in cos(a - b), but not doubled. */
rg_expr rg_shorten_angles(rg_context *cx, rg_expr e);

/* Every cos^2 as 1 - sin^2. Among unrelated angles that is a normal form. */
rg_expr rg_reduce_cosines(rg_context *cx, rg_expr e);

/* a/b if that is a polynomial in the atoms, given sin^2 + cos^2 = 1; else NULL. */
rg_expr rg_angle_quotient(rg_context *cx, rg_expr a, rg_expr b);

/* tan as sin/cos at any depth, and sin/cos as tan within each term. */
rg_expr rg_open_tangents(rg_context *cx, rg_expr e);
rg_expr rg_close_tangents(rg_context *cx, rg_expr e);

#endif
