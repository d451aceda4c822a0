#include "motion/frame.h"

#include "expr/kernel.h"
#include "split/domain.h"

bool rg_solve_where_regular(rg_context *cx, rg_matrix *X, rg_matrix A, rg_matrix B)
{
    rg_expr determinant;
    if (!rg_solve(cx, X, &determinant, A, B))
        return false;
    rg_require_nonzero(cx, determinant);
    for (size_t k = 0; k < X->rows * X->columns; k++)
        rg_require_regular(cx, X->entries[k]);
    return !rg_failed(cx);
}

/* The first `named` speeds are the model's; the velocities that are not `taken` follow. */
static rg_frame *frame_of(const rg_system *system, size_t named, const bool *taken)
{
    rg_context *cx = system->cx;
    size_t n = system->n;
    size_t h = n - system->m;
    rg_atom *w = rg_scratch(cx, n, sizeof *w);
    rg_atom *rates = rg_scratch(cx, h, sizeof *rates);
    rg_expr *values = rg_vector_new(cx, n);
    size_t r = 0;
    for (; r < named; r++) {
        w[r] = system->model->mechanics.speeds.items[r].symbol;
        rates[r] = system->model->mechanics.speeds.items[r].rate;
        values[r] = system->speeds[r];
    }
    for (size_t j = 0; j < n; j++) {
        if (taken[j])
            continue;
        w[r] = system->v[j];
        rates[r] = system->accelerations[j];
        values[r++] = rg_from_atom(cx, system->v[j]);
    }
    memcpy(w + h, rg_numbered_variables(system, "w", system->m), system->m * sizeof *w);
    memcpy(values + h, system->constraints, system->m * sizeof(rg_expr));

    rg_frame *frame = rg_scratch(cx, 1, sizeof *frame);
    *frame = (rg_frame){.system = system,
                        .h = h,
                        .w = w,
                        .rates = rates,
                        .values = values,
                        .W = rg_jacobian(cx, values, n, system->v, n),
                        .w0 = rg_change_each(cx, rg_all_zero(cx, system->v, n), values, n)};
    if (!rg_solve_where_regular(cx, &frame->P, frame->W, rg_identity(cx, n))) {
        rg_log_report(rg_log_of(cx), RAYGYRO_UNDECIDED, (rg_span){0},
                      "the velocities could not be written in terms of the free speeds");
        return NULL;
    }
    frame->b = rg_sub_each(cx, rg_vector_new(cx, n), rg_apply_matrix(cx, frame->P, frame->w0), n);
    rg_matrix columns = rg_transpose(cx, frame->P);
    columns.rows = h;
    frame->B = rg_transpose(cx, columns);
    frame->velocities =
        rg_add_each(cx, rg_apply_matrix(cx, frame->B, rg_vector_of(cx, w, h)), frame->b, n);
    frame->constrained = rg_change_of(cx, system->v, frame->velocities, n);
    return frame;
}

static bool *marks_of(const rg_system *system, const size_t *places, size_t count)
{
    bool *marked = rg_scratch(system->cx, system->n, sizeof *marked);
    for (size_t k = 0; k < count; k++)
        marked[places[k]] = true;
    return marked;
}

const rg_frame *rg_frame_of_velocities(const rg_system *system, const size_t *dependent)
{
    const bool *taken = marks_of(system, dependent, system->m);
    rg_frame *frame = frame_of(system, 0, taken);
    if (!frame)
        return NULL;
    size_t *places = rg_scratch(system->cx, system->n, sizeof *places);
    size_t next[] = {0, frame->h};
    for (size_t j = 0; j < system->n; j++)
        places[next[taken[j]]++] = j;
    frame->independent = places;
    frame->dependent = places + frame->h;
    return frame;
}

const rg_frame *rg_frame_of_speeds(const rg_system *system)
{
    rg_context *cx = system->cx;
    const rg_mechanics *mechanics = &system->model->mechanics;
    size_t named = mechanics->speeds.length;
    if (!named)
        return rg_frame_of_velocities(system, system->dependent);
    size_t count = system->m + named;
    rg_expr *values = rg_vector_new(cx, count);
    memcpy(values, system->constraints, system->m * sizeof(rg_expr));
    memcpy(values + system->m, system->speeds, named * sizeof(rg_expr));
    const bool *dependent = marks_of(system, system->dependent, system->m);
    int *cost = rg_scratch(cx, system->n, sizeof *cost);
    for (size_t j = 0; j < system->n; j++)
        cost[j] = !dependent[j];
    size_t *pivots = rg_scratch(cx, count, sizeof *pivots);
    size_t rank =
        rg_choose_pivots(cx, pivots, rg_jacobian(cx, values, count, system->v, system->n), cost);
    if (rank < count)
        rg_log_error(
            rg_log_of(cx), mechanics->speeds.items[rank < system->m ? 0 : rank - system->m].span,
            "this speed is not independent: %s determine it\nthe system has %zu free speeds",
            system->m ? "the constraints and the earlier speeds" : "the earlier speeds",
            system->n - system->m);
    return rg_failed(cx) ? NULL : frame_of(system, named, marks_of(system, pivots, count));
}

rg_flow rg_direction(const rg_frame *frame, size_t r)
{
    const rg_system *system = frame->system;
    if (r == frame->h)
        return rg_position_flow(system, frame->b);
    rg_expr *column = rg_vector_new(system->cx, system->n);
    for (size_t j = 0; j < system->n; j++)
        column[j] = rg_row(frame->B, j)[r];
    return (rg_flow){system->q, column, system->n};
}

rg_expr *rg_frame_gradient(const rg_frame *frame, rg_expr f)
{
    const rg_system *system = frame->system;
    return rg_apply_transpose(system->cx, frame->B,
                              rg_gradient_of(system->cx, f, system->q, system->n));
}

rg_flow rg_frame_flow(const rg_frame *frame)
{
    rg_context *cx = frame->system->cx;
    return rg_join_flows(cx, rg_position_flow(frame->system, frame->velocities),
                         (rg_flow){frame->w, rg_vector_of(cx, frame->rates, frame->h), frame->h});
}

rg_point rg_constrained_motion(const rg_frame *frame)
{
    const rg_system *system = frame->system;
    const rg_expr *rates =
        rg_each_along(system->cx, rg_frame_flow(frame), frame->velocities, system->n);
    return rg_join_changes(system->cx, frame->constrained,
                           rg_change_of(system->cx, system->accelerations, rates, system->n));
}

rg_expr *rg_project(const rg_frame *frame, const rg_expr *f)
{
    rg_context *cx = frame->system->cx;
    return rg_apply_transpose(cx, frame->B,
                              rg_change_each(cx, frame->constrained, f, frame->system->n));
}
