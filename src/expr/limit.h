/* Limits as a positive symbol s falls to 0, for general values of all the others. */
#ifndef RG_EXPR_LIMIT_H
#define RG_EXPR_LIMIT_H

#include "expr/expr.h"

typedef enum { RG_FINITE, RG_INFINITE, RG_NO_LIMIT_FOUND } rg_limit_kind;

typedef struct {
    rg_limit_kind kind;
    rg_expr value; /* if finite */
} rg_limit_value;

/* Switches that hold s must have been opened. Where the answer turns on a symbolic exponent, the
 * sign that makes it finite becomes a required fact. */
rg_limit_value rg_limit_at_zero(rg_context *cx, rg_expr e, rg_atom s);

#endif
