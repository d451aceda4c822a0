/* The Fourier form of a polynomial in sines and cosines, which knows all their identities. */
#ifndef RG_EXPR_WAVES_H
#define RG_EXPR_WAVES_H

#include "expr/expr.h"

/* A sum of single sines and cosines, where those of a doubled angle are written in the angle
 * itself. e has no other atoms. NULL if the work is too great, or the result has over `most` waves.
 */
rg_expr rg_as_waves(rg_context *cx, rg_expr e, size_t most);

#endif
