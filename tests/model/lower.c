#include <criterion/criterion.h>

#include "reading.h"

Test(lower, numbers_are_exact)
{
    expect_force("[0.1, 798e-5, 2^3^2/4/2, -2^2, 2**-1]", "1/10, 399/50000, 64, -4, 1/2");
    expect_force("[123456789012345678901.5e1, 1e-21]",
                 "1234567890123456789015, 1/1000000000000000000000");
}

Test(lower, the_algebra_reports_at_the_operator)
{
    expect_refusal("F = v/(q - q)", "1:6:", "zero");
    expect_refusal("F = 9^9^9^9*v", "1:", "limit");
}

Test(lower, a_list_turns_whichever_way_a_product_needs)
{
    expect_force("C = [[1, 2], [3, 4]]; v = [v1, v2]; F = C*v", "v1 + 2*v2, 3*v1 + 4*v2");
    expect_force("[1, 2; 3, 4]*[v1, v2]'", "v1 + 2*v2, 3*v1 + 4*v2");
    expect_force("[1, 2; 3, 4]'*[v1; v2]", "v1 + 3*v2, 2*v1 + 4*v2");
    expect_force("[v1, v2]*[1, 2; 3, 4]", "v1 + 3*v2, 2*v1 + 4*v2");
    expect_force("v = [v1, v2]; F = [v'*diag(2, 3)*v, 0]", "2*v1^2 + 3*v2^2, 0");
    expect_force("([1; 2]*[3, 4])*[v1; v2]/2 - [v1, 0]", "1/2*v1 + 2*v2, 3*v1 + 4*v2");
    expect_force("[1, 2, 3; 4, 5, 6]*[v1, v2, 1]", "v1 + 2*v2 + 3, 4*v1 + 5*v2 + 6");
}

Test(lower, blocks_stack_and_stand_side_by_side)
{
    expect_force("a = [1, 2]; b = [3, 4]; F = [a; b]*[v1; 0]", "v1, 3*v1");
    expect_force("a = [1, 2]; b = [3, 4]; F = [a', b']*[v1; 0]", "v1, 2*v1");
    expect_force("a = [v1; v2]; F = [a; 7]", "v1, v2, 7");
    expect_refusal("a = [1, 2]; F = [a, a]*a", "1:18:", "more than one reading");
}

Test(lower, indices_count_from_one)
{
    expect_force("A = [1, 2; 3, 4]; F = [A[2, 1], A(1, 2), A[2][2], A[3 - 2][1]]", "3, 2, 4, 1");
    expect_force("v = [v[1], v[2]]; F = [v[2], v(1)]", "v2, v1");
    expect_force("velocities u[0], u[1]; u = [u[0], u[1]]; F = [u[1], u[0]]", "u1, u0");
    expect_refusal("velocities u0, u1; u = [u0, u1]\nF = [u[1], 0]", "2:6:", "these differ");
    expect_refusal("a = [1, 2]; F = a(0)", "1:19:", "from 1 to 2");
    expect_refusal("A = [1, 2; 3, 4]; F = A(3)", "1:23:", "takes 2 indices");
}

Test(lower, vector_functions_follow_their_formulas)
{
    expect_force("cross([1, 2, 3], [v1, v2, v3])", "-3*v2 + 2*v3, 3*v1 + -1*v3, -2*v1 + v2");
    expect_force("[dot([1, 2], [v1; v2]), norm([3, 4])]", "v1 + 2*v2, 5");
    expect_force("transpose(diag([2, 3]))*[v1, v2]", "2*v1, 3*v2");
    expect_equal_components("[norm([v1, v2]), sqrt(v1^2 + v2^2)]");
}

Test(lower, shapes_that_do_not_fit_are_errors)
{
    expect_refusal("[v1, v2] + 1", "1:10:", "cannot add a vector of 2 entries and a scalar");
    expect_refusal("[v1, v2]*[1, 2]", "1:9:", "dot(a, b)");
    expect_refusal("[1, 2; 3, 4]*[1; 2; 3]", "1:13:", "cannot multiply a 2 by 2 matrix by");
    expect_refusal("1/[v1, v2]", "1:2:", "cannot divide");
    expect_refusal("[v1, v2]^2", "1:9:", "to a power");
    expect_refusal("2^[1, 2]", "1:2:", "exponent must be a scalar");
    expect_refusal("[1, 2; 3]", "1:8:", "length 1, but the first has length 2");
    expect_refusal("[[1; 2], 3]", "1:10:", "cannot stand beside");
    expect_refusal("cross([1, 2], [1, 2])", "1:1:", "3 entries");
    expect_refusal("dot([1, 2], [1, 2, 3])", "1:1:", "one length");
    expect_refusal("diag([1, 2; 3, 4])", "1:1:", "one vector or several scalars");
    expect_refusal("F = v; a = sin([1, 2; 3, 4])", "1:16:", "must be a scalar");
}

Test(lower, a_matrix_too_large_meets_the_entries_limit)
{
    rg_buffer text = {0};
    rg_put(&text, "F = v\nA = diag(1");
    for (int k = 1; k <= 2000; k++)
        rg_put(&text, ", 1");
    rg_put(&text, ")");
    expect_refusal(rg_buffer_text(&text), "2:5:", "entries limit");
    rg_buffer_clear(&text);
}

Test(call, min_and_max_take_any_number_of_arguments)
{
    expect_force("[max(1, 5, 3, 2)*v1, min(4, 2, 3)]", "5*v1, 2");
    expect_refusal("max(v)", "1:1:", "max takes 2 arguments, not 1");
    expect_refusal("sin(v, 1)", "1:1:", "sin takes 1 argument, not 2");
}

Test(call, a_declared_function_stands_for_its_call_and_takes_no_velocity)
{
    expect_equal_components("functions a(q1, t); F = [a*v1, a(q1, t)*v1]");
    expect_refusal("functions a(q); F = a(v)", "1:23:", "cannot depend on a velocity");
    expect_refusal("functions a(v); F = v", "1:13:", "cannot depend on a velocity");
    expect_refusal("functions a(q); F = a(q, q)", "1:21:", "takes 1 argument");
    expect_refusal("functions a; F = v", "1:11:", "with its arguments");
}

Test(assume, an_assumption_holds_wherever_it_stands)
{
    expect_force("F = [abs(a)*v1, abs(e)]; assume 0 > a, 0 < e < 1", "-1*v1*a, e");
    expect_refusal("m = 0; assume m > 0; F = v", "1:15:", "assumption is false");
}
