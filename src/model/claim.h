/* The `expect` lines of a model. */
#ifndef RG_MODEL_CLAIM_H
#define RG_MODEL_CLAIM_H

#include "model/env.h"
#include "model/model.h"

/* Appends to the model's claims. Its force must have been lowered. */
void rg_lower_claim(rg_model *model, const rg_statement *statement);

/* For an undeclared name inside a claim: an error if it is R, G1 or the like. */
void rg_guard_result_name(rg_env *env, rg_name name, rg_span place);

#endif
