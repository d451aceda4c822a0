/* A running bound on rounding error, as further steps of the program. */
#ifndef RG_CODE_ROUNDING_H
#define RG_CODE_ROUNDING_H

#include "code/program.h"

/* To first order, the error of x is a few units of roundoff times this. It is |x| where nothing
 * cancels, and huge where x rests on sgn(0). */
rg_step *rg_rounding_bound(rg_program *p, rg_step *x);

#endif
