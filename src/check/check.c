#include "check/analysis.h"
#include "check/compare.h"
#include "check/motion.h"
#include "expr/collect.h"
#include "expr/factor.h"
#include "expr/kernel.h"
#include "expr/limit.h"
#include "expr/rewrite.h"
#include "expr/zero.h"
#include "integrate/antiderivative.h"
#include "print/entry.h"
#include "split/domain.h"

bool rg_claim_needs_split(const rg_claim *claim)
{
    rg_claim_kind kind = claim->kind;
    return kind == RG_CLAIM_R || kind == RG_CLAIM_D || kind == RG_CLAIM_GRADIENT ||
           kind == RG_CLAIM_G || kind == RG_CLAIM_RAYLEIGH;
}

void rg_checker_start(rg_checker *checker, rg_context *cx, const rg_model *model, rg_force force)
{
    *checker =
        (rg_checker){cx, model, force, .ray = {.cx = cx, .s = rg_positive_variable(cx, "s")}};
    bool needs_split = false;
    for (size_t k = 0; k < model->claims.length; k++)
        needs_split = needs_split || rg_claim_needs_split(&model->claims.items[k]);
    size_t facts = rg_facts_mark(cx);
    if (needs_split)
        checker->split = rg_split_force_with(
            cx, &force, (rg_split_options){.skip_samples = true, .long_forms = true});
    /* What the split required must not narrow a claim that does not depend on it. */
    checker->required = rg_take_conditions(cx, facts, &checker->required_count);
}

/* e less its value at rest, or failing that less its terms that are free of velocities. */
static rg_expr from_rest(const rg_checker *c, rg_expr e, bool *exactly)
{
    rg_context *cx = c->cx;
    rg_groups groups = rg_collect(cx, e, rg_choose_moving, NULL);
    for (size_t k = 0; k < groups.length; k++)
        if (!groups.items[k].count)
            e = rg_sub(cx, e, groups.items[k].coefficient);
    *exactly = true;
    if (!rg_has_velocity_kernel(cx, e))
        return e;
    rg_attempt attempt = rg_try(cx);
    rg_expr moved = rg_along_ray(&c->ray, rg_open_switches(cx, e, 1U << RG_VELOCITY));
    rg_limit_value rest = rg_limit_at_zero(cx, moved, c->ray.s);
    *exactly = rg_succeeded(cx, attempt) && rest.kind != RG_NO_LIMIT_FOUND &&
               rg_facts_mark(cx) == attempt.facts;
    rg_facts_restore(cx, attempt.facts);
    if (!*exactly || rest.kind != RG_FINITE)
        return e;
    /* A limit that depends on the direction is no function of q; one direction is taken off. */
    rg_atoms velocities = rg_symbols_of(cx, rest.value);
    for (size_t k = 0; k < velocities.length; k++) {
        attempt = rg_try(cx);
        rg_expr along = rg_choose_moving(cx, velocities.items[k], NULL)
                            ? rg_substitute(cx, rest.value, velocities.items[k],
                                            rg_fraction(cx, 7 + 2 * (slong)k, 7))
                            : rest.value;
        *exactly = rg_succeeded(cx, attempt) && *exactly;
        rest.value = *exactly ? along : rg_zero();
    }
    return rg_sub(cx, e, rest.value);
}

static bool restricts_velocities(const rg_context *cx, size_t assumed)
{
    rg_condition fact;
    for (size_t k = 0; k < assumed; k++) {
        rg_fact_at(cx, k, &fact);
        if (fact.signs != RG_NONZERO && rg_has_role(cx, fact.value, RG_VELOCITY))
            return true;
    }
    return false;
}

/* The pairs of one claim, and how to speak of them. */
typedef struct {
    rg_pair *pairs;
    size_t count;
    const char *other_sign;
    rg_expr candidate;  /* a claimed R, which can also be verified as the split's own is */
    bool only_provable; /* a point at which they differ may be no state of the system */
} comparison;

static rg_pair against_split(const rg_checker *c, rg_expr yours, rg_expr truth)
{
    return (rg_pair){yours, truth, "yours", "true", &c->split};
}

static rg_expr signed_as(rg_context *cx, rg_expr e, bool negative)
{
    return negative ? rg_neg(cx, e) : e;
}

/* Both are counted from rest. Where rest is ruled out, or a limit is not known, only their
 * gradients can differ for certain. */
static comparison compare_functions(const rg_checker *c, const rg_claim *claim, size_t assumed,
                                    comparison *slopes)
{
    rg_context *cx = c->cx;
    bool negative = claim->kind == RG_CLAIM_D;
    bool anchored;
    bool ignored;
    rg_expr yours = from_rest(c, claim->right.items[0], &anchored);
    rg_expr truth = signed_as(cx, c->split.R, negative);
    if (restricts_velocities(cx, assumed)) {
        truth = from_rest(c, truth, &ignored);
        anchored = false;
    }
    comparison result = {rg_scratch(cx, 1, sizeof(rg_pair)), 1,
                         negative
                             ? "that is R; the dissipation function is D = -R"
                             : "that is the textbook dissipation function, so write 'expect D ='",
                         signed_as(cx, yours, negative), false};
    result.pairs[0] = against_split(c, yours, truth);
    if (!anchored) {
        *slopes = (comparison){rg_scratch(cx, c->force.n, sizeof(rg_pair)), c->force.n, NULL, NULL,
                               false};
        for (size_t k = 0; k < c->force.n; k++)
            slopes->pairs[k] = (rg_pair){rg_derivative(cx, yours, c->force.velocities[k]),
                                         signed_as(cx, c->split.dR[k], negative), "your slope",
                                         "true slope", &c->split};
    }
    return result;
}

static comparison compare_entries(const rg_checker *c, const rg_claim *claim)
{
    rg_context *cx = c->cx;
    size_t count = claim->kind == RG_CLAIM_RAYLEIGH     ? c->force.n
                   : claim->kind == RG_CLAIM_GYROSCOPIC ? 1
                                                        : claim->right.length;
    comparison result = {rg_scratch(cx, count, sizeof(rg_pair)), count, NULL, NULL, false};
    for (size_t k = 0; k < count; k++) {
        rg_pair *pair = &result.pairs[k];
        if (claim->kind == RG_CLAIM_MOTION)
            *pair = (rg_pair){claim->right.items[k], claim->left.items[k], "yours", "true", NULL};
        else if (claim->kind == RG_CLAIM_IDENTITY)
            *pair = (rg_pair){claim->left.items[k], claim->right.items[k], "left", "right", NULL};
        else if (claim->kind == RG_CLAIM_GYROSCOPIC)
            *pair = (rg_pair){rg_power_of_force(cx, &c->force, c->force.components), rg_zero(),
                              "power", "not", NULL};
        else if (claim->kind == RG_CLAIM_RAYLEIGH)
            *pair = (rg_pair){c->split.G[k], rg_zero(), "it is", "not", &c->split};
        else if (claim->kind == RG_CLAIM_G)
            *pair = against_split(c, claim->right.items[k], c->split.G[claim->first + k]);
        else
            *pair =
                against_split(c, claim->right.items[k],
                              signed_as(cx, c->split.dR[claim->first + k], claim->of_dissipation));
    }
    if (claim->kind == RG_CLAIM_MOTION)
        result.only_provable = !rg_put_on_motion(cx, c->model, result.pairs, count);
    else if (claim->kind == RG_CLAIM_GRADIENT)
        result.other_sign = "dD/dv is -dR/dv";
    else if (claim->kind == RG_CLAIM_G)
        result.other_sign = "here F = dR/dv + G, with F the force on the right-hand side";
    return result;
}

static void write_heading(rg_buffer *notes, const rg_checker *c, const rg_claim *claim,
                          const comparison *all, size_t k)
{
    rg_context *cx = c->cx;
    if (claim->kind == RG_CLAIM_GYROSCOPIC)
        rg_put_format(notes, "the force feeds in the power <F,v> = %s\n",
                      rg_cite(cx, rg_cancel(cx, all->pairs[k].yours)));
    else if (claim->kind == RG_CLAIM_RAYLEIGH)
        rg_put_format(notes, "G%zu = %s\n", k + 1, rg_cite(cx, all->pairs[k].yours));
    else if (all->count > 1 && claim->columns > 1 && claim->columns < all->count)
        rg_put_format(notes, "entry [%zu,%zu]:\n", k / claim->columns + 1, k % claim->columns + 1);
    else if (all->count > 1)
        rg_put_format(notes, "component %zu:\n", k + 1);
}

static bool refute(rg_buffer *notes, const rg_checker *c, const rg_claim *claim,
                   const comparison *all, const comparison *judged, bool thorough)
{
    enum { MOST_SHOWN = 4 };
    rg_context *cx = c->cx;
    bool has_formula = claim->right.length != 0;
    size_t shown = 0;
    for (size_t k = 0; k < judged->count && shown < MOST_SHOWN && !all->only_provable; k++) {
        rg_buffer witness = {0};
        rg_witness found = rg_write_witness(&witness, cx, judged->pairs[k], thorough);
        if (found) {
            if (!shown++ && has_formula)
                rg_write_slip(notes, cx, all->pairs, all->count, all->other_sign);
            write_heading(notes, c, claim, all, judged == all ? k : 0);
            if (has_formula && found == RG_VALUES_DIFFER)
                rg_write_differences(notes, cx, all->pairs[judged == all ? k : 0]);
            rg_put(notes, rg_buffer_text(&witness));
            shown = judged == all ? shown : MOST_SHOWN;
        }
        rg_buffer_clear(&witness);
    }
    return shown != 0;
}

static bool prove(const rg_checker *c, const comparison *all)
{
    rg_context *cx = c->cx;
    rg_attempt attempt = rg_try(cx);
    bool proved = true;
    for (size_t k = 0; k < all->count && proved; k++) {
        rg_require_real(cx, all->pairs[k].yours);
        rg_require_real(cx, all->pairs[k].truth);
        proved = rg_proves_zero(cx, rg_sub(cx, all->pairs[k].yours, all->pairs[k].truth));
    }
    if (!proved && all->candidate) {
        rg_force opened = rg_opened_force(cx, &c->force);
        rg_split own =
            rg_split_from(cx, &opened, rg_open_switches(cx, all->candidate, 1U << RG_VELOCITY));
        proved = rg_split_holds(cx, &opened, &own);
    }
    return rg_succeeded(cx, attempt) && proved;
}

/* The proof of an identity takes sgn for +1 or -1. Returns what leads the next condition. */
static const char *write_signs_apart(rg_buffer *notes, rg_context *cx, const comparison *all)
{
    const char *lead = "where ";
    for (size_t k = 0; k < all->count && !all->pairs[k].split; k++) {
        rg_atoms atoms = rg_atoms_within(cx, rg_sub(cx, all->pairs[k].yours, all->pairs[k].truth));
        for (size_t j = 0; j < atoms.length; j++) {
            const rg_atom_info *info = rg_info(cx, atoms.items[j]);
            if (info->kind != RG_SGN || !(rg_signs_of(cx, info->arguments[0]) & RG_ZERO))
                continue;
            rg_put_format(notes, "%s%s", lead,
                          rg_cite_condition(cx, info->arguments[0], RG_NONZERO));
            lead = ", ";
        }
    }
    return lead;
}

/* Where a denominator vanishes or the split jumps goes without saying; the rest must be named. */
static void write_provisos(rg_buffer *notes, const rg_checker *c, const comparison *all,
                           size_t first)
{
    rg_context *cx = c->cx;
    const rg_split *split = all->pairs->split;
    const char *lead = write_signs_apart(notes, cx, all);
    rg_condition fact;
    for (size_t k = first; k < rg_facts_mark(cx); k++) {
        if (rg_fact_at(cx, k, &fact) && fact.signs != RG_NONZERO) {
            rg_put_format(notes, "%s%s", lead, rg_cite_condition(cx, fact.value, fact.signs));
            lead = ", ";
        }
    }
    for (size_t k = 0; split && k < split->along_ray_count; k++) {
        fact = split->along_ray[k];
        rg_put_format(notes, "%s%s for 0 < %s <= 1", lead,
                      rg_cite_condition(cx, fact.value, fact.signs),
                      rg_symbol_name(cx, split->ray.s));
        lead = ", ";
    }
    rg_put(notes, *lead == ',' ? "\n" : "");
}

rg_claim_verdict rg_decide(rg_checker *checker, const rg_claim *claim, rg_buffer *notes)
{
    rg_context *cx = checker->cx;
    if (claim->kind == RG_CLAIM_DISSIPATIVE || claim->kind == RG_CLAIM_STABLE)
        return rg_decide_by_analysis(cx, checker->model, claim, notes);
    rg_scope scope = rg_enter(cx);
    size_t assumed = rg_facts_mark(cx);
    rg_log_of(cx)->place = claim->span;
    bool of_split = rg_claim_needs_split(claim);
    rg_attempt attempt = rg_try(cx);
    size_t start = notes->length;
    for (size_t k = 0; of_split && k < checker->required_count; k++)
        rg_require(cx, checker->required[k].value, checker->required[k].signs);
    rg_wake_facts(cx, NULL, NULL);

    comparison slopes = {0};
    bool of_function = claim->kind == RG_CLAIM_R || claim->kind == RG_CLAIM_D;
    comparison all = of_function ? compare_functions(checker, claim, assumed, &slopes)
                                 : compare_entries(checker, claim);
    const comparison *judged = slopes.count ? &slopes : &all;
    size_t before_proof = rg_facts_mark(cx);
    rg_claim_verdict verdict = RG_CLAIM_REFUTED;
    if (!refute(notes, checker, claim, &all, judged, false)) {
        if (prove(checker, &all)) {
            verdict = RG_CLAIM_PROVED;
            write_provisos(notes, checker, &all, assumed);
        } else {
            rg_facts_restore(cx, before_proof);
            verdict =
                refute(notes, checker, claim, &all, judged, true) ? verdict : RG_CLAIM_UNDECIDED;
        }
    }
    if (verdict == RG_CLAIM_UNDECIDED)
        rg_put(notes,
               all.only_provable
                   ? "the algebra found no proof, and a holonomic constraint could not be solved "
                     "to look for a counterexample\n"
                   : "no point was found at which it fails, but the algebra found no proof\n");
    if (rg_failed(cx) && !attempt.failed_before) {
        const rg_log *log = rg_log_of(cx);
        notes->length = start;
        rg_put_format(notes, "%s\n", log->diagnostics.items[log->diagnostics.length - 1].message);
        verdict = RG_CLAIM_UNDECIDED;
        rg_succeeded(cx, attempt);
    }
    rg_facts_restore(cx, assumed);
    rg_leave(cx, scope, NULL);
    return verdict;
}
