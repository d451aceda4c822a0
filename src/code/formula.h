/* Shorthand for writing formulas in the steps of a program `p`. For this folder's sources only. */
#ifndef RG_CODE_FORMULA_H
#define RG_CODE_FORMULA_H

#include "code/program.h"

#define NUMBER(digits) rg_step_number(p, #digits)
#define CALL(op, a) rg_step_of(p, op, a, NULL)
#define ABS(a) CALL(RG_ABS, a)
#define NEGATE(a) CALL(RG_OP_NEGATE, a)
#define ADD(a, b) rg_step_of(p, RG_OP_ADD, a, b)
#define SUBTRACT(a, b) rg_step_of(p, RG_OP_SUBTRACT, a, b)
#define MULTIPLY(a, b) rg_step_of(p, RG_OP_MULTIPLY, a, b)
#define DIVIDE(a, b) rg_step_of(p, RG_OP_DIVIDE, a, b)
#define POWER(a, b) rg_step_of(p, RG_POWER, a, b)

#endif
