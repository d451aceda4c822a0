/* The functions of a split: R, its gradient, G and S, of the time, coordinates and velocities. */
#include "code/module.h"
#include "expr/kernel.h"
#include "expr/rewrite.h"
#include "expr/sign.h"
#include "split/evaluate.h"

typedef enum { FROM_R, FROM_GRADIENT, FROM_G, FROM_S } source;

static const struct {
    const char *key, *meaning;
    source source;
    bool negated;
} results[] = {
    {"R", "The Rayleigh function R, with F = dR/dv + G", FROM_R, false},
    {"dR", "The gradient dR/dv, an entry per velocity", FROM_GRADIENT, false},
    {"D", "The dissipation function D, with F = -dD/dv + G", FROM_R, true},
    {"dD", "The gradient dD/dv, an entry per velocity", FROM_GRADIENT, true},
    {"G", "The gyroscopic force G, an entry per velocity", FROM_G, false},
    {"S", "The skew matrix S, with G = S v", FROM_S, false},
};

static void add_vector(rg_module *m, const char *name, const char *key)
{
    rg_atoms symbols = rg_module_symbols(m, key);
    if (symbols.length)
        RG_PUSH(m->arguments, (rg_argument){name, key, symbols.items, symbols.length, true, NULL});
}

/* The time is an argument only of a force that depends on it. */
static void add_time(rg_module *m)
{
    rg_context *cx = m->report->cx;
    size_t n = rg_item_length(rg_report_find(m->report, "velocities"));
    for (size_t k = 0; k < n; k++) {
        rg_atoms symbols = rg_symbols_of(cx, m->report->force[k]);
        for (size_t j = 0; j < symbols.length; j++) {
            if (rg_symbol_role(cx, symbols.items[j]) == RG_TIME) {
                RG_PUSH(m->arguments, (rg_argument){"t", "time", NULL, 0, false, NULL});
                return;
            }
        }
    }
}

static bool has_long_angle(rg_context *cx, const rg_force *force)
{
    for (size_t k = 0; k < force->n; k++) {
        rg_atoms atoms = rg_atoms_within(cx, force->components[k]);
        for (size_t j = 0; j < atoms.length; j++) {
            const rg_atom_info *info = rg_info(cx, atoms.items[j]);
            if ((info->kind == RG_ATAN || info->kind == RG_ATAN2) &&
                info->weight > RG_EXPOSED_ANGLE_WEIGHT)
                return true;
        }
    }
    return false;
}

/* The split with all its integrals left standing; R is NULL if there is none. To follow the jumps
 * of a long angle would take too long, and the conditions on the ray keep clear of them instead. */
static rg_split defining_integrals(rg_module *m)
{
    rg_context *cx = m->report->cx;
    rg_force force = {m->report->velocities, m->report->force, NULL,
                      m->arguments.items[m->moving].count};
    if (has_long_angle(cx, &force)) {
        const rg_item *conditions = rg_report_find(m->report, "conditions");
        for (size_t k = 0; conditions && k < conditions->values.length; k++)
            if (conditions->relations.items[k].along_ray)
                rg_list_push(&m->walls, conditions->values.items[k]);
        return (rg_split){0};
    }
    rg_split_options options = {.integrals_only = true,
                                .skip_samples = true,
                                .with_matrix = rg_report_find(m->report, "S") != NULL};
    rg_attempt attempt = rg_try(cx);
    force = rg_with_jumps_exposed(cx, &force);
    rg_split split = rg_split_force_with(cx, &force, options);
    return rg_succeeded(cx, attempt) && !split.obstacle.kind ? split : (rg_split){0};
}

/* Without the defining integrals, those that the report itself holds must do. */
static void guard_as_reported(rg_module *m, rg_procedure *f)
{
    rg_context *cx = m->report->cx;
    const rg_expr *values = rg_report_find(m->report, f->name)->values.items;
    rg_atom s = rg_auxiliary(cx, "s");
    for (size_t k = 0; k < f->count; k++) {
        rg_atom integral;
        if (rg_find_kind(cx, values[k], RG_INTEGRAL, &integral))
            rg_is_atom(rg_info(cx, integral)->arguments[1], &s);
        const char *lacking = rg_function_without_code(cx, values[k]);
        if (lacking)
            rg_log_report(rg_log_of(cx), RAYGYRO_UNDECIDED, (rg_span){0},
                          "the %s in %s could not be prepared for quadrature", lacking, f->name);
    }
    rg_guard(m, f, values, s);
}

static void guard(rg_module *m, rg_procedure *f, size_t row, const rg_split *split)
{
    rg_context *cx = m->report->cx;
    if (!split->R) {
        guard_as_reported(m, f);
        return;
    }
    const rg_expr *sources[] = {&split->R, split->dR, split->G, split->S};
    rg_expr *integrals = rg_scratch(cx, f->count, sizeof(rg_expr));
    for (size_t k = 0; k < f->count; k++) {
        rg_expr e = sources[results[row].source][k];
        integrals[k] = results[row].negated ? rg_neg(cx, e) : e;
    }
    rg_guard(m, f, integrals, split->ray.s);
}

void rg_add_split_functions(rg_module *m)
{
    add_time(m);
    add_vector(m, "pos", "coordinates");
    m->moving = m->arguments.length;
    add_vector(m, "vel", "velocities");

    size_t rows[RG_COUNT(results)] = {0};
    bool delicate = false;
    for (size_t row = 0; row < RG_COUNT(results); row++) {
        const rg_item *item = rg_report_find(m->report, results[row].key);
        if (!item || !item->label)
            continue;
        rows[m->procedures.length] = row;
        delicate |= rg_needs_guard(rg_module_add(m, item->key, results[row].meaning, item));
    }
    if (!delicate)
        return;
    size_t facts = rg_facts_mark(m->report->cx);
    rg_split split = defining_integrals(m);
    for (size_t k = 0; k < m->procedures.length; k++)
        if (rg_needs_guard(&m->procedures.items[k]))
            guard(m, &m->procedures.items[k], rows[k], &split);
    rg_facts_restore(m->report->cx, facts);
}
