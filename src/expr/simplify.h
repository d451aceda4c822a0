/* Short forms of fractions in sines and cosines, which is what mechanics is made of. */
#ifndef RG_EXPR_SIMPLIFY_H
#define RG_EXPR_SIMPLIFY_H

#include "expr/expr.h"

/* The same function, with its angles shortened and its fractions cancelled. A tangent is opened.
 * A long fraction over a power of a long sum is over the limit `inverse`. */
rg_expr rg_simplify(rg_context *cx, rg_expr e);

#endif
