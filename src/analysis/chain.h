/* What must vanish along a motion that keeps some expressions at 0: their Lie derivatives. */
#ifndef RG_ANALYSIS_CHAIN_H
#define RG_ANALYSIS_CHAIN_H

#include "analysis/equilibrium.h"
#include "analysis/finding.h"

/* q' = v, and v' from the equations. */
rg_flow rg_vector_field(const rg_equilibrium *e);

/* Whether the only motion near the point that keeps all of `zeros` at 0 is rest at the point. The
 * steps are added in either case. */
bool rg_follow_chain(rg_finding *finding, const rg_equilibrium *e, rg_flow field,
                     const rg_list *zeros);

/* Some variables as linear functions of the others, on every such motion. */
rg_point rg_linear_relations(const rg_equilibrium *e, rg_flow field, const rg_list *zeros);

#endif
