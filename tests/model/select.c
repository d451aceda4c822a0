#include <criterion/criterion.h>

#include "reading.h"

#define NU "velocities u, w; nu = [u; w]\n"

Test(select, a_numbered_name_is_an_entry_once_the_text_reaches_the_last)
{
    expect_force(NU "F = [nu_1, nu(2)]", "u, w");
    expect_force(NU "a = nu2; F = [nu1, a]", "u, w");
    expect_symbols("a = c1; c = [c1, c2]; F = [a*v1, c2]", "v1 v2; q1 q2; c1 c2");
    expect_symbols("a = c1; c = a + 1; F = c*v", "v; q; c1");
}

Test(select, a_numbered_name_is_never_a_parameter)
{
    expect_refusal(NU "F = [nu_1, 0]", "2:6:", "counted from 0 or from 1");
    expect_refusal(NU "F = [nu0, nu1]", "2:6:", "either a constant or an entry");
    expect_refusal(NU "F = [nu3, nu2]", "2:6:", "either a constant or an entry");
    expect_refusal("C = [1, 2; 3, 4]\nF = C12*v", "2:5:", "C(1, 1)");
    expect_refusal_with(NU "F = [nu1, nu2]", "nu1 = 3", NULL, "1:1:", "unknown name");
}

Test(select, square_brackets_count_from_zero_where_the_text_does)
{
    expect_force(NU "F = [nu[1], nu[0]]", "w, u");
    expect_force("A = [1, 2; 3, 4]; F = [A[0][1], A[1, 1]]", "2, 4");
    expect_refusal(NU "F = [nu[0], nu[2]]", "2:16:", "from 0 to 1");
    expect_refusal(NU "F = [k[0], nu[1]]", "2:12:", "counts either from 0");
}

Test(select, default_names_beside_code_are_not_counted_in_silence)
{
    static const char *const texts[] = {"F = np.array([0, -c*v[1]*np.abs(v[1])])",
                                        "[0, -c*std::pow(v[1], 3)]",
                                        "[v1, np.sin(q[1])]",
                                        "[0, v[1]**3]",
                                        "[0, fabs(v[1])]",
                                        "[0, M_PI*q[1]']",
                                        "[0, 1.5f*v[1]]",
                                        "[0, c[0]*v[1]]",
                                        "[q[0]*v1, v2]",
                                        "[v[0], 0]",
                                        "[0+0+0+0+0+0+0+0+0 + v[1]**3 + v[1], 0]",
                                        "w = Matrix([v1, v2, v3]); F = [w[1]*w[2], 0, 0]"};
    for (size_t k = 0; k < RG_COUNT(texts); k++)
        expect_refusal(texts[k], "1:", "counts either from 0");
    expect_force("np.array([v[2], v[1]])", "v2, v1");
    expect_force("[0, v[1]^3]", "0, v1^3");
    expect_force("velocities v[0], v[1]; F = np.array([0, v[1]])", "0, v1");
}
