/* How an expression behaves near a point. The point gives values to some symbols, which may be
 * written in the others; each answer holds for all values of those that the facts allow. */
#ifndef RG_ANALYSIS_LOCAL_H
#define RG_ANALYSIS_LOCAL_H

#include "expr/ball.h"

/* Each is false if it is not shown. */
bool rg_is_smooth_at(rg_context *cx, rg_expr e, const rg_point *point);
bool rg_is_continuous_at(rg_context *cx, rg_expr e, const rg_point *point);

/* The signs of its value there; any, unless it is continuous. */
rg_signs rg_signs_at(rg_context *cx, rg_expr e, const rg_point *point);

/* e without its kinks that vanish faster than the distance, such as v |v|; NULL if it has others.
 */
rg_expr rg_smooth_part(rg_context *cx, rg_expr e, const rg_point *point);

#endif
