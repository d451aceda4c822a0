/* The report of the split. */
#include "api/handles.h"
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

static void report_split(rg_report *report, raygyro_model *handle, const void *data)
{
    (void)data;
    rg_context *cx = handle->cx;
    const rg_model *model = handle->model;
    const rg_options *options = &handle->options;
    rg_force force = {model->velocities.items, model->force.items, model->spans,
                      model->force.length};
    rg_split split = rg_split_force(cx, &force);
    const rg_expr *S = options->matrix ? rg_skew_matrix(cx, &force, &split) : NULL;
    if (rg_failed(cx))
        return;

    rg_report_names(report, model);
    report_rayleigh_part(report, &split, force.n, options->dissipation);
    rg_report_expressions(report, "G", "G", RG_VECTOR, split.G, force.n);
    if (S)
        rg_report_expressions(report, "S", "S", RG_SQUARE, S, force.n * force.n);
    rg_report_flag(report, "closed_form", true);
    rg_report_word(report, "verified", "exact");
    rg_report_add(report, "conditions", "where", RG_ITEM_CONDITIONS, RG_VECTOR);
    rg_report_remark(report, "F = %s + G, %sand <G,v> = 0: verified exactly",
                     options->dissipation ? "-dD/dv" : "dR/dv", S ? "G = S v, " : "");
    for (size_t k = 0; k < model->definitions.length; k++)
        rg_report_alias(report, model->definitions.items[k].name,
                        model->definitions.items[k].value);
}

raygyro_status raygyro_split(raygyro_model *model, raygyro_report **report)
{
    return rg_run_command(model, report, report_split, NULL);
}
