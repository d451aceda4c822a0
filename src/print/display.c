/* The search for a short arrangement of a sum. */
#include "print/display.h"

#include <math.h>

#include "expr/collect.h"
#include "expr/kernel.h"
#include "print/pieces.h"
#include "print/steps.h"

enum { MOST_FRACTIONS = 8, FEW_TERMS = 8 };

/* Collected by velocities is how results are usually read, so another form must be this short. */
static const double WORTH_FACTORING = 0.75;
static const double WORTH_FACTORING_MANY = 0.9;

/* Ways to cut a sum. Each cuts the parts of those before it. */
typedef enum { BY_STEPS, BY_KERNELS, BY_VELOCITIES, BY_TERMS, UNCUT } cut;

typedef RG_ARRAY(const rg_form *) forms;

/* What a form is remembered for: a cut, or one of these. */
enum { AS_WHOLE = UNCUT + 1, AS_INNER, AS_FACTORED };

static const rg_form *recall(rg_display *d, rg_expr e, int use);

static const rg_form *arrange(rg_display *d, rg_expr e, cut how)
{
    return recall(d, e, rg_term_count(e) <= 1 ? UNCUT : (int)how);
}

static const rg_form *factored(rg_display *d, rg_expr e)
{
    return recall(d, e, AS_FACTORED);
}

static bool is_moving(const rg_context *cx, rg_atom atom, const void *data)
{
    (void)data;
    return rg_info(cx, atom)->roles & (1U << RG_VELOCITY | 1U << RG_AUXILIARY);
}

static bool is_still(const rg_context *cx, rg_atom atom, const void *data)
{
    return !is_moving(cx, atom, data);
}

static bool is_moving_kernel(const rg_context *cx, rg_atom atom, const void *data)
{
    rg_kind kind = rg_info(cx, atom)->kind;
    if (kind != RG_RECIPROCAL)
        return kind != RG_SYMBOL && is_moving(cx, atom, NULL);
    /* Beside sqrt(p), a power of 1/p makes another root. */
    const rg_atoms *atoms = data;
    for (size_t k = 0; k < atoms->length; k++) {
        const rg_atom_info *root = rg_info(cx, atoms->items[k]);
        if (root->kind == RG_POWER && rg_equal(root->arguments[0], rg_info(cx, atom)->arguments[0]))
            return is_moving(cx, atom, NULL);
    }
    return false;
}

static bool is_step(const rg_context *cx, rg_atom atom, const void *data)
{
    (void)data;
    return rg_info(cx, atom)->kind == RG_STEP;
}

static bool is_kernel(const rg_context *cx, rg_atom atom, const void *data)
{
    (void)data;
    rg_kind kind = rg_info(cx, atom)->kind;
    return kind != RG_SYMBOL && kind != RG_RECIPROCAL;
}

static const rg_form *product_form(rg_display *d, rg_product product)
{
    rg_pieces pieces = rg_pieces_of(d->cx, product);
    for (size_t k = d->alias_count; k-- > 0;)
        rg_pieces_replace(d->cx, &pieces, &d->alias_pieces[k], k);
    return rg_pieces_form(d, pieces);
}

static const rg_form *sum_form(rg_display *d, forms *parts)
{
    const rg_form *sum = rg_form_sum(&d->arena, parts->items, parts->length);
    rg_free(parts->items);
    return sum;
}

static const rg_form *shorter(const rg_form *usual, const rg_form *other, double ratio)
{
    return other && other->cost < ratio * usual->cost ? other : usual;
}

static const rg_form *term_by_term(rg_display *d, rg_expr e)
{
    forms parts = {0};
    rg_term term;
    RG_EACH_TERM (d->cx, term, e) {
        const rg_form *part =
            rg_term_count(e) > 1 && d->tidy
                ? arrange(d, rg_term_value(d->cx, &term), UNCUT)
                : product_form(d, rg_factor_terms(d->cx, rg_term_value(d->cx, &term)));
        RG_PUSH(parts, part);
    }
    return sum_form(d, &parts);
}

static bool is_aliased(const rg_display *d, rg_product product)
{
    rg_pieces pieces = rg_pieces_of(d->cx, product);
    for (size_t k = 0; k < d->alias_count; k++)
        if (rg_pieces_replace(d->cx, &pieces, &d->alias_pieces[k], k))
            return true;
    return false;
}

static bool hides_steps(rg_context *cx, rg_product product)
{
    for (const rg_power *f = product.items; f < product.items + product.length; f++) {
        rg_atoms atoms = rg_term_count(f->base) > 1 ? rg_atoms_of(cx, f->base) : (rg_atoms){0};
        rg_expr unused[RG_STEP_FORMS];
        for (size_t k = 0; k < atoms.length; k++)
            if (is_step(cx, atoms.items[k], NULL) ||
                rg_step_forms(cx, unused, f->base, atoms.items[k]))
                return true;
    }
    return false;
}

/* NULL if that would only restate e, or leave a factor half arranged. */
static const rg_form *as_product(rg_display *d, rg_expr e, rg_product product)
{
    bool trivial = product.length == 1 && product.items->exponent == 1;
    slong unit;
    if (trivial && rg_is_si(product.unit, &unit) && FLINT_ABS(unit) == 1 && !is_aliased(d, product))
        return NULL;
    if (rg_is_zero(product.unit) || rg_is_zero(e) || hides_steps(d->cx, product))
        return NULL;
    const rg_form *form = product_form(d, product);
    for (size_t k = 0; form->kind == RG_FORM_PRODUCT && k < form->count; k++)
        if (form->parts[k]->kind == RG_FORM_PRODUCT)
            return NULL;
    return form;
}

/* (x - 1)(x + 1) is longer than x^2 - 1. */
static rg_product multiply_conjugates(rg_context *cx, rg_product p)
{
    for (size_t i = 0; i < p.length; i++) {
        for (size_t j = i + 1; j < p.length; j++) {
            rg_power *a = &p.items[i];
            rg_power *b = &p.items[j];
            if (a->exponent != b->exponent || rg_term_count(a->base) == 1 ||
                rg_term_count(b->base) == 1 || rg_has_role(cx, a->base, RG_VELOCITY))
                continue;
            rg_expr product = rg_free_product(cx, a->base, b->base);
            if (rg_term_count(product) == 2) {
                a->base = product;
                *b = p.items[--p.length];
                j = i;
            }
        }
    }
    return p;
}

static const rg_form *fresh_factored(rg_display *d, rg_expr e)
{
    rg_context *cx = d->cx;
    const rg_form *form = as_product(d, e, multiply_conjugates(cx, rg_factor_with_steps(cx, e)));
    d->effort += rg_term_count(e) * rg_term_count(e) / 8;
    rg_groups denominators = rg_collect(cx, e, rg_choose_kinds, &(uint64_t){RG_BIT(RG_RECIPROCAL)});
    rg_atoms atoms = rg_atoms_of(cx, e);
    size_t sums = 0;
    for (size_t k = 0; k < atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, atoms.items[k]);
        sums += info->kind == RG_RECIPROCAL && rg_term_count(info->arguments[0]) > 1;
    }
    if (denominators.length == 1 || sums > RG_JOINED_DENOMINATORS ||
        (sums && rg_term_count(e) > FEW_TERMS && (rg_kinds_of(cx, e) & RG_BIT(RG_STEP))))
        return form;
    rg_attempt attempt = rg_try(cx);
    rg_product fraction = multiply_conjugates(cx, rg_factorize(cx, e));
    const rg_form *joined = rg_succeeded(cx, attempt) ? as_product(d, e, fraction) : NULL;
    return form ? shorter(form, joined, 1) : joined;
}

static slong degree_of(const rg_context *cx, const rg_group *group)
{
    slong degree = 0;
    for (const rg_factor *f = group->factors; f < group->factors + group->count; f++)
        degree += rg_info(cx, f->atom)->kind == RG_SYMBOL && is_moving(cx, f->atom, NULL)
                      ? f->exponent
                      : 0;
    return degree;
}

/* Low degrees first; otherwise as they were. */
static void sort_by_degree(const rg_context *cx, rg_groups groups)
{
    for (size_t k = 1; k < groups.length; k++) {
        rg_group group = groups.items[k];
        size_t j = k;
        for (; j > 0 && degree_of(cx, &groups.items[j - 1]) > degree_of(cx, &group); j--)
            groups.items[j] = groups.items[j - 1];
        groups.items[j] = group;
    }
}

static rg_expr whole_group(rg_context *cx, const rg_group *group)
{
    return rg_free_product(cx, group->coefficient, rg_group_monomial(cx, group));
}

static const rg_form *group_by_group(rg_display *d, rg_groups groups, cut next)
{
    forms parts = {0};
    for (size_t k = 0; k < groups.length; k++) {
        const rg_form *part = arrange(d, whole_group(d->cx, &groups.items[k]), next);
        RG_PUSH(parts, part);
    }
    return sum_form(d, &parts);
}

/* Joins the groups whose coefficients are multiples of each other: a x + b x is (a + b) x. */
static void add_joined(rg_display *d, forms *parts, rg_groups groups, cut next)
{
    rg_context *cx = d->cx;
    bool *joined = rg_scratch(cx, groups.length, sizeof *joined);
    for (size_t i = 0; i < groups.length; i++) {
        if (joined[i])
            continue;
        rg_expr own = groups.items[i].coefficient;
        rg_expr total = whole_group(cx, &groups.items[i]);
        for (size_t j = i + 1; j < groups.length; j++) {
            rg_expr other = groups.items[j].coefficient;
            rg_expr ratio = joined[j] || rg_term_count(other) != rg_term_count(own)
                                ? NULL
                                : rg_free_quotient(cx, other, own);
            if (ratio && rg_is_rational(ratio, NULL)) {
                total = rg_add(cx, total, whole_group(cx, &groups.items[j]));
                joined[j] = true;
            }
        }
        const rg_form *part = arrange(d, total, next);
        RG_PUSH(*parts, part);
    }
}

/* Finds c (v1 - v2)^2: the terms of one degree that share their parameters. */
static const rg_form *by_coefficients(rg_display *d, rg_groups by_velocity)
{
    rg_context *cx = d->cx;
    forms parts = {0};
    for (size_t k = 0; k < by_velocity.length;) {
        rg_sum same_degree = {0};
        slong degree = degree_of(cx, &by_velocity.items[k]);
        for (; k < by_velocity.length && degree_of(cx, &by_velocity.items[k]) == degree; k++)
            rg_sum_add(&same_degree, whole_group(cx, &by_velocity.items[k]));
        add_joined(d, &parts, rg_collect(cx, rg_free_sum(cx, &same_degree), is_still, NULL), UNCUT);
    }
    return sum_form(d, &parts);
}

/* The same across degrees, for c (v - b)^3. */
static const rg_form *by_parameters(rg_display *d, rg_expr e)
{
    rg_context *cx = d->cx;
    rg_atoms atoms = rg_atoms_of(cx, e);
    size_t linear = 0;
    for (size_t k = 0; k < atoms.length; k++)
        if (is_still(cx, atoms.items[k], NULL) && rg_degree(e, atoms.items[k]) == 1)
            atoms.items[linear++] = atoms.items[k];
    atoms.length = linear;
    rg_groups groups = rg_collect(cx, e, rg_choose_listed, &atoms);
    if (groups.length == 1 || groups.length == rg_term_count(e))
        return NULL;
    forms parts = {0};
    add_joined(d, &parts, groups, UNCUT);
    return sum_form(d, &parts);
}

static const rg_form *fresh_arrangement(rg_display *d, rg_expr e, cut how)
{
    rg_context *cx = d->cx;
    size_t terms = rg_term_count(e);
    d->effort += terms;
    if (terms <= 1 || !d->tidy || d->effort > RG_TIDY_EFFORT || rg_failed(cx))
        return term_by_term(d, e);
    rg_scope scope = rg_enter(cx);
    rg_chooser *choosers[] = {is_step, is_moving_kernel, is_moving, is_kernel, is_kernel};
    rg_atoms atoms = rg_atoms_of(cx, e);
    rg_groups groups = rg_collect(cx, e, choosers[how], &atoms);
    const rg_form *form;
    if (groups.length == 1 && how < BY_TERMS) {
        form = arrange(d, e, how + 1);
    } else if (how == BY_STEPS) {
        form = group_by_group(d, groups, BY_KERNELS);
    } else if (how >= BY_TERMS) {
        bool mixed = how == BY_TERMS && groups.length > 1 && groups.length < terms;
        form = mixed ? group_by_group(d, groups, UNCUT) : term_by_term(d, e);
        /* A common velocity is pulled out even where it saves little. */
        bool moves =
            rg_has_role(cx, e, RG_VELOCITY) && rg_collect(cx, e, is_moving, NULL).length == 1;
        form = shorter(form, factored(d, e), moves ? 1.25 : 0.9);
    } else {
        sort_by_degree(cx, groups);
        form = group_by_group(d, groups, how + 1);
        const rg_form *other = factored(d, e);
        if (how == BY_VELOCITIES && terms > 2) {
            const rg_form *shared = by_coefficients(d, groups);
            other = shorter(shorter(shared, other, 1), by_parameters(d, e), 1);
        } else if (how == BY_KERNELS && terms > groups.length) {
            forms parts = {0};
            add_joined(d, &parts, groups, UNCUT);
            other = shorter(sum_form(d, &parts), other, 1);
        }
        form = shorter(form, other, terms > FEW_TERMS ? WORTH_FACTORING_MANY : WORTH_FACTORING);
    }
    rg_leave(cx, scope, NULL);
    return form;
}

/* Each side in turn takes the form that gives the shortest display, or in a long sum the fewest
 * terms. */
static rg_expr prefer_steps(rg_display *d, rg_expr e)
{
    rg_context *cx = d->cx;
    rg_atoms atoms = rg_atoms_of(cx, e);
    for (size_t k = 0; k < atoms.length && d->effort <= RG_TIDY_EFFORT; k++) {
        rg_expr choices[RG_STEP_FORMS];
        size_t count = rg_step_forms(cx, choices, e, atoms.items[k]);
        bool by_cost = rg_term_count(e) <= 2 * FEW_TERMS;
        size_t fewest = SIZE_MAX;
        for (size_t j = 0; j < count; j++)
            fewest = FLINT_MIN(fewest, rg_term_count(choices[j]));
        double least = INFINITY;
        for (size_t j = 0; j < count; j++) {
            if (rg_term_count(choices[j]) > fewest + (rg_term_count(e) > FEW_TERMS ? 2 : FEW_TERMS))
                continue;
            double size = by_cost ? arrange(d, choices[j], BY_STEPS)->cost
                                  : (double)rg_term_count(choices[j]);
            e = size < least ? choices[j] : e;
            least = fmin(least, size);
        }
    }
    return e;
}

static const rg_form *fresh_form(rg_display *d, rg_expr e)
{
    if (rg_term_count(e) > (d->tidy ? RG_TIDY_TERMS : 1) ||
        rg_atoms_of(d->cx, e).length > RG_TIDY_ATOMS) {
        rg_form *form = rg_form_new(&d->arena, RG_FORM_TERMS, NULL, NULL, 0);
        form->terms = e;
        form->cost = (double)rg_term_count(e);
        return form;
    }
    rg_scope scope = rg_enter(d->cx);
    const rg_form *form = arrange(d, d->tidy ? prefer_steps(d, e) : e, BY_STEPS);
    rg_leave(d->cx, scope, NULL);
    return form;
}

/* (u + a)^2 + v^2, if completing one square leaves fewer terms; else NULL. */
static const rg_form *with_square(rg_display *d, rg_expr e)
{
    rg_context *cx = d->cx;
    rg_atoms atoms = rg_atoms_of(cx, e);
    for (size_t k = 0; k < atoms.length && rg_term_count(e) <= RG_CONJUGATE_TERMS; k++) {
        slong degree = rg_degree(e, atoms.items[k]);
        const rg_expr *c = degree == 2 ? rg_coefficients(cx, e, atoms.items[k], &degree) : NULL;
        if (!c || rg_is_zero(c[1]) || rg_term_count(c[2]) > 1)
            continue;
        rg_expr corner = rg_free_quotient(cx, rg_free_product(cx, c[1], c[1]),
                                          rg_mul(cx, c[2], rg_integer(cx, 4)));
        rg_expr rest = corner ? rg_sub(cx, c[0], corner) : rg_zero();
        if (rg_is_zero(rest) || rg_term_count(rest) >= rg_term_count(c[0]))
            continue;
        const rg_form *parts[] = {factored(d, rg_sub(cx, e, rest)), rg_display_inner(d, rest)};
        if (parts[0])
            return rg_form_sum(&d->arena, parts, 2);
    }
    return NULL;
}

static const rg_form *fresh_inner_form(rg_display *d, rg_expr e)
{
    const rg_form *form = rg_display_form(d, e);
    if (form->kind != RG_FORM_SUM || d->effort > RG_TIDY_EFFORT)
        return form;
    rg_scope scope = rg_enter(d->cx);
    rg_product content = rg_factor_terms(d->cx, e);
    if (content.length > 1 && rg_term_count(content.items->base) == 1)
        form = shorter(form, product_form(d, multiply_conjugates(d->cx, content)), 1.05);
    form = shorter(form, with_square(d, e), 1);
    rg_leave(d->cx, scope, NULL);
    size_t first = 0;
    while (form->kind == RG_FORM_SUM && first < form->count && form->parts[first]->negative)
        first++;
    if (first == 0 || first == form->count)
        return form;
    rg_form *turned = rg_form_new(&d->arena, RG_FORM_SUM, NULL, form->parts, form->count);
    for (size_t k = 0; k < form->count; k++)
        turned->parts[k] = form->parts[(first + k) % form->count];
    return turned;
}

static const rg_form *recall(rg_display *d, rg_expr e, int use)
{
    uint64_t hash =
        rg_hash_word(rg_term_count(e) > RG_TIDY_TERMS ? (uintptr_t)e : rg_hash(e), (uint64_t)use);
    for (rg_probe p = rg_table_probe(&d->index, hash); rg_probe_next(&p);) {
        rg_memo memo = d->memos.items[p.item];
        if (memo.use == use && rg_equal(memo.key, e))
            return memo.form || use == AS_FACTORED ? memo.form : term_by_term(d, e);
    }
    /* A search that comes back to an expression it is still arranging gets it term by term. */
    size_t place = d->memos.length;
    rg_table_insert(&d->index, hash, (uint32_t)place);
    RG_PUSH(d->memos, (rg_memo){rg_keep(e), use, NULL});
    const rg_form *form = use == AS_WHOLE      ? fresh_form(d, e)
                          : use == AS_INNER    ? fresh_inner_form(d, e)
                          : use == AS_FACTORED ? fresh_factored(d, e)
                                               : fresh_arrangement(d, e, (cut)use);
    d->memos.items[place].form = form;
    return form;
}

const rg_form *rg_display_form(rg_display *d, rg_expr e)
{
    return recall(d, e, AS_WHOLE);
}

const rg_form *rg_display_inner(rg_display *d, rg_expr e)
{
    return recall(d, e, AS_INNER);
}

static void forget(rg_display *d)
{
    rg_table_clear(&d->index);
}

const rg_form *rg_display_alias(rg_display *d, size_t index)
{
    size_t count = d->alias_count;
    rg_table others = d->index;
    d->alias_count = index;
    d->index = (rg_table){0};
    const rg_form *form = rg_display_inner(d, d->aliases[index].value);
    d->alias_count = count;
    forget(d);
    d->index = others;
    return form;
}

/* A name is worth using for a kernel, a sum, or several factors. */
static rg_pieces alias_pieces(rg_display *d, rg_expr value)
{
    rg_context *cx = d->cx;
    rg_attempt attempt = rg_try(cx);
    bool small =
        !rg_is_zero(value) &&
        rg_collect(cx, value, rg_choose_kinds, &(uint64_t){RG_BIT(RG_RECIPROCAL)}).length <=
            MOST_FRACTIONS;
    rg_pieces pieces =
        small ? rg_pieces_of(cx, rg_factorize(cx, prefer_steps(d, value))) : (rg_pieces){0};
    bool bare = pieces.length == 1 && pieces.items->kind == RG_PIECE_PLAIN &&
                (rg_as_kernel(cx, pieces.items->base, RG_SYMBOL) ||
                 rg_as_kernel(cx, pieces.items->base, RG_PI));
    return rg_succeeded(cx, attempt) && !bare ? pieces : (rg_pieces){0};
}

void rg_display_init(rg_display *d, rg_context *cx, bool tidy, const rg_alias *aliases,
                     size_t count)
{
    count = tidy ? count : 0;
    *d = (rg_display){.cx = cx, .tidy = tidy, .aliases = aliases, .alias_count = count};
    d->alias_pieces = rg_scratch(cx, count, sizeof(rg_pieces));
    for (size_t k = 0; k < count; k++)
        d->alias_pieces[k] = alias_pieces(d, aliases[k].value);
    forget(d);
}

void rg_display_clear(rg_display *d)
{
    for (size_t k = 0; k < d->memos.length; k++)
        rg_release(d->memos.items[k].key);
    rg_free(d->memos.items);
    forget(d);
    rg_arena_clear(&d->arena);
}
