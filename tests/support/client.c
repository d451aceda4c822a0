#include "support/client.h"

#include <criterion/criterion.h>

const char *diagnosis(const raygyro_model *model)
{
    const char *text = "";
    for (size_t k = 0; raygyro_model_diagnostic(model, k); k++)
        text = raygyro_model_diagnostic(model, k)->text;
    return text;
}

static void require_ok(const raygyro_model *model, raygyro_status status)
{
    cr_assert_eq(status, RAYGYRO_OK, "%s", diagnosis(model));
}

raygyro_model *model_of(const char *text, const char *option)
{
    raygyro_model *model = raygyro_model_new();
    if (option)
        require_ok(model, raygyro_model_option(model, option, "true"));
    require_ok(model, raygyro_model_read(model, "test", text, strlen(text)));
    return model;
}

raygyro_report *split_and_free(raygyro_model *model)
{
    raygyro_report *report;
    require_ok(model, raygyro_split(model, &report));
    raygyro_model_free(model);
    return report;
}

raygyro_report *split_of(const char *text, const char *option)
{
    return split_and_free(model_of(text, option));
}

raygyro_model *model_of_polys(ring *r, const poly *F, slong n, const char *option)
{
    rg_buffer text = {0};
    for (slong k = 0; k < r->width; k++) {
        const char *lead = k == 0 ? "velocities " : k == n ? "\ncoordinates " : ", ";
        rg_put_format(&text, "%s%s", lead, r->names[k]);
    }
    for (slong k = 0; k < n; k++)
        rg_put_format(&text, "\nF%ld = %s", (long)k + 1, poly_text(r, F[k]));
    raygyro_model *model = model_of(rg_buffer_text(&text), option);
    rg_buffer_clear(&text);
    return model;
}

raygyro_report *split_of_polys(ring *r, const poly *F, slong n, const char *option)
{
    return split_and_free(model_of_polys(r, F, n, option));
}

poly entry_as_poly(ring *r, raygyro_report *report, const char *key, slong index)
{
    return poly_read(r, raygyro_report_entry(report, key, (size_t)index));
}

int append_to_buffer(void *user, const char *bytes, size_t length)
{
    rg_put_bytes(user, bytes, length);
    return 0;
}

char *written_split(raygyro_model *model, const char *format)
{
    raygyro_report *report;
    rg_buffer text = {0};
    require_ok(model, raygyro_model_option(model, "format", format));
    require_ok(model, raygyro_split(model, &report));
    require_ok(model, raygyro_report_write(report, append_to_buffer, &text));
    raygyro_report_free(report);
    return rg_buffer_take(&text);
}
