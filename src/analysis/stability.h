/* Asymptotic stability of a state of rest. */
#ifndef RG_ANALYSIS_STABILITY_H
#define RG_ANALYSIS_STABILITY_H

#include "analysis/finding.h"
#include "model/model.h"

/* For all values of the parameters that the assumptions allow. `given` is as for
 * rg_equilibrium_at. */
rg_finding rg_decide_stable(rg_context *cx, const rg_model *model, rg_point given);

#endif
