/* The report of the energy, and of the forces that depend on the velocities. */
#include "api/eom.h"
#include "expr/kernel.h"
#include "expr/rewrite.h"
#include "motion/balance.h"

static bool all_zero(const rg_expr *values, size_t count)
{
    while (count > 0 && rg_is_zero(values[count - 1]))
        count--;
    return count == 0;
}

void rg_report_energy(rg_report *report, const rg_equations *equations)
{
    rg_report_results(report,
                      (rg_item){.key = "energy",
                                .latex = "\\mathcal{E}",
                                .title = "the energy (Jacobi's integral) and its rate"},
                      (rg_expr[]){rg_energy(equations)}, 1);
    rg_report_results(
        report, (rg_item){.key = "energy_rate", .latex = "\\dot{\\mathcal{E}}"},
        (rg_expr[]){rg_open_switches(report->cx, rg_energy_rate(equations), 1U << RG_VELOCITY)}, 1);
    const rg_expr *gyroscopic = rg_gyroscopic_inertia(equations);
    if (!gyroscopic) {
        rg_report_remark(report, "the gyroscopic terms of inertia are inside the left sides; "
                                 "--method hamel sets them apart");
        return;
    }
    rg_item *item = rg_report_results(
        report,
        (rg_item){
            .key = "gyroscopic_terms",
            .label = "gyroscopic",
            .latex = "\\mathbf{g}",
            .title =
                "the gyroscopic terms of inertia, as a force on the right side; it does no work",
            .layout = RG_VECTOR},
        gyroscopic, equations->state_count);
    item->label = all_zero(gyroscopic, equations->state_count) ? NULL : item->label;
}

/* A force with no split still moves the system. */
void rg_report_forces(rg_report *report, const rg_equations *equations, const rg_options *options)
{
    rg_context *cx = report->cx;
    rg_force force = rg_moving_force(equations);
    rg_attempt attempt = rg_try(cx);
    rg_split split =
        rg_split_force_with(cx, &force, (rg_split_options){.long_forms = options->long_forms});
    if (rg_log_of(cx)->status == RAYGYRO_FAILED)
        return;
    if (!rg_succeeded(cx, attempt) || split.obstacle.kind) {
        rg_facts_restore(cx, attempt.facts);
        rg_report_remark(
            report, "%s",
            split.obstacle.kind
                ? "the force that depends on the velocities has no split"
                : "the split of the force that depends on the velocities was not found");
        return;
    }
    report->velocities = memcpy(rg_arena_allocate(&report->arena, force.n, sizeof(rg_atom)),
                                force.velocities, force.n * sizeof(rg_atom));
    size_t first = report->items.length;
    rg_report_parts(report, &split, force.n, options->dissipation);
    rg_report_conditions(report, "split_conditions", attempt.facts, attempt.facts, &split)->label =
        "the split holds where";
    if (split.evidence != RG_PROVED)
        rg_report_remark(report, "this split holds an integral, and is not proved");
    const char *title =
        "the applied force that depends on the velocities, as its Rayleigh and gyroscopic parts";
    for (size_t k = first; k < report->items.length; k++) {
        rg_item *item = report->items.items[k];
        item->label = all_zero(force.components, force.n) ? NULL : item->label;
        item->title = item->label ? title : NULL;
        title = item->label ? NULL : title;
    }
}
