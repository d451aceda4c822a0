/* The report of the split. */
#include "api/handles.h"
#include "api/snapshot.h"
#include "expr/kernel.h"
#include "expr/rewrite.h"
#include "split/split.h"

static void report_rayleigh_part(rg_report *report, const rg_split *split, size_t n,
                                 bool dissipation)
{
    rg_context *cx = report->cx;
    const char *label = dissipation ? NULL : "R";
    rg_report_expressions(report, "R", label, RG_SCALAR, &split->R, 1);
    rg_report_expressions(report, "dR", label, RG_GRADIENT, split->dR, n);
    if (!dissipation)
        return;
    rg_expr D = rg_neg(cx, split->R);
    rg_expr *dD = rg_scratch(cx, n, sizeof(rg_expr));
    for (size_t k = 0; k < n; k++)
        dD[k] = rg_neg(cx, split->dR[k]);
    rg_report_expressions(report, "D", "D", RG_SCALAR, &D, 1);
    rg_report_expressions(report, "dD", "D", RG_GRADIENT, dD, n);
}

rg_force rg_force_of(const rg_model *model)
{
    return (rg_force){model->velocities.items, model->force.items, model->spans,
                      model->force.length};
}

bool rg_has_force(rg_context *cx, const rg_model *model)
{
    if (!model->force.length)
        rg_log_error(rg_log_of(cx), (rg_span){model->source, 0, 0},
                     "the model has no force\nwrite F = [...], or decide its claims with check");
    return model->force.length != 0;
}

void rg_explain_obstacle(rg_context *cx, const rg_force *force, rg_obstacle obstacle)
{
    if (!obstacle.kind || rg_failed(cx))
        return;
    const char *term = rg_cite(cx, obstacle.term);
    rg_span place = force->spans[obstacle.component];
    if (obstacle.kind == RG_DIVERGES)
        rg_log_error(rg_log_of(cx), place,
                     "no R exists: its integral diverges at rest, through the term %s\n"
                     "the power <F,v> must tend to 0 with v",
                     term);
    else
        rg_log_error(rg_log_of(cx), place,
                     "no R exists: %s has no real value near rest\n"
                     "R integrates the force along the line from rest to v",
                     term);
}

static void add_condition(rg_item *item, rg_condition condition, bool along_ray)
{
    rg_item_add_condition(item, condition.value, (rg_relation){condition.signs, along_ray});
}

static void report_conditions(rg_report *report, const rg_split *split, size_t assumed)
{
    rg_item *item = rg_report_add(report, "conditions", "where", RG_ITEM_CONDITIONS, RG_VECTOR);
    rg_condition fact;
    for (size_t k = 0; k < assumed; k++)
        if (rg_fact_at(report->cx, k, &fact))
            add_condition(item, fact, false);
    size_t count;
    const rg_condition *required = rg_take_conditions(report->cx, assumed, &count);
    for (size_t k = 0; k < count; k++)
        add_condition(item, required[k], false);
    for (size_t k = 0; k < split->along_ray_count; k++)
        add_condition(item, split->along_ray[k], true);
}

static void report_evidence(rg_report *report, const rg_split *split, const rg_options *options,
                            size_t assumed)
{
    static const char *const words[] = {
        [RG_PROVED] = "exact", [RG_SAMPLED] = "numeric", [RG_UNCHECKED] = "none"};
    static const char *const phrases[] = {
        [RG_PROVED] = "verified exactly",
        [RG_SAMPLED] = "checked numerically, not proved",
        [RG_UNCHECKED] = "NOT checked, as the integrals could be evaluated at no sample point"};
    rg_report_flag(report, "closed_form", split->evidence == RG_PROVED);
    rg_report_word(report, "verified", words[split->evidence]);
    report_conditions(report, split, assumed);
    if (split->withheld)
        rg_report_remark(report, "the integral has a closed form of %zu terms, which --long prints",
                         split->withheld);
    else if (split->evidence != RG_PROVED)
        rg_report_remark(report, "no closed form was found for the integral");
    if (split->may_diverge) {
        rg_report_flag(report, "may_diverge", true);
        rg_report_say(report, "the integral is not proved to converge at `@ = 0`",
                      (rg_expr[]){rg_from_atom(report->cx, split->ray.s)});
    }
    rg_buffer sentence = {0};
    rg_put_format(&sentence, "`F = %s + G`, %sand `<G,v> = 0`: %s",
                  options->dissipation ? "-dD/dv" : "dR/dv", options->matrix ? "`G = S v`, " : "",
                  phrases[split->evidence]);
    rg_report_say(report, rg_buffer_text(&sentence), NULL);
    rg_buffer_clear(&sentence);
}

static bool is_defined(const rg_model *model, const char *name)
{
    for (size_t k = 0; k < model->definitions.length; k++)
        if (strcmp(model->definitions.items[k].name, name) == 0)
            return true;
    return false;
}

/* Under an integral over s, a definition U appears at s v, and is called U_s. */
static void offer_definitions(rg_report *report, const rg_model *model, const rg_split *split)
{
    rg_context *cx = report->cx;
    const char *s = rg_symbol_name(cx, split->ray.s);
    for (size_t k = 0; k < model->definitions.length && k < RG_TIDY_ALIASES; k++) {
        const rg_definition *named = &model->definitions.items[k];
        if (strcmp(named->name, s) == 0 || rg_term_count(named->value) > RG_SIGN_TERMS)
            continue;
        rg_attempt attempt = rg_try(cx);
        rg_expr value = rg_open_switches(cx, named->value, 1U << RG_VELOCITY);
        rg_expr moved = split->evidence == RG_PROVED ? value : rg_along_ray(&split->ray, value);
        if (!rg_succeeded(cx, attempt))
            continue;
        rg_report_alias(report, named->name, value);
        rg_buffer name = {0};
        rg_put_format(&name, "%s_%s", named->name, s);
        if (rg_has_symbol_in_kernel(cx, moved, split->ray.s) && !is_defined(model, name.bytes) &&
            !rg_name_is_taken(cx, name.bytes))
            rg_report_alias(report, name.bytes, moved);
        rg_buffer_clear(&name);
    }
}

static void report_split(rg_report *report, raygyro_model *handle, const void *data)
{
    (void)data;
    rg_context *cx = handle->cx;
    const rg_model *model = handle->model;
    const rg_options *options = &handle->options;
    rg_force force = rg_force_of(model);
    if (!rg_has_force(cx, model))
        return;
    size_t assumed = rg_facts_mark(cx);
    rg_split split = rg_split_force_with(
        cx, &force,
        (rg_split_options){.with_matrix = options->matrix, .long_forms = options->long_forms});
    rg_explain_obstacle(cx, &force, split.obstacle);

    if (rg_failed(cx))
        return;

    report->write_model = rg_write_model;
    report->model = handle;
    report->force = force.components;
    rg_report_names(report, model);
    report_rayleigh_part(report, &split, force.n, options->dissipation);
    rg_report_expressions(report, "G", "G", RG_VECTOR, split.G, force.n);
    if (split.S)
        rg_report_expressions(report, "S", "S", RG_MATRIX, split.S, force.n * force.n);
    offer_definitions(report, model, &split);
    report_evidence(report, &split, options, assumed);
}

raygyro_status raygyro_split(raygyro_model *model, raygyro_report **report)
{
    return rg_run_command(model, report, "split", report_split, NULL);
}
