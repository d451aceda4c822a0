#include "check/motion.h"

#include "expr/kernel.h"
#include "expr/zero.h"
#include "motion/balance.h"
#include "motion/surface.h"
#include "print/entry.h"
#include "split/domain.h"

static void change_pairs(rg_context *cx, rg_point change, rg_pair *pairs, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        pairs[k].yours = rg_change(cx, change, pairs[k].yours);
        pairs[k].truth = rg_change(cx, change, pairs[k].truth);
    }
}

static void put_multipliers(const rg_frame *frame, rg_pair *pairs, size_t count)
{
    const rg_system *system = frame->system;
    if (system->m && system->model->claim_symbols.length)
        change_pairs(
            system->cx,
            rg_change_of(system->cx, system->multipliers, rg_multipliers_in(frame), system->m),
            pairs, count);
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

/* What is assumed of a dependent velocity restricts the independent ones. */
static void carry_assumptions(const rg_frame *frame)
{
    rg_context *cx = frame->system->cx;
    for (size_t k = 0, count = rg_facts_mark(cx); k < count; k++) {
        rg_condition fact;
        rg_fact_at(cx, k, &fact);
        if (!rg_has_role(cx, fact.value, RG_VELOCITY))
            continue;
        rg_expr value = rg_change(cx, frame->constrained, fact.value);
        if (!rg_equal(value, fact.value) && !rg_suppose(cx, value, fact.signs))
            rg_log_error(rg_log_of(cx), (rg_span){0},
                         "the constraints contradict the assumption %s",
                         rg_cite_condition(cx, fact.value, fact.signs));
    }
}

/* The equations prove nothing if one of their conditions fails on the whole surface. */
static bool put_positions(const rg_system *system, rg_pair *pairs, size_t count,
                          const rg_condition *conditions, size_t condition_count)
{
    rg_context *cx = system->cx;
    rg_expr *values = rg_vector_new(cx, condition_count + 2 * count);
    rg_expr *sides = values + condition_count;
    for (size_t k = 0; k < condition_count; k++)
        values[k] = conditions[k].value;
    for (size_t k = 0; k < count; k++) {
        sides[2 * k] = pairs[k].yours;
        sides[2 * k + 1] = pairs[k].truth;
    }
    bool all = rg_put_on_surface(system, system->m, 2, values, condition_count + 2 * count);
    for (size_t k = 0; k < condition_count; k++)
        if (!(conditions[k].signs & RG_ZERO) && rg_is_hidden_zero(cx, values[k]))
            rg_log_error(rg_log_of(cx), (rg_span){0},
                         "the equations of motion need %s, which fails on the constraints",
                         rg_cite_condition(cx, conditions[k].value, conditions[k].signs));
    for (size_t k = 0; k < count; k++) {
        pairs[k].yours = sides[2 * k];
        pairs[k].truth = sides[2 * k + 1];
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
    put_multipliers(equations.frame, pairs, count);
    change_pairs(cx, rg_constrained_motion(equations.frame), pairs, count);
    put_accelerations(&equations, pairs, count);
    size_t condition_count;
    const rg_condition *conditions = rg_take_conditions(cx, assumed, &condition_count);
    carry_assumptions(equations.frame);
    return put_positions(&system, pairs, count, conditions, condition_count);
}
