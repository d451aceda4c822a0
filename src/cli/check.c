#include "check.h"

#include <stdlib.h>
#include <string.h>

#include "findings.h"
#include "input.h"
#include "messages.h"
#include "output.h"
#include "progress.h"
#include "walk.h"

typedef struct {
    const cli_request *request;
    cli_findings findings;
    raygyro_status status;
    bool output_is_a_model;
} run;

/* A false claim is never hidden by a bad file, nor a bad file by an undecided claim. */
static void note_status(run *r, raygyro_status status)
{
    static const int gravity[] = {
        [RAYGYRO_OK] = 0,      [RAYGYRO_UNDECIDED] = 1, [RAYGYRO_LIMIT] = 2,
        [RAYGYRO_INVALID] = 3, [RAYGYRO_REFUTED] = 4,   [RAYGYRO_FAILED] = 5};
    r->status = gravity[status] > gravity[r->status] ? status : r->status;
}

static void note_claims(run *r, const char *name, raygyro_report *report)
{
    for (size_t k = 0; k < raygyro_report_count(report, "claim"); k++) {
        cli_outcome outcome = CLI_PROVED;
        while (outcome < CLI_UNDECIDED &&
               strcmp(cli_outcome_names[outcome], raygyro_report_entry(report, "verdict", k)) != 0)
            outcome++;
        cli_findings_add(
            &r->findings, outcome, name, strtoul(raygyro_report_entry(report, "line", k), NULL, 10),
            raygyro_report_entry(report, "claim", k), raygyro_report_entry(report, "notes", k));
    }
}

static void note_failure(run *r, const char *name, const raygyro_model *model, int error)
{
    const raygyro_diagnostic *last = NULL;
    for (size_t k = 0; raygyro_model_diagnostic(model, k); k++)
        last = raygyro_model_diagnostic(model, k);
    if (error || !last)
        cli_findings_add(&r->findings, CLI_BAD_FILE, name, 0, error ? strerror(error) : "no model",
                         "");
    else
        cli_findings_add(&r->findings, CLI_BAD_FILE, name, last->line, last->message,
                         last->hint ? last->hint : "");
}

static raygyro_status note_no_claims(run *r, const char *name, bool named)
{
    static const char message[] = "nothing to check: there is no expect line";
    if (!named) {
        r->findings.files_without_claims++;
        return RAYGYRO_OK;
    }
    cli_error("%s: %s", name, message);
    cli_hint("add one, such as 'expect gyroscopic', or write them with: raygyro split -f check");
    cli_findings_add(&r->findings, CLI_BAD_FILE, name, 0, message, "");
    return RAYGYRO_INVALID;
}

/* `path` is NULL for -e and for a pipe. */
static void check_model(void *user, const char *path, bool named)
{
    run *r = user;
    raygyro_model *model = raygyro_model_new();
    raygyro_report *report = NULL;
    cli_input input;
    cli_configure(model, r->request);
    raygyro_status status = cli_input_open(&input, r->request, path);
    if (status == RAYGYRO_OK) {
        r->output_is_a_model =
            r->output_is_a_model ||
            cli_output_would_overwrite(r->request->output_path, input.descriptor);
        status = cli_input_read(&input, model);
        cli_input_close(&input);
    }
    if (status == RAYGYRO_OK)
        status = cli_relay(model, raygyro_check(model, &report));
    if (!report)
        note_failure(r, input.name, model, input.error);
    else if (raygyro_report_count(report, "claim"))
        note_claims(r, input.name, report);
    else
        status = note_no_claims(r, input.name, named);
    r->findings.files++;
    cli_progress_add(1);
    note_status(r, status);
    raygyro_report_free(report);
    raygyro_model_free(model);
}

/* The findings are written whatever they are. */
static raygyro_status deliver(run *r, cli_findings_writer *write)
{
    cli_output output;
    raygyro_status status = cli_output_open(&output, r->request->output_path, -1);
    if (status != RAYGYRO_OK)
        return status;
    r->findings.colour = cli_wants_colour(output.descriptor);
    FILE *stream = cli_output_stream(&output);
    if (stream)
        write(stream, &r->findings);
    return cli_output_close(&output, cli_output_end_stream(&output, stream));
}

/* Wrong options are wrong for every file, and are refused once. */
static raygyro_status try_options(const cli_request *request)
{
    raygyro_model *model = raygyro_model_new();
    raygyro_status status = cli_configure(model, request);
    raygyro_model_free(model);
    return status;
}

raygyro_status cli_check(const cli_request *request)
{
    const char *format = request->format ? request->format : "text";
    if (try_options(request) != RAYGYRO_OK)
        return RAYGYRO_INVALID;

    run r = {.request = request};
    cli_progress_phase(request->command->phase, "files done", 1);
    if (!request->path_count)
        check_model(&r, NULL, true);
    for (size_t k = 0; k < request->path_count; k++)
        cli_walk(request->paths[k], check_model, &r);
    cli_progress_hide();
    if (!r.findings.count) {
        cli_error("nothing to check: no .force file there has an expect line");
        r.status = RAYGYRO_INVALID;
    } else if (r.output_is_a_model) {
        r.status = RAYGYRO_INVALID;
    } else if (r.findings.count > 1 || !r.findings.totals[CLI_BAD_FILE] ||
               strcmp(format, "text") != 0) {
        note_status(&r, deliver(&r, cli_findings_format(format)));
    }
    cli_findings_clear(&r.findings);
    return r.status;
}
