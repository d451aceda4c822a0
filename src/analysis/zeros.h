/* The common zeros of some expressions, near a point. */
#ifndef RG_ANALYSIS_ZEROS_H
#define RG_ANALYSIS_ZEROS_H

#include "analysis/finding.h"

/* Appends smooth expressions that vanish wherever e does, near the point. They are as simple as
 * it can find: without powers, or factors that are not 0 there, and a sum of squares in pieces. */
void rg_add_zeros(rg_context *cx, rg_list *zeros, rg_expr e, const rg_point *point);

/* Whether the point is proved to be an isolated common zero in its symbols, for all values of the
 * other symbols. Only then does it add a step, which says why. */
bool rg_prove_isolated(rg_finding *finding, rg_context *cx, const rg_list *zeros,
                       const rg_point *point);

#endif
