#include "motion/balance.h"

static rg_expr on_motion(const rg_equations *equations, rg_expr e)
{
    return rg_change(equations->system->cx,
                     equations->in_speeds ? equations->frame->constrained : (rg_point){0}, e);
}

rg_expr rg_energy(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    return on_motion(equations,
                     rg_sub(cx, rg_part_of_degree(cx, system->L, system->v, system->n, 2),
                            rg_part_of_degree(cx, system->L, system->v, system->n, 0)));
}

rg_expr rg_energy_rate(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    rg_expr power = rg_dot(cx, system->F, rg_vector_of(cx, system->v, system->n), system->n);
    rg_expr driven =
        rg_dot(cx, system->a, rg_vector_of(cx, system->multipliers, system->m), system->m);
    return on_motion(
        equations, rg_sub(cx, power, rg_add(cx, rg_derivative(cx, system->L, system->t), driven)));
}

rg_expr *rg_constraint_forces(const rg_system *system)
{
    return rg_apply_transpose(system->cx, system->A,
                              rg_vector_of(system->cx, system->multipliers, system->m));
}

/* E(L) - F = A^T lambda, and the last m columns of P are a right inverse of A. */
rg_expr *rg_multipliers_in(const rg_frame *frame)
{
    const rg_system *system = frame->system;
    rg_context *cx = system->cx;
    rg_matrix columns = rg_transpose(cx, frame->P);
    return rg_apply_matrix(
        cx, (rg_matrix){system->m, system->n, rg_row(columns, frame->h)},
        rg_sub_each(cx, rg_euler_lagrange(system, system->L), system->F, system->n));
}

const rg_expr *rg_gyroscopic_inertia(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    if (equations->in_speeds && !equations->skew)
        return NULL;
    size_t count = equations->state_count;
    const rg_atom *u = equations->in_speeds ? equations->frame->w : system->v;
    const rg_expr *l = rg_gradient_of(
        cx, rg_part_of_degree(cx, on_motion(equations, system->L), u, count, 1), u, count);
    rg_matrix slopes = rg_jacobian(cx, l, count, system->q, system->n);
    slopes = equations->in_speeds ? rg_matrix_mul(cx, slopes, equations->frame->B) : slopes;
    rg_matrix curl = {
        count, count,
        rg_sub_each(cx, rg_transpose(cx, slopes).entries, slopes.entries, count * count)};
    const rg_expr *force = rg_apply_matrix(cx, curl, rg_vector_of(cx, u, count));
    return equations->skew ? rg_add_each(cx, force, equations->skew, count) : force;
}

rg_force rg_moving_force(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    size_t count = equations->state_count;
    const rg_atom *u = equations->in_speeds ? equations->frame->w : system->v;
    const rg_expr *F = equations->in_speeds ? rg_project(equations->frame, system->F) : system->F;
    rg_expr *moving = rg_vector_new(cx, count);
    for (size_t k = 0; k < count; k++)
        moving[k] = rg_sub(cx, F[k], rg_part_of_degree(cx, F[k], u, count, 0));
    return (rg_force){u, moving, NULL, count};
}
