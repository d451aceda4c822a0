/* Differentiation cannot see a constant of integration; the verifier must. */
#include <criterion/criterion.h>

#include "split/split.h"
#include "support/reading.h"

/* For the force [first, second] in x and y. */
static bool is_accepted(const char *first, const char *second, const char *R)
{
    rg_buffer text = {0};
    rg_put_format(&text, "velocities x, y, z; F = [%s, %s, %s]", first, second, R);
    reading *r = read_model(rg_buffer_text(&text), NULL, NULL);
    cr_assert_not_null(r->model, "%s", last_text(r));
    rg_scope scope = rg_enter(r->cx);
    rg_force typed = {r->model->velocities.items, r->model->force.items, NULL, 3};
    rg_force force = rg_opened_force(r->cx, &typed);
    force.n = 2;
    rg_split split = rg_split_from(r->cx, &force, force.components[2]);
    bool holds = rg_split_holds(r->cx, &force, &split);
    rg_leave(r->cx, scope, NULL);
    free_reading(r);
    rg_buffer_clear(&text);
    return holds;
}

Test(general_check, a_wrong_constant_beyond_a_switch_is_rejected)
{
    cr_expect(is_accepted("sgn(x - 1)", "0", "abs(x - 1) - 1"));
    cr_expect_not(is_accepted("sgn(x - 1)", "0", "x*sgn(x - 1)"));
    cr_expect(is_accepted("0", "sgn(x - 1)", "y*(abs(x - 1) - 1)/x"));
    cr_expect_not(is_accepted("0", "sgn(x - 1)", "y*sgn(x - 1)"));
    cr_expect(is_accepted("max(0, x - b)", "0", "(max(0, x - b)^2 - max(0, -b)^2)/2"));
    cr_expect_not(is_accepted("max(0, x - b)", "0", "max(0, x - b)^2/2"));
}

Test(general_check, a_jump_at_a_switch_that_is_not_affine_is_rejected)
{
    cr_expect_not(is_accepted("1", "0", "x + 1 + sgn(x^2 + y^2 - 1)"));
    cr_expect_not(is_accepted("1", "0", "x + 1 + sgn(x^2 + y - 1)"));
    cr_expect_not(is_accepted("1", "0", "x + 1 + sgn(abs(x - 3) - 1) - 2"));
}

Test(general_check, a_jump_hidden_in_an_angle_is_rejected)
{
    cr_expect(is_accepted("1/(1 + (x - 1)^2)", "0", "atan(x - 1) + pi/4"));
    cr_expect_not(is_accepted("1/(1 + (x - 1)^2)", "0", "-atan(1/(x - 1)) - pi/4"));
    cr_expect_not(is_accepted("1", "0", "atan(tan(x))"));
    cr_expect_not(is_accepted("1/(1 + (x - 1)^2)", "0", "3*pi/4 - atan2(x - 1, -1) - 3*pi/2"));
}

Test(general_check, a_constant_that_depends_on_the_direction_is_rejected)
{
    cr_expect(is_accepted("sgn(x)", "0", "abs(x)"));
    cr_expect_not(is_accepted("sgn(x)", "0", "abs(x) + sgn(x)"));
    cr_expect_not(is_accepted("sgn(x)", "0", "abs(x) + x/y"));
    cr_expect_not(is_accepted("sgn(x)", "0", "abs(x) + atan2(y, x)"));
    cr_expect(is_accepted("0", "sin(x)", "y*(1 - cos(x))/x"));
    cr_expect_not(is_accepted("0", "sin(x)", "-y*cos(x)/x"));
}
