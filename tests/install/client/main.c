/* A user's program, built against the installed headers. It prints R twice, once from each. */
#include <stdio.h>
#include <string.h>

#include <raygyro.h>
#include <raygyro_flint.h>

static const char FORCE[] = "-6*v^2";

static raygyro_status split_text(void)
{
    raygyro_model *model = raygyro_model_new();
    raygyro_report *report = NULL;
    raygyro_status status = raygyro_model_read(model, "client", FORCE, strlen(FORCE));
    if (status == RAYGYRO_OK)
        status = raygyro_split(model, &report);
    if (status == RAYGYRO_OK)
        puts(raygyro_report_entry(report, "R", 0));
    raygyro_report_free(report);
    raygyro_model_free(model);
    return status;
}

static raygyro_status split_polynomial(void)
{
    const char *names[] = {"v"};
    const slong velocities[] = {0};
    fmpq_mpoly_ctx_t ctx;
    fmpq_mpoly_t F, R, dR, G;
    fmpq_mpoly_ctx_init(ctx, 1, ORD_LEX);
    fmpq_mpoly_init(F, ctx);
    fmpq_mpoly_init(R, ctx);
    fmpq_mpoly_init(dR, ctx);
    fmpq_mpoly_init(G, ctx);

    fmpq_mpoly_set_str_pretty(F, FORCE, names, ctx);
    raygyro_status status = raygyro_split_fmpq_mpoly(R, dR, G, F, velocities, 1, ctx);
    char *text = fmpq_mpoly_get_str_pretty(R, names, ctx);
    puts(text);

    flint_free(text);
    fmpq_mpoly_clear(F, ctx);
    fmpq_mpoly_clear(R, ctx);
    fmpq_mpoly_clear(dR, ctx);
    fmpq_mpoly_clear(G, ctx);
    fmpq_mpoly_ctx_clear(ctx);
    return status;
}

int main(void)
{
    return split_text() != RAYGYRO_OK || split_polynomial() != RAYGYRO_OK;
}
