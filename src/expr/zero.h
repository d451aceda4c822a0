/* Whether an expression is the zero function, where it is defined and the facts hold. */
#ifndef RG_EXPR_ZERO_H
#define RG_EXPR_ZERO_H

#include "expr/expr.h"

typedef enum { RG_IS_ZERO, RG_IS_NONZERO, RG_IS_UNKNOWN } rg_verdict;

/* Zero by algebra, nonzero by a ball that excludes 0 at a valid point, or else unknown. */
rg_verdict rg_zero_test(rg_context *cx, rg_expr e);

/* The algebra alone. The proof leaves out the thin sets on which a switch is exactly 0. */
bool rg_proves_zero(rg_context *cx, rg_expr e);

/* The samples alone. */
bool rg_shown_nonzero(rg_context *cx, rg_expr e);

/* Whether e is proved zero; quick where it has no kernels, or is not zero. */
bool rg_is_hidden_zero(rg_context *cx, rg_expr e);

#endif
