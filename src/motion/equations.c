#include "motion/equations.h"

const rg_method rg_methods[] = {
    {"lagrange", "Lagrange's equations", rg_lagrange},
    {"maggi", "Maggi's equations", rg_maggi},
    {"voronets", "Voronets's equations", rg_voronets},
    {"chaplygin", "Chaplygin's equations", rg_chaplygin},
    {"hamel", "the Boltzmann-Hamel equations", rg_hamel},
    {"volterra", "Volterra's equations", rg_volterra},
    {"appell", "the Gibbs-Appell equations", rg_appell},
    {"hamilton", "Hamilton's equations", rg_hamilton},
    {"canonical", "the canonical equations in quasi-coordinates", rg_canonical},
    {"chaplygin-canonical", "Chaplygin's canonical equations", rg_chaplygin_canonical},
    {NULL, NULL, NULL},
};

rg_flow rg_state_flow(const rg_equations *equations)
{
    rg_context *cx = equations->system->cx;
    size_t count = equations->state_count;
    return rg_join_flows(
        cx, rg_position_flow(equations->system, equations->velocities),
        (rg_flow){equations->state, rg_vector_of(cx, equations->rates, count), count});
}

rg_linear_form rg_linear_form_in(rg_context *cx, const rg_expr *rows, const rg_atom *unknowns,
                                 size_t count)
{
    rg_linear_form form = {unknowns, rg_jacobian(cx, rows, count, unknowns, count),
                           rg_vector_new(cx, count)};
    for (size_t k = 0; k < count; k++)
        form.forcing[k] = rg_neg(cx, rg_part_of_degree(cx, rows[k], unknowns, count, 0));
    return form;
}

rg_linear_form rg_linear_form_of(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    size_t count = equations->count;
    rg_atom *unknowns = rg_scratch(cx, count, sizeof *unknowns);
    for (size_t k = 0; k < count; k++)
        unknowns[k] = k < equations->state_count ? equations->rates[k]
                                                 : system->multipliers[k - equations->state_count];
    return rg_linear_form_in(cx, rg_sub_each(cx, equations->lefts, equations->rights, count),
                             unknowns, count);
}

rg_expr *rg_accelerations_of(const rg_equations *equations)
{
    return rg_each_along(equations->system->cx, rg_state_flow(equations), equations->velocities,
                         equations->system->n);
}

rg_point rg_solution_of(const rg_equations *equations)
{
    rg_context *cx = equations->system->cx;
    rg_linear_form form = rg_linear_form_of(equations);
    rg_matrix x;
    if (!rg_solve_where_regular(cx, &x, form.matrix,
                                (rg_matrix){equations->count, 1, form.forcing}))
        rg_log_report(rg_log_of(cx), RAYGYRO_UNDECIDED, (rg_span){0},
                      "the equations could not be solved for the accelerations");
    return rg_change_of(cx, form.unknowns, x.entries, equations->count);
}
