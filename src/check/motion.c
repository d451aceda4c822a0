#include "check/motion.h"

#include "expr/collect.h"
#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/zero.h"
#include "motion/equations.h"

static void change_pairs(rg_context *cx, rg_point change, rg_pair *pairs, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        pairs[k].yours = rg_change(cx, change, pairs[k].yours);
        pairs[k].truth = rg_change(cx, change, pairs[k].truth);
    }
}

/* A claim that is a multiple of one equation needs no inverse. */
static bool is_an_equation(const rg_equations *equations, rg_expr gap)
{
    rg_context *cx = equations->system->cx;
    const rg_expr *own = rg_gradient_of(cx, gap, equations->rates, equations->state_count);
    size_t j = 0;
    while (j < equations->state_count && rg_is_zero(own[j]))
        j++;
    for (size_t k = 0; j < equations->state_count && k < equations->count; k++) {
        rg_expr row = rg_sub(cx, equations->lefts[k], equations->rights[k]);
        rg_expr slope = rg_derivative(cx, row, equations->rates[j]);
        if (rg_shown_nonzero(cx, slope) &&
            rg_is_hidden_zero(cx, rg_sub(cx, rg_mul(cx, gap, slope), rg_mul(cx, row, own[j]))))
            return true;
    }
    return false;
}

static void put_accelerations(const rg_equations *equations, rg_pair *pairs, size_t count)
{
    rg_context *cx = equations->system->cx;
    bool needs_inverse = false;
    for (rg_pair *pair = pairs; pair < pairs + count; pair++) {
        if (is_an_equation(equations, rg_sub(cx, pair->yours, pair->truth)))
            pair->truth = pair->yours;
        else
            needs_inverse = needs_inverse || rg_has_role(cx, pair->yours, RG_ACCELERATION) ||
                            rg_has_role(cx, pair->truth, RG_ACCELERATION);
    }
    if (needs_inverse)
        change_pairs(cx, rg_solution_of(equations), pairs, count);
}

/* Holonomic constraints ---------------------------------------------------------------------- */

static bool is_in_a_fact(const rg_context *cx, rg_atom symbol)
{
    for (size_t k = 0; k < rg_facts_mark(cx); k++) {
        rg_condition fact;
        rg_fact_at(cx, k, &fact);
        if (rg_has_symbol(cx, fact.value, symbol))
            return true;
    }
    return false;
}

/* Both roots of a quadratic at once: a side of a new symbol stands for the sign. */
static rg_expr root_of(const rg_system *system, const rg_expr *c, slong degree, rg_atom x)
{
    rg_context *cx = system->cx;
    if (degree == 1)
        return rg_neg(cx, rg_div(cx, c[0], c[1]));
    rg_expr middle = rg_div(cx, c[1], rg_mul(cx, c[2], rg_integer(cx, -2)));
    rg_expr square =
        rg_simplify(cx, rg_sub(cx, rg_mul(cx, middle, middle), rg_div(cx, c[0], c[2])));
    rg_buffer name = {0};
    rg_put_format(&name, "branch_of_%s", rg_symbol_name(cx, x));
    rg_expr branch =
        rg_from_atom(cx, rg_model_own_symbol(system->model, rg_buffer_text(&name), RG_PARAMETER));
    rg_buffer_clear(&name);
    if (!rg_suppose(cx, square, RG_POSITIVE))
        return rg_give_up(cx);
    return rg_add(cx, middle, rg_mul(cx, rg_side(cx, branch), rg_sqrt(cx, square)));
}

/* Solves f = 0 for a symbol that nothing else restricts, and whose leading coefficient is never 0,
 * so that no part of the surface is lost. The change is empty if there is none. */
static rg_point solved(const rg_system *system, rg_expr f)
{
    rg_context *cx = system->cx;
    rg_atoms symbols = rg_symbols_of(cx, f);
    for (slong wanted = 1; wanted <= 2; wanted++) {
        for (size_t k = symbols.length; k-- > 0;) {
            const rg_atom *x = &symbols.items[k];
            if (rg_symbol_role(cx, *x) != RG_COORDINATE || rg_degree_in(cx, f, x, 1) != wanted ||
                is_in_a_fact(cx, *x))
                continue;
            slong degree;
            const rg_expr *c = rg_coefficients(cx, f, *x, &degree);
            if (rg_has_role(cx, c[degree], RG_COORDINATE) && (rg_signs_of(cx, c[degree]) & RG_ZERO))
                continue;
            return rg_change_of(cx, x, (rg_expr[]){root_of(system, c, degree, *x)}, 1);
        }
    }
    return (rg_point){0};
}

static bool put_positions(const rg_system *system, rg_pair *pairs, size_t count)
{
    rg_context *cx = system->cx;
    rg_expr *f = rg_vector_new(cx, system->m);
    for (size_t k = 0; k < system->m; k++)
        f[k] = system->holonomic[k] ? system->holonomic[k] : f[k];
    bool all = true;
    for (size_t k = 0; k < system->m; k++) {
        rg_point change = solved(system, rg_numerator(cx, f[k]));
        all = all && (change.symbols.length || !system->holonomic[k]);
        change_pairs(cx, change, pairs, count);
        f = rg_change_each(cx, change, f, system->m);
    }
    return all;
}

bool rg_put_on_motion(rg_context *cx, const rg_model *model, rg_pair *pairs, size_t count)
{
    rg_system system;
    rg_equations equations;
    size_t assumed = rg_facts_mark(cx);
    if (!rg_system_of(&system, cx, model, NULL))
        return false;
    rg_voronets(&equations, &system);
    if (rg_failed(cx))
        return false;
    if (!rg_verify_equations(&equations))
        rg_give_up(cx);
    change_pairs(cx, rg_constrained_motion(equations.frame), pairs, count);
    put_accelerations(&equations, pairs, count);
    rg_facts_restore(cx, assumed);
    return put_positions(&system, pairs, count);
}
