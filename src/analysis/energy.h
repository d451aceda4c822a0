/* What the energy says of stability. */
#ifndef RG_ANALYSIS_ENERGY_H
#define RG_ANALYSIS_ENERGY_H

#include "analysis/equilibrium.h"
#include "analysis/finding.h"

/* LaSalle's principle. If it fails, the last step says where. */
bool rg_prove_by_energy(rg_finding *finding, const rg_equilibrium *e);

/* For constant parameters: whether some motions that start as near as one likes keep their energy,
 * or gain some. It adds steps only then. */
bool rg_refute_by_energy(rg_finding *finding, const rg_equilibrium *e);

#endif
