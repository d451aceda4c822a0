/* Signs that rest on the graph of a function: its bounds, that it rises, that it has no root.
 * Each returns whether it proves e nowhere negative, apart from where a switch is exactly 0. */
#ifndef RG_ANALYSIS_BOUNDS_H
#define RG_ANALYSIS_BOUNDS_H

#include "expr/expr.h"

/* An odd, rising function has the sign of its argument; a falling exponential lies in (0, 1]. */
bool rg_nonnegative_by_ranges(rg_context *cx, rg_expr e);

/* Also: sin, tanh, atan and asinh are no larger in size than their argument, and cosh >= 1. */
bool rg_nonnegative_by_sizes(rg_context *cx, rg_expr e);

/* A factor g(a) - g(b) has the sign of a - b, if g rises. */
bool rg_nonnegative_by_rises(rg_context *cx, rg_expr e);

/* A factor with no real root keeps its sign. */
bool rg_nonnegative_by_roots(rg_context *cx, rg_expr e);

#endif
