/* The `assume` lines of a model. */
#ifndef RG_MODEL_ASSUME_H
#define RG_MODEL_ASSUME_H

#include "model/env.h"

/* Tells the algebra. One that is plainly false, perhaps through --set, is an error. */
void rg_lower_assumption(rg_env *env, const rg_statement *assumption);

#endif
