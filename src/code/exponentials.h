/* Sums, quotients and logarithms that keep exponentials from overflowing or cancelling. */
#ifndef RG_CODE_EXPONENTIALS_H
#define RG_CODE_EXPONENTIALS_H

#include "code/program.h"

rg_step *rg_safe_sum(rg_program *p, rg_step *a, rg_step *b);
rg_step *rg_safe_product(rg_program *p, int op, rg_step *a, rg_step *b); /* or quotient */
rg_step *rg_safe_log(rg_program *p, rg_step *x);

#endif
