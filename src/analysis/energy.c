#include "analysis/energy.h"

#include "analysis/chain.h"
#include "analysis/classes.h"
#include "analysis/dissipativity.h"
#include "analysis/local.h"
#include "analysis/nonnegative.h"
#include "analysis/quadratic.h"
#include "analysis/zeros.h"
#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/polynomial.h"
#include "expr/rewrite.h"
#include "expr/zero.h"

/* E = T2 + W changes at the rate `power`. W takes in the potential part of F(q,0). */
typedef struct {
    const rg_equilibrium *e;
    rg_context *cx;
    rg_point position;
    rg_expr E, W, power;
} balance;

static rg_expr potential_in_force(const rg_equilibrium *e)
{
    const rg_system *system = &e->system;
    rg_context *cx = system->cx;
    size_t facts = rg_facts_mark(cx);
    rg_positional_split split = rg_split_positional(
        cx, system->model,
        rg_force_at_rest(cx, &(rg_force){system->v, system->F, NULL, system->n}));
    rg_facts_restore(cx, facts);
    return split.U && split.proved && rg_is_continuous_at(cx, split.U, &e->point) ? split.U
                                                                                  : rg_zero();
}

/* Any W would do, since the power is found as the rate of E: dE/dt = v . (E(L) - F) + power. */
static balance balance_of(const rg_equilibrium *e)
{
    const rg_system *system = &e->system;
    rg_context *cx = system->cx;
    size_t n = system->n;
    balance b = {e,
                 cx,
                 rg_change_of(cx, system->q,
                              rg_change_each(cx, e->point, rg_vector_of(cx, system->q, n), n), n),
                 NULL,
                 NULL,
                 NULL};
    b.W = rg_sub(cx, potential_in_force(e), rg_part_of_degree(cx, system->L, system->v, n, 0));
    b.W = rg_part_of_degree(cx, b.W, &system->t, 1, 0);
    b.W = rg_simplify(cx, rg_sub(cx, b.W, rg_change(cx, b.position, b.W)));
    b.E = rg_add(cx, rg_part_of_degree(cx, system->L, system->v, n, 2), b.W);
    const rg_expr *residuals = rg_sub_each(cx, e->equations.lefts, e->equations.rights, n);
    b.power = rg_simplify(cx, rg_sub(cx, rg_along(cx, rg_time_flow(system), b.E),
                                     rg_dot(cx, residuals, rg_vector_of(cx, system->v, n), n)));
    return b;
}

static void say_balance(rg_finding *finding, const balance *b)
{
    rg_say(finding, "the energy `@` changes at the rate `@`", (rg_expr[]){b->E, b->power});
}

/* The minimum -------------------------------------------------------------------------------- */

static rg_expr halve_cosine(rg_context *cx, rg_rewriter *rewriter, rg_atom atom, const void *data)
{
    (void)rewriter;
    (void)data;
    const rg_atom_info *info = rg_info(cx, atom);
    if (info->kind != RG_COS || !rg_has_role(cx, info->self, RG_COORDINATE))
        return info->self;
    rg_expr sine = rg_of(cx, RG_SIN, rg_mul(cx, info->arguments[0], rg_fraction(cx, 1, 2)));
    return rg_sub(cx, rg_integer(cx, 1), rg_mul(cx, rg_add(cx, sine, sine), sine));
}

/* e without the factors that keep one sign near the point, and so with the same sign there. */
static rg_expr local_core(rg_context *cx, rg_expr e, const rg_point *point)
{
    rg_product factors = rg_factorize(cx, e);
    rg_expr core = factors.unit;
    for (const rg_power *f = factors.items; f < factors.items + factors.length; f++) {
        rg_signs signs = rg_signs_at(cx, f->base, point);
        core = rg_mul(
            cx, core,
            rg_pow_si(cx,
                      rg_is_strict(signs) ? rg_integer(cx, signs == RG_POSITIVE ? 1 : -1) : f->base,
                      f->exponent));
    }
    return core;
}

/* Whether e is not negative near the point. Appends what vanishes where e does. */
static bool is_locally_nonnegative(rg_finding *finding, rg_list *zeros, const balance *b, rg_expr e,
                                   const rg_list *pieces, rg_atoms variables, const char *lead)
{
    rg_context *cx = b->cx;
    rg_parts parts = {0};
    bool proved = rg_prove_sum_nonnegative(cx, &parts, e, pieces, variables);
    rg_expr core = proved ? e : local_core(cx, e, &b->e->point);
    proved = proved || rg_prove_nonnegative(cx, &parts, core, variables);
    if (proved) {
        rg_buffer sentence = {0};
        rg_put_format(&sentence, "%s %s", lead,
                      core == e ? "is the sum of:" : "has nearby the sign of the sum of:");
        rg_say(finding, rg_buffer_text(&sentence), NULL);
        rg_buffer_clear(&sentence);
        rg_say_parts(finding, &parts);
    }
    for (size_t k = 0; k < parts.length; k++)
        rg_add_zeros(cx, zeros, parts.items[k].value, &b->e->point);
    rg_free(parts.items);
    return proved;
}

static bool has_definite_hessian(const balance *b)
{
    rg_context *cx = b->cx;
    const rg_system *system = &b->e->system;
    size_t n = system->n;
    rg_expr *slopes = rg_gradient_of(cx, b->W, system->q, n);
    for (size_t k = 0; k < n; k++) {
        slopes[k] = rg_smooth_part(cx, slopes[k], &b->position);
        if (!slopes[k] || rg_signs_at(cx, slopes[k], &b->position) != RG_ZERO)
            return false;
    }
    return rg_is_definite(
        cx,
        (rg_matrix){n, n,
                    rg_change_each(cx, b->position,
                                   rg_jacobian(cx, slopes, n, system->q, n).entries, n * n)},
        system->v);
}

static bool has_strict_minimum(rg_finding *finding, const balance *b)
{
    rg_context *cx = b->cx;
    if (!rg_is_definite(cx, b->e->M, b->e->system.v)) {
        rg_say(finding, "the mass matrix is not shown to be positive definite", NULL);
        return false;
    }
    if (has_definite_hessian(b)) {
        rg_say(finding,
               "it has a strict minimum at the point: the mass matrix and the Hessian of its "
               "potential part are positive definite",
               NULL);
        return true;
    }
    rg_list zeros = {0};
    size_t steps = finding->steps.length;
    bool strict = is_locally_nonnegative(
        finding, &zeros, b, rg_rewrite(cx, b->W, halve_cosine, NULL), &(rg_list){0},
        b->position.symbols, "the mass matrix is positive definite, and the potential part");
    if (strict)
        rg_say_each(finding, "all are 0 only where ", "`@ = 0`", zeros.items, zeros.length, "");
    strict = strict && rg_prove_isolated(finding, cx, &zeros, &b->position);
    if (!strict)
        rg_unsay(finding, steps);
    rg_say(finding,
           strict ? "so the energy has a strict minimum at the point"
                  : "it is not shown to have a strict minimum at the point",
           NULL);
    rg_list_clear(&zeros);
    return strict;
}

/* LaSalle ------------------------------------------------------------------------------------ */

static rg_atoms velocities_of(const balance *b)
{
    return rg_all_zero(b->cx, b->e->system.v, b->e->system.n).symbols;
}

/* The terms as they were written, and what they leave of the loss. */
static bool loses_energy(rg_finding *finding, rg_list *zeros, const balance *b)
{
    rg_context *cx = b->cx;
    rg_list written = {0};
    rg_list pieces = {0};
    rg_written_losses(cx, &written, b->e->system.model);
    rg_expr loss = rg_neg(cx, b->power);
    rg_expr rest = loss;
    for (size_t k = 0; k < written.length; k++) {
        rg_expr piece = rg_change(cx, b->e->parameters, written.items[k]);
        rg_list_push(&pieces, piece);
        rest = rg_sub(cx, rest, piece);
    }
    rg_list_push(&pieces, rest);
    bool loses = is_locally_nonnegative(finding, zeros, b, loss, &pieces, velocities_of(b),
                                        "the loss of energy");
    rg_list_clear(&written);
    rg_list_clear(&pieces);
    return loses;
}

/* The inverse of the mass matrix requires facts, which hold near the point but not everywhere. */
static rg_flow field_of(const balance *b)
{
    size_t facts = rg_facts_mark(b->cx);
    rg_flow field = rg_vector_field(b->e);
    rg_facts_restore(b->cx, facts);
    return field;
}

bool rg_prove_by_energy(rg_finding *finding, const rg_equilibrium *e)
{
    balance b = balance_of(e);
    say_balance(finding, &b);
    if (!has_strict_minimum(finding, &b))
        return false;
    rg_list zeros = {0};
    rg_point solved;
    bool proved = false;
    if (rg_is_zero(b.power) || !loses_energy(finding, &zeros, &b) || !zeros.length) {
        rg_say(finding, "but it is not shown to fall", NULL);
    } else {
        rg_say_each(finding, "on a motion that loses no energy, ", "`@ = 0`", zeros.items,
                    zeros.length, "");
        proved = rg_follow_chain(finding, &solved, e, field_of(&b), &zeros);
        rg_say(finding,
               proved ? "so near the point only rest there loses no energy, and by LaSalle's "
                        "principle every motion that starts nearby tends to it"
                      : "within the bounds on the work, these were not shown to vanish together "
                        "only at the point",
               NULL);
    }
    rg_list_clear(&zeros);
    return proved;
}

/* Refutation --------------------------------------------------------------------------------- */

static bool vanishes_on(rg_context *cx, rg_point set, rg_expr e)
{
    return rg_is_hidden_zero(cx, rg_change(cx, set, e));
}

/* Its Hessian is not 0, so it is not constant on any neighbourhood. */
static bool energy_varies_on(const balance *b, rg_point set)
{
    rg_context *cx = b->cx;
    const rg_system *system = &b->e->system;
    rg_expr kinetic = rg_change(cx, set, rg_sub(cx, b->E, b->W));
    for (size_t k = 0; k < set.symbols.length; k++)
        if (rg_symbol_role(cx, set.symbols.items[k]) == RG_COORDINATE &&
            rg_has_role(cx, set.values[k], RG_VELOCITY))
            return false;
    return rg_shown_nonzero(
        cx, rg_change(cx, b->position, rg_part_of_degree(cx, kinetic, system->v, system->n, 2)));
}

/* The set gives some variables as linear functions of the others. */
static bool refutes_on(rg_finding *finding, const balance *b, rg_flow field, rg_point set)
{
    rg_context *cx = b->cx;
    bool invariant = set.symbols.length < field.count;
    for (size_t k = 0; k < set.symbols.length && invariant; k++) {
        rg_expr gap = rg_sub(cx, rg_from_atom(cx, set.symbols.items[k]), set.values[k]);
        invariant =
            vanishes_on(cx, b->e->point, gap) && vanishes_on(cx, set, rg_along(cx, field, gap));
    }
    bool still = invariant;
    for (size_t k = 0; k < field.count && still; k++)
        still = vanishes_on(cx, set, field.rates[k]);
    if (still) {
        rg_say_point(finding, cx, "every state with ", set,
                     " is an equilibrium, and some are as near as one likes");
        return true;
    }
    if (!invariant || !vanishes_on(cx, set, b->power) || !energy_varies_on(b, set))
        return false;
    say_balance(finding, b);
    if (set.symbols.length)
        rg_say_point(finding, cx, "the set ", set,
                     " is invariant, passes through the point, and loses no energy");
    rg_say(finding,
           "so a motion that starts there with another energy than the point's, however near, does "
           "not tend to it",
           NULL);
    return true;
}

/* Some coordinates stay at rest, and the others move. */
static bool refutes_on_axes(rg_finding *finding, const balance *b, rg_flow field)
{
    const rg_system *system = &b->e->system;
    rg_context *cx = b->cx;
    for (uint64_t resting = 0;
         system->n <= RG_MINOR_ROWS && resting + 1 < RG_BIT(system->n) && !rg_failed(cx);
         resting++) {
        rg_point set = {0};
        for (size_t k = 0; k < system->n; k++) {
            rg_atom pair[] = {system->q[k], system->v[k]};
            if (resting & RG_BIT(k))
                set = rg_join_changes(
                    cx, set,
                    rg_change_of(cx, pair,
                                 rg_change_each(cx, b->e->point, rg_vector_of(cx, pair, 2), 2), 2));
        }
        if (refutes_on(finding, b, field, set))
            return true;
    }
    return false;
}

static bool never_loses_energy(rg_finding *finding, const balance *b)
{
    rg_list zeros = {0};
    size_t steps = finding->steps.length;
    say_balance(finding, b);
    bool gains = has_strict_minimum(finding, b) &&
                 is_locally_nonnegative(finding, &zeros, b, b->power, &(rg_list){0},
                                        velocities_of(b), "its rate");
    if (gains)
        rg_say(finding, "so nearby the energy never falls, and no motion tends to the point", NULL);
    else
        rg_unsay(finding, steps);
    rg_list_clear(&zeros);
    return gains;
}

bool rg_refute_by_energy(rg_finding *finding, const rg_equilibrium *e)
{
    balance b = balance_of(e);
    if (!rg_is_zero(b.power) && never_loses_energy(finding, &b))
        return true;
    rg_flow field = field_of(&b);
    rg_finding unsaid = rg_new_finding();
    rg_list zeros = {0};
    rg_point set = {0};
    bool isolated =
        loses_energy(&unsaid, &zeros, &b) && rg_follow_chain(&unsaid, &set, e, field, &zeros);
    rg_list_clear(&zeros);
    rg_finding_clear(&unsaid);
    return !isolated && !rg_failed(b.cx) &&
           (refutes_on(finding, &b, field, set) || refutes_on_axes(finding, &b, field));
}
