/* Lowering the statements of mechanics. */
#ifndef RG_MODEL_MECHANICS_H
#define RG_MODEL_MECHANICS_H

#include "model/env.h"
#include "model/model.h"

/* The first such statement, or NULL. */
const rg_statement *rg_find_mechanics(const rg_syntax *syntax);

/* An error unless each velocity is the rate of the coordinate in its place. */
void rg_require_rates(rg_env *env, const rg_statement *first);

/* Needs every definition evaluated, and F lowered if there is one. It completes the force. */
void rg_lower_mechanics(rg_model *model, const rg_syntax *syntax);

/* Q_j = f . dr/dq_j, for vectors of one length. */
void rg_virtual_work(rg_env *env, rg_expr *Q, rg_value force, rg_value position, rg_span place);

void rg_mechanics_clear(rg_mechanics *mechanics);

#endif
