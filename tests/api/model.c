#include <criterion/criterion.h>
#include <pthread.h>

#include "support/client.h"

Test(api_model, a_diagnostic_gives_its_place_and_its_text)
{
    static const char text[] = "c = 2\nF = v1/(c - 2)";
    raygyro_model *model = raygyro_model_new();
    cr_expect_eq(raygyro_model_read(model, "ship.force", text, strlen(text)), RAYGYRO_INVALID);
    const raygyro_diagnostic *d = raygyro_model_diagnostic(model, 0);
    cr_assert_not_null(d);
    cr_expect(d->status == RAYGYRO_INVALID && d->line == 2 && d->column == 7);
    cr_expect_str_eq(d->file, "ship.force");
    cr_expect_str_eq(d->message, "division by zero");
    cr_expect(
        strstr(d->text, "ship.force:2:7: error: division by zero\n    F = v1/(c - 2)\n          ^"),
        "%s", d->text);
    cr_expect_null(raygyro_model_diagnostic(model, 1));
    raygyro_model_free(model);
}

Test(api_model, only_a_model_that_was_read_can_be_split)
{
    raygyro_model *model = raygyro_model_new();
    raygyro_report *report;
    cr_expect_eq(raygyro_split(model, &report), RAYGYRO_INVALID);
    const raygyro_diagnostic *d = raygyro_model_diagnostic(model, 0);
    cr_expect(!report && d && !d->file && d->line == 0 && d->column == 0);
    cr_expect_eq(raygyro_model_read(model, "test", "F = (", 5), RAYGYRO_INVALID);
    cr_expect_eq(raygyro_split(model, &report), RAYGYRO_INVALID);
    cr_expect_null(report);
    raygyro_model_free(model);
    raygyro_model_free(NULL);
}

Test(api_model, a_model_is_read_once_and_only_as_far_as_its_length)
{
    raygyro_model *model = raygyro_model_new();
    cr_expect_eq(raygyro_model_read(model, "test", "F = 2*v1^3", 8), RAYGYRO_OK);
    cr_expect_eq(raygyro_model_read(model, "test", "F = 4*v1", 8), RAYGYRO_INVALID);
    cr_assert_not_null(raygyro_model_diagnostic(model, 0)->hint);
    raygyro_report *report = split_and_free(model);
    cr_expect_str_eq(raygyro_report_entry(report, "R", 0), "v1^2");
    raygyro_report_free(report);
}

/* One byte at a time; a '!' is a failure. */
static ptrdiff_t trickle(void *user, char *bytes, size_t size)
{
    const char **next = user;
    if (!**next || !size)
        return 0;
    *bytes = *(*next)++;
    return *bytes == '!' ? -1 : 1;
}

Test(api_model, a_source_may_deliver_in_pieces)
{
    raygyro_model *model = raygyro_model_new();
    cr_expect_eq(raygyro_model_read_from(model, "pipe", trickle, &(const char *){"F = 2*v1"}),
                 RAYGYRO_OK);
    raygyro_report *report = split_and_free(model);
    cr_expect_str_eq(raygyro_report_entry(report, "R", 0), "v1^2");
    raygyro_report_free(report);
}

Test(api_model, a_failing_source_leaves_no_half_model)
{
    raygyro_model *model = raygyro_model_new();
    raygyro_report *report;
    cr_expect_eq(raygyro_model_read_from(model, "pipe", trickle, &(const char *){"F = 2*v1!^3"}),
                 RAYGYRO_INVALID);
    cr_expect(strstr(diagnosis(model), "cannot read pipe"));
    cr_expect_eq(raygyro_split(model, &report), RAYGYRO_INVALID);
    raygyro_model_free(model);
}

Test(api_model, reading_stops_at_the_limit_on_input)
{
    const char *next = "F = 2*v1 + 3";
    raygyro_model *model = raygyro_model_new();
    raygyro_model_option(model, "limit", "input=8");
    cr_expect_eq(raygyro_model_read_from(model, "pipe", trickle, &next), RAYGYRO_LIMIT);
    cr_expect_str_eq(next, "+ 3");
    raygyro_model_free(model);
}

typedef struct {
    const char *text;
    rg_buffer output;
} job;

/* It makes no assertion, since those belong to the main thread. */
static void *split_repeatedly(void *user)
{
    job *j = user;
    for (int k = 0; k < 10; k++) {
        raygyro_model *model = raygyro_model_new();
        raygyro_report *report;
        raygyro_model_read(model, "test", j->text, strlen(j->text));
        if (raygyro_split(model, &report) == RAYGYRO_OK)
            raygyro_report_write(report, append_to_buffer, &j->output);
        raygyro_report_free(report);
        raygyro_model_free(model);
    }
    flint_cleanup();
    return NULL;
}

Test(api_model, two_threads_on_separate_models_get_what_one_would)
{
    job together[] = {{.text = "F = [(v1 + 7^30*v2 + q1)^4, sin(q2)*v1/(m + 1)]"},
                      {.text = "F = [sqrt(2 + q1^2)*v2^2, (v1 - c*v2)^5/3^50]"}};
    pthread_t threads[2];
    for (size_t k = 0; k < 2; k++)
        cr_assert_eq(pthread_create(&threads[k], NULL, split_repeatedly, &together[k]), 0);
    for (size_t k = 0; k < 2; k++)
        cr_assert_eq(pthread_join(threads[k], NULL), 0);
    for (size_t k = 0; k < 2; k++) {
        job alone = {.text = together[k].text};
        split_repeatedly(&alone);
        cr_expect_gt(alone.output.length, 0);
        cr_expect_str_eq(rg_buffer_text(&together[k].output), rg_buffer_text(&alone.output));
        rg_buffer_clear(&alone.output);
        rg_buffer_clear(&together[k].output);
    }
}
