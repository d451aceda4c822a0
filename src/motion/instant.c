#include "motion/instant.h"

#include "expr/sign.h"
#include "expr/zero.h"
#include "motion/balance.h"

/* A rounded position cannot lie on a curve exactly. */
enum { POSITION_DIGITS = 9 };

/* The distance from f = 0 is about |f|/|df/dq|, however f is scaled. */
static bool is_near(const rg_system *system, size_t k, rg_expr gap, rg_point given)
{
    rg_context *cx = system->cx;
    const rg_expr *slopes = rg_change_each(cx, given, rg_row(system->A, k), system->n);
    rg_expr scaled = rg_mul(cx, gap, rg_pow_si(cx, rg_integer(cx, 10), POSITION_DIGITS));
    rg_expr margin = rg_sub(cx, rg_dot(cx, slopes, slopes, system->n), rg_mul(cx, scaled, scaled));
    return rg_signs_of(cx, margin) == RG_POSITIVE;
}

static void check_position(const rg_system *system, size_t k, rg_point given)
{
    rg_context *cx = system->cx;
    rg_span place = system->model->mechanics.constraints.items[k].span;
    rg_expr gap = rg_change(cx, given, system->holonomic[k]);
    if (rg_symbols_of(cx, gap).length || !rg_shown_nonzero(cx, gap))
        return;
    if (is_near(system, k, gap, given))
        rg_log_warning(rg_log_of(cx), place,
                       "the state misses this constraint by less than 1e-%d, and is taken as given",
                       POSITION_DIGITS);
    else
        rg_log_error(rg_log_of(cx), place,
                     "the state is off this constraint\ngive coordinates that meet it; a value may "
                     "be a formula, such as sqrt(3)/2");
}

/* A velocity that `row` = 0 can be solved for, a dependent one if possible; or NULL. */
static const rg_atom *solvable_in(const rg_system *system, rg_expr row)
{
    for (size_t k = 0; k < system->m + system->n; k++) {
        const rg_atom *v =
            &system->v[k < system->m ? system->dependent[k] : system->m + system->n - 1 - k];
        if (rg_shown_nonzero(system->cx, rg_derivative(system->cx, row, *v)))
            return v;
    }
    return NULL;
}

/* Returns false if the state as it stands breaks `row` = 0. */
static bool impose(const rg_system *system, rg_point *state, rg_expr row)
{
    rg_context *cx = system->cx;
    row = rg_change(cx, *state, row);
    const rg_atom *v = solvable_in(system, row);
    if (!v)
        return rg_symbols_of(cx, row).length || !rg_shown_nonzero(cx, row);
    rg_expr slope = rg_derivative(cx, row, *v);
    rg_expr value = rg_simplify(
        cx, rg_div(cx, rg_sub(cx, rg_mul(cx, slope, rg_from_atom(cx, *v)), row), slope));
    rg_point found = rg_change_of(cx, v, &value, 1);
    state->values = rg_change_each(cx, found, state->values, state->symbols.length);
    *state = rg_join_changes(cx, *state, found);
    return true;
}

rg_point rg_complete_state(const rg_system *system, rg_point given)
{
    rg_context *cx = system->cx;
    const rg_mechanics *mechanics = &system->model->mechanics;
    rg_point state = given;
    for (size_t k = 0; k < system->m && !rg_failed(cx); k++) {
        rg_log_of(cx)->place = mechanics->constraints.items[k].span;
        if (system->holonomic[k])
            check_position(system, k, given);
        if (!impose(system, &state, system->constraints[k]))
            rg_log_error(rg_log_of(cx), mechanics->constraints.items[k].span,
                         "the velocities of the state are off this constraint\nleave out %s, and "
                         "it is computed",
                         rg_symbol_name(cx, system->v[system->dependent[k]]));
    }
    for (size_t r = 0; r < mechanics->speeds.length && !rg_failed(cx); r++) {
        const rg_speed *speed = &mechanics->speeds.items[r];
        rg_log_of(cx)->place = speed->span;
        if (rg_atoms_find(given.symbols, speed->symbol) >= 0 &&
            !impose(system, &state, rg_sub(cx, system->speeds[r], rg_from_atom(cx, speed->symbol))))
            rg_log_error(rg_log_of(cx), speed->span,
                         "the value of this speed contradicts the rest of the state\ngive either "
                         "the speeds or the velocities");
    }
    rg_log_of(cx)->place = (rg_span){0};
    return state;
}

static rg_point with_values(rg_context *cx, rg_point state, const rg_atom *symbols,
                            const rg_expr *formulas, size_t count)
{
    for (size_t k = 0; k < count; k++)
        if (rg_atoms_find(state.symbols, symbols[k]) < 0 &&
            !rg_equal(formulas[k], rg_from_atom(cx, symbols[k])))
            state = rg_join_changes(
                cx, state,
                rg_change_of(cx, &symbols[k], rg_change_each(cx, state, &formulas[k], 1), 1));
    return state;
}

rg_point rg_state_for(const rg_equations *equations, rg_point complete)
{
    rg_context *cx = equations->system->cx;
    if (equations->in_speeds)
        complete = with_values(cx, complete, equations->frame->w, equations->frame->values,
                               equations->frame->h);
    return with_values(cx, complete, equations->state, equations->state_values,
                       equations->state_count);
}

rg_linear_form rg_full_linear_form(const rg_equations *equations)
{
    const rg_system *system = equations->system;
    rg_context *cx = system->cx;
    size_t n = system->n;
    size_t most = n + system->m + equations->state_count;
    rg_atom *unknowns = rg_scratch(cx, most, sizeof *unknowns);
    memcpy(unknowns, system->accelerations, n * sizeof *unknowns);
    memcpy(unknowns + n, system->multipliers, system->m * sizeof *unknowns);
    rg_atoms known = rg_sorted_symbols(cx, unknowns, n);
    for (size_t k = 0, count = n + system->m; k < equations->state_count; k++)
        if (rg_atoms_find(known, equations->rates[k]) < 0)
            unknowns[count++] = equations->rates[k];

    rg_expr *rows = rg_vector_new(cx, most);
    size_t count = equations->count;
    memcpy(rows, rg_sub_each(cx, equations->lefts, equations->rights, count),
           count * sizeof(rg_expr));
    const rg_expr *links = rg_sub_each(cx, rg_vector_of(cx, system->accelerations, n),
                                       rg_accelerations_of(equations), n);
    rg_atoms rates = rg_sorted_symbols(cx, equations->rates, equations->state_count);
    for (size_t j = 0; j < n; j++)
        if (rg_atoms_find(rates, system->accelerations[j]) < 0)
            rows[count++] = links[j];
    const rg_expr *multipliers = equations->frame ? rg_multipliers_in(equations->frame) : NULL;
    for (size_t k = 0; multipliers && k < system->m; k++)
        rows[count++] = rg_sub(cx, rg_from_atom(cx, system->multipliers[k]), multipliers[k]);
    return rg_linear_form_in(cx, rows, unknowns, count);
}
