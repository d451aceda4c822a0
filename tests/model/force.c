#include <criterion/criterion.h>

#include "reading.h"

Test(force, components_go_by_number_or_by_label_in_any_order)
{
    expect_force("F2 = F1*v1; F1 = v2", "v2, v1*v2");
    expect_force("F[2] = 0; F[1] = v2", "v2, 0");
    expect_force("coordinates x, y; F[y] = x'; F[x] = 2", "2, x'");
    expect_force("coordinates x, y; velocities y', x'; F[x] = 1; F[y'] = x'", "x', 1");
    expect_force("velocities u, w; F[w] = u; F1 = 0", "0, u");
}

Test(force, beside_a_whole_force_numbered_names_are_ordinary)
{
    expect_force("F1 = 3; F = [F1*v1, F2]", "3*v1, F2");
    expect_force("F0 = 3; F1 = F0*v", "3*v");
}

Test(force, every_component_is_written_once)
{
    expect_refusal("F1 = v1\nF3 = v3", "2:1:", "F2 is missing");
    expect_refusal("F1 = v1\nF99999999999 = 1", "2:1:", "F2 is missing");
    expect_refusal("velocities u, w\nF1 = u", "2:1:", "F2 is missing");
    expect_refusal("velocities u\nF1 = u\nF2 = u", "3:1:", "no component 2");
    expect_refusal("coordinates x\nF1 = 1\nF[x] = 2", "3:1:", "already defined on line 2");
    expect_refusal("F[0] = v1; F[1] = v1", "1:1:", "no component 0");
    expect_refusal("F0 = v1; F1 = v1", "1:1:", "no component 0");
    expect_refusal("coordinates x; F[z] = 1", "1:18:", "not a declared coordinate");
    expect_refusal("coordinates x, y; velocities u; F[x] = 1", "1:35:", "by its velocity");
    expect_refusal("F1 = [v1, 1]", "1:6:", "must be a scalar");
}

Test(force, its_shape_matches_the_velocities)
{
    expect_refusal("velocities u, v, r\nF = [u, v]", "2:5:", "2 components, but the model has 3");
    expect_refusal("F = [1, 2; 3, 4]", "1:5:", "not a 2 by 2 matrix");
}

Test(force, there_is_exactly_one)
{
    expect_refusal("", "1:1:", "no force");
    expect_refusal("k = v", "1:1:", "no force");
    expect_refusal("F = v\nk*v", "2:1:", "not part of any statement");
    expect_refusal("v\nk*v", "2:1:", "not part of any statement");
}

Test(force, an_option_chooses_another_definition)
{
    expect_force_with("drag = [-v1, -v2]; F = drag + [v2, 0]", NULL, "drag", "-1*v1, -1*v2");
    expect_force_with("Q1 = v2; Q2 = 1", NULL, "Q", "v2, 1");
    expect_refusal_with("drag = v", NULL, "darg", "0:0:", "did you mean 'drag'");
    expect_refusal_with("F = v", NULL, "", "0:0:", "needs the name");
}

Test(force, each_component_keeps_its_place)
{
    reading *r = read_model("F = [v1,\n  -v2]", NULL, NULL);
    cr_expect_eq(rg_span_line(r->model->spans[1]), 2);
    cr_expect_eq(rg_span_column(r->model->spans[1]), 3);
    free_reading(r);
}

Test(force, a_forgotten_equals_sign_makes_no_parameter)
{
    expect_refusal("velocities u\nF -c*u", "2:1:", "names the force");
    expect_refusal("F1 -c*v", "1:1:", "names the force");
    expect_refusal("force -c*v", "1:7:", "no point to act at");
    expect_refusal("Potential -m*g*q", "1:1:", "needs its coordinates");
    expect_force("speed = 2*v; force = speed; F = force", "2*v");
}

Test(force, a_coordinate_labels_only_its_own_rate)
{
    expect_refusal("coordinates x, y; velocities vy, vx\nF[x] = 1; F[y] = 2",
                   "2:3:", "by its velocity");
}

Test(force, a_line_that_was_joined_on_is_named)
{
    expect_refusal("c = 2\n-c*v", "2:1:", "continues line 1");
    expect_refusal("parameters c\n-c*v", "2:1:", "continues line 1");
    expect_refusal("parameters c = 1\n-c*v", "2:1:", "continues line 1");
}

Test(force, an_option_does_not_change_how_the_model_spells_its_state)
{
    expect_force_with("F = -c*q*v", "q1 = 2", NULL, "-2*v*c");
    expect_force_with("F = -c*v1", "c = q", NULL, "-1*v1*q1");
}
