/* The split of a polynomial force that the caller holds as FLINT polynomials. */
#ifndef RAYGYRO_FLINT_H
#define RAYGYRO_FLINT_H

#include <flint/fmpq.h>
#include <flint/fmpq_mpoly.h>

#include "raygyro.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Splits F[0..n) into dR + G and verifies <G,v> = 0. The velocity of component k is the generator
 * velocities[k] of `ctx`; all other generators are coefficients. R, dR[0..n) and G[0..n) must be
 * initialised and distinct; they may be entries of F, and change only on success.
 *
 * Returns RAYGYRO_INVALID if n < 1 or a velocity is out of range or repeated, and RAYGYRO_LIMIT
 * if an exponent exceeds 2^30. */
RAYGYRO_API raygyro_status raygyro_split_fmpq_mpoly(fmpq_mpoly_t R, fmpq_mpoly_struct *dR,
                                                    fmpq_mpoly_struct *G,
                                                    const fmpq_mpoly_struct *F,
                                                    const slong *velocities, slong n,
                                                    const fmpq_mpoly_ctx_t ctx);

#ifdef __cplusplus
}
#endif

#endif
