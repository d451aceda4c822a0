#include <criterion/criterion.h>

#include "support/reading.h"

static bool hides_constant(const char *text)
{
    reading *r = read_model(text, NULL, NULL);
    cr_assert_not_null(r->model, "%s\n%s", text, last_text(r));
    rg_expr component = r->model->force.items[0];
    bool is_hidden = !rg_equal(component, r->model->force.items[1]);
    free_reading(r);
    return is_hidden;
}

Test(constants, a_later_declaration_or_definition_hides_a_constant_of_c)
{
    cr_expect(hides_constant("F = [M_PI*v1, pi*v1]; parameters M_PI"));
    cr_expect(hides_constant("F = [M_PI*v1, pi*v1]\nParameters: a = 2,\n M_PI"));
    cr_expect(hides_constant("F = [M_PI*v1, pi*v1]; coordinates x, M_PI; velocities v1, v2"));
    cr_expect(hides_constant("F = [M_PI*u, pi*u]; velocities u, M_PI"));
    cr_expect(hides_constant("F = [M_PI*v1, pi*v1]; functions M_PI(q1)"));
    cr_expect(hides_constant("F = [M_PI*v1, pi*v1]; M_PI = 3"));
}

Test(constants, a_mere_mention_does_not_hide_a_constant_of_c)
{
    cr_expect_not(hides_constant("F = [M_PI*v1, pi*v1]; parameters a = M_PI"));
    cr_expect_not(hides_constant("F = [M_PI*v1, pi*v1]; parameters a = min(2, M_PI)"));
    cr_expect_not(hides_constant("F = [M_PI*v1, pi*v1]; assume M_PI > q1"));
}
