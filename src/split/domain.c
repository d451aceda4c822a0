#include "split/domain.h"

#include "expr/collect.h"
#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/rewrite.h"
#include "split/switches.h"

void rg_ray_conditions_clear(rg_ray_conditions *conditions)
{
    for (size_t k = 0; k < conditions->length; k++)
        rg_release(conditions->items[k].value);
    rg_free(conditions->items);
    *conditions = (rg_ray_conditions){0};
}

void rg_require_nonzero(rg_context *cx, rg_expr e)
{
    rg_product factors = rg_factorize(cx, e);
    for (const rg_power *f = factors.items; f < factors.items + factors.length; f++) {
        const rg_atom_info *power = rg_as_kernel(cx, f->base, RG_POWER);
        power = power ? power : rg_as_kernel(cx, f->base, RG_ABS);
        if (power)
            rg_require_nonzero(cx, power->arguments[0]);
        else
            rg_require(cx, f->base, RG_NONZERO);
    }
}

/* Drops the positive factor s. */
static rg_expr without_scale(const rg_ray *ray, rg_expr e)
{
    rg_context *cx = ray->cx;
    rg_product factors = rg_factor_terms(cx, e);
    for (const rg_power *f = factors.items; f < factors.items + factors.length; f++)
        if (rg_moves(ray, f->base) && rg_signs_of(cx, f->base) == RG_POSITIVE &&
            rg_term_count(f->base) == 1)
            e = rg_mul(cx, e, rg_pow_si(cx, f->base, -f->exponent));
    return e;
}

static bool holds_from_rest(const void *data, rg_expr value, rg_signs signs)
{
    const rg_ray *ray = data;
    rg_attempt attempt = rg_try(ray->cx);
    rg_expr e =
        without_scale(ray, rg_along_ray(ray, rg_open_switches(ray->cx, value, 1U << RG_VELOCITY)));
    rg_binomial g;
    bool holds = !rg_moves(ray, e) || (signs != RG_NONZERO && rg_as_binomial(ray, &g, e) &&
                                       !(rg_signs_of(ray->cx, g.b) & ~(signs | RG_ZERO)));
    return rg_succeeded(ray->cx, attempt) && holds;
}

void rg_assume_along_ray(const rg_ray *ray)
{
    rg_wake_facts(ray->cx, holds_from_rest, ray);
}

/* A binomial in s is monotone, so its two ends decide. */
static void require_on_ray(const rg_ray *ray, rg_ray_conditions *conditions, rg_expr e,
                           rg_signs signs)
{
    rg_context *cx = ray->cx;
    if (!(rg_signs_of(cx, e) & ~signs))
        return;
    e = without_scale(ray, rg_along_ray(ray, e));
    rg_binomial g;
    if (!rg_moves(ray, e)) {
        if (signs == RG_NONZERO || (signs == RG_POSITIVE && rg_signs_of(cx, e) == RG_NONNEGATIVE))
            rg_require_nonzero(cx, e);
        else
            rg_require(cx, e, signs);
    } else if (!rg_as_binomial(ray, &g, e)) {
        for (size_t k = 0; k < conditions->length; k++)
            if (rg_equal(conditions->items[k].value, e) && !(conditions->items[k].signs & ~signs))
                return;
        RG_PUSH(*conditions, (rg_condition){rg_keep(e), signs});
    } else if (signs == RG_NONZERO) {
        rg_require(cx, rg_mul(cx, g.b, rg_add(cx, g.a, g.b)), RG_POSITIVE);
    } else {
        rg_require(cx, g.b, signs | RG_ZERO);
        rg_require(cx, rg_add(cx, g.a, g.b), signs);
    }
}

static void require_kernel(const rg_ray *ray, rg_ray_conditions *conditions,
                           const rg_atom_info *kernel)
{
    rg_context *cx = ray->cx;
    const rg_expr *x = kernel->arguments;
    rg_bounds bounds =
        rg_domain_bounds(cx, rg_function_of(kernel->kind)->domain, x[kernel->count - 1]);
    if (kernel->kind == RG_RECIPROCAL)
        bounds = (rg_bounds){{x[0]}, 1, RG_NONZERO};
    else if (kernel->kind == RG_POWER)
        bounds = (rg_bounds){{x[0]}, 1, RG_NONNEGATIVE};
    else if (kernel->kind == RG_TAN)
        bounds = (rg_bounds){{rg_of(cx, RG_COS, x[0])}, 1, RG_NONZERO};
    else if (kernel->kind == RG_ATAN2 && (kernel->roles & (1U << RG_VELOCITY)) &&
             rg_signs_of(cx, x[1]) != RG_POSITIVE)
        /* The negative x axis is a jump. */
        bounds = (rg_bounds){{rg_add(cx, rg_sqrt(cx, rg_dot(cx, x, x, 2)), x[1])}, 1, RG_NONZERO};
    for (size_t k = 0; k < bounds.count; k++)
        require_on_ray(ray, conditions, bounds.margins[k], bounds.signs);
}

bool rg_require_ray(const rg_ray *ray, rg_ray_conditions *conditions, rg_expr e)
{
    rg_context *cx = ray->cx;
    rg_attempt attempt = rg_try(cx);
    rg_atoms atoms = rg_has_kernels(cx, e) ? rg_atoms_within(cx, e) : (rg_atoms){0};
    for (size_t k = 0; k < atoms.length; k++) {
        rg_scope scope = rg_enter(cx);
        if (rg_info(cx, atoms.items[k])->count)
            require_kernel(ray, conditions, rg_info(cx, atoms.items[k]));
        rg_leave(cx, scope, NULL);
    }
    return rg_succeeded(cx, attempt);
}

/* A side is harmless where it multiplies its own argument, as in |v|. */
static bool may_be_on_switch(void *cx, rg_atom atom)
{
    const rg_atom_info *info = rg_info(cx, atom);
    return info->kind == RG_SIDE && !(info->roles & (1U << RG_AUXILIARY));
}

static void require_off_jump(void *cx, rg_atom side, rg_expr jump)
{
    rg_expr argument = rg_info(cx, side)->arguments[0];
    if (!rg_quotient(cx, rg_numerator(cx, jump), argument) && (rg_signs_of(cx, argument) & RG_ZERO))
        rg_require_nonzero(cx, argument);
}

/* A side has the degree 1, so half the jump across it is the derivative by it. */
void rg_require_off_jumps(rg_context *cx, rg_expr e)
{
    if (rg_kinds_of(cx, e) & RG_BIT(RG_SIDE))
        rg_formal_partials(cx, e, (rg_partials){may_be_on_switch, require_off_jump, cx});
}

void rg_require_off_signs(rg_context *cx, rg_expr e)
{
    rg_atoms atoms = rg_kinds_of(cx, e) & RG_BIT(RG_SGN) ? rg_atoms_within(cx, e) : (rg_atoms){0};
    for (size_t k = 0; k < atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, atoms.items[k]);
        rg_atom side;
        if (info->kind != RG_SGN || !(info->roles & (1U << RG_VELOCITY)))
            continue;
        rg_expr x = rg_open_switches(cx, info->arguments[0], 1U << RG_VELOCITY);
        if (!rg_is_zero(x) && !rg_vanishes_on_a_side(cx, x, &side))
            rg_require_nonzero(cx, x);
    }
}

void rg_require_regular(rg_context *cx, rg_expr e)
{
    if (!rg_has_kernels(cx, e))
        return;
    rg_scope scope = rg_enter(cx);
    rg_atoms atoms = rg_atoms_within(cx, e);
    for (size_t k = 0; k < atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, atoms.items[k]);
        bool singular =
            info->kind == RG_RECIPROCAL || info->kind == RG_LOG ||
            (info->kind == RG_POWER && (rg_signs_of(cx, info->arguments[1]) & RG_NEGATIVE));
        if (singular && !(info->roles & (1U << RG_AUXILIARY)) &&
            (rg_signs_of(cx, info->arguments[0]) & RG_ZERO))
            rg_require_nonzero(cx, info->arguments[0]);
        for (size_t j = 0; j < info->count; j++)
            rg_require_off_jumps(cx, info->arguments[j]);
    }
    rg_require_off_jumps(cx, e);
    rg_leave(cx, scope, NULL);
}

rg_bounds rg_bounds_of(rg_context *cx, const rg_atom_info *kernel)
{
    if (kernel->kind == RG_POWER)
        return (rg_bounds){{kernel->arguments[0]}, 1, RG_NONNEGATIVE};
    if (!kernel->count)
        return (rg_bounds){0};
    return rg_domain_bounds(cx, rg_function_of(kernel->kind)->domain,
                            kernel->arguments[kernel->count - 1]);
}

void rg_list_margins(rg_context *cx, rg_list *margins, rg_expr e)
{
    rg_atoms atoms = rg_atoms_within(cx, e);
    for (size_t k = 0; k < atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, atoms.items[k]);
        rg_bounds bounds =
            info->roles & (1U << RG_AUXILIARY) ? (rg_bounds){0} : rg_bounds_of(cx, info);
        for (size_t j = 0; j < bounds.count; j++)
            if (rg_signs_of(cx, bounds.margins[j]) & RG_NEGATIVE)
                rg_list_push(margins, bounds.margins[j]);
    }
}

void rg_require_real(rg_context *cx, rg_expr e)
{
    rg_list margins = {0};
    rg_list_margins(cx, &margins, e);
    for (size_t k = 0; k < margins.length; k++)
        rg_require(cx, margins.items[k], RG_NONNEGATIVE);
    rg_list_clear(&margins);
}

static bool follows_from_others(rg_context *cx, const rg_condition *all, size_t count, size_t k)
{
    size_t mark = rg_facts_mark(cx);
    for (size_t j = 0; j < count; j++)
        if (j != k && all[j].signs)
            rg_suppose(cx, all[j].value, all[j].signs);
    bool follows = !(rg_signs_of(cx, all[k].value) & ~all[k].signs);
    rg_facts_restore(cx, mark);
    for (size_t j = 0; j < count; j++)
        follows = follows || (j != k && all[j].signs && !(all[j].signs & ~all[k].signs) &&
                              rg_equal(all[j].value, all[k].value));
    return follows;
}

const rg_condition *rg_take_conditions(rg_context *cx, size_t mark, size_t *count)
{
    enum { MOST_COMPARED = 12 };
    rg_condition *all = rg_scratch(cx, rg_facts_mark(cx) - mark, sizeof *all);
    size_t found = 0;
    for (size_t k = mark; k < rg_facts_mark(cx); k++) {
        if (rg_fact_at(cx, k, &all[found])) {
            all[found].value = rg_add_all(cx, &all[found].value, 1);
            found++;
        }
    }
    rg_facts_restore(cx, mark);
    for (size_t k = found; found > 1 && found <= MOST_COMPARED && k-- > 0;)
        if (follows_from_others(cx, all, found, k))
            all[k].signs = 0;
    *count = 0;
    for (size_t k = 0; k < found; k++) {
        /* u^2 + v^2 > 0 only says that it is not 0. */
        if (all[k].signs && (rg_signs_of(cx, all[k].value) & ~all[k].signs) == RG_ZERO)
            all[k].signs = RG_NONZERO;
        if (all[k].signs)
            all[(*count)++] = all[k];
    }
    return all;
}
