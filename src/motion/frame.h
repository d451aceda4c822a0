/* Speeds w = W v + w0. The first h are the free speeds u, and the others the constraints. */
#ifndef RG_MOTION_FRAME_H
#define RG_MOTION_FRAME_H

#include "motion/system.h"

/* v = P w + b, which on the constraints is B u + b. */
typedef struct {
    const rg_system *system;
    size_t h;
    const rg_atom *w, *rates; /* only the free speeds have rates */
    const rg_expr *values;    /* of the speeds, in q, v and t */
    rg_matrix W, P, B;
    const rg_expr *w0, *b;
    const rg_expr *velocities; /* B u + b */
    rg_point constrained;      /* puts those for v */

    /* If the free speeds are velocities: the places of their coordinates, and of the others. */
    const size_t *independent, *dependent;
} rg_frame;

/* Each requires that det W is not 0, and returns NULL after an error. The first takes the
 * velocities that are not `dependent`. The second takes the model's speeds, and as many velocities
 * as are still needed. */
const rg_frame *rg_frame_of_velocities(const rg_system *system, const size_t *dependent);
const rg_frame *rg_frame_of_speeds(const rg_system *system);

/* X_r, the derivative by a quasi-coordinate; for r = h it is X_0, along b and t. */
rg_flow rg_direction(const rg_frame *frame, size_t r);

/* X_1 f to X_h f. */
rg_expr *rg_frame_gradient(const rg_frame *frame, rg_expr f);

/* d/dt of a function of q, u and t. */
rg_flow rg_frame_flow(const rg_frame *frame);

/* Puts B u + b for v, and its rate for q''. */
rg_point rg_constrained_motion(const rg_frame *frame);

/* B^T f, on the constraints. */
rg_expr *rg_project(const rg_frame *frame, const rg_expr *f);

/* rg_solve, which requires that the determinant is not 0 and X is defined. */
bool rg_solve_where_regular(rg_context *cx, rg_matrix *X, rg_matrix A, rg_matrix B);

#endif
