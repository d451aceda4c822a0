#include "split/split.h"

#include "expr/polynomial.h"
#include "expr/zero.h"

rg_expr rg_power_of_force(rg_context *cx, const rg_force *force, const rg_expr *components)
{
    rg_expr *v = rg_scratch(cx, force->n, sizeof(rg_expr));
    for (size_t k = 0; k < force->n; k++)
        v[k] = rg_from_atom(cx, force->velocities[k]);
    return rg_dot(cx, components, v, force->n);
}

rg_split rg_split_from(rg_context *cx, const rg_force *force, rg_expr R)
{
    rg_split split = {R, rg_scratch(cx, force->n, sizeof(rg_expr)),
                      rg_scratch(cx, force->n, sizeof(rg_expr))};
    rg_gradient(cx, split.dR, R, force->velocities, force->n);
    for (size_t k = 0; k < force->n; k++)
        split.G[k] = rg_sub(cx, force->components[k], split.dR[k]);
    return split;
}

static bool vanishes_at_rest(rg_context *cx, rg_expr R)
{
    rg_term term;
    RG_EACH_TERM (cx, term, R) {
        size_t k = 0;
        while (k < term.count && !(rg_info(cx, term.factors[k].atom)->roles & (1U << RG_VELOCITY)))
            k++;
        if (k == term.count)
            return false;
    }
    return true;
}

bool rg_split_holds(rg_context *cx, const rg_force *force, const rg_split *split)
{
    rg_scope scope = rg_enter(cx);
    bool holds = rg_proves_zero(cx, rg_power_of_force(cx, force, split->G)) &&
                 vanishes_at_rest(cx, split->R);
    rg_leave(cx, scope, NULL);
    return holds;
}

static void refuse_kernels(rg_context *cx, const rg_force *force)
{
    for (size_t k = 0; k < force->n; k++) {
        rg_atoms atoms = rg_atoms_of(cx, force->components[k]);
        for (size_t j = 0; j < atoms.length; j++) {
            const rg_atom_info *info = rg_info(cx, atoms.items[j]);
            if (info->kind != RG_SYMBOL && (info->roles & (1U << RG_VELOCITY)))
                rg_log_error(rg_log_of(cx), force->spans[k],
                             "the force is not a polynomial in the velocities");
        }
    }
}

rg_split rg_split_force(rg_context *cx, const rg_force *force)
{
    refuse_kernels(cx, force);
    rg_scope scope = rg_enter(cx);
    rg_expr R =
        rg_divide_by_degree(cx, rg_power_of_force(cx, force, force->components), RG_VELOCITY, 0);
    rg_split split = rg_split_from(cx, force, rg_leave(cx, scope, R));
    if (!rg_split_holds(cx, force, &split))
        rg_log_report(rg_log_of(cx), RAYGYRO_FAILED, (rg_span){0},
                      "internal check failed: the split could not be verified");
    return split;
}

const rg_expr *rg_skew_matrix(rg_context *cx, const rg_force *force, const rg_split *split)
{
    size_t n = force->n;
    if (!rg_log_within(rg_log_of(cx), RG_LIMIT_ENTRIES, (double)n * (double)n, (rg_span){0}))
        return NULL;
    rg_expr *S = rg_scratch(cx, n * n, sizeof(rg_expr));
    for (size_t i = 0; i < n; i++)
        rg_gradient(cx, S + i * n, force->components[i], force->velocities, n);
    for (size_t i = 0; i < n; i++) {
        for (size_t j = 0; j <= i; j++) {
            S[i * n + j] =
                rg_divide_by_degree(cx, rg_sub(cx, S[i * n + j], S[j * n + i]), RG_VELOCITY, 2);
            S[j * n + i] = rg_neg(cx, S[i * n + j]);
        }
    }
    for (size_t i = 0; i < n; i++)
        if (!rg_proves_zero(cx, rg_sub(cx, rg_power_of_force(cx, force, S + i * n), split->G[i])))
            rg_log_report(rg_log_of(cx), RAYGYRO_FAILED, (rg_span){0},
                          "internal check failed: G is not S v");
    return S;
}
