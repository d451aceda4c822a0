/* Literals as exact fractions. */
#ifndef RG_MODEL_NUMBER_H
#define RG_MODEL_NUMBER_H

#include "expr/expr.h"
#include "syntax/tree.h"

rg_expr rg_lower_number(rg_context *cx, const rg_node *number);

/* Multiplies by 10^scale, and does not reduce to lowest terms. */
void rg_shift_point(fmpq_t value, int32_t scale);

#endif
