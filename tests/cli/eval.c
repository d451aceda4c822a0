#include "cli/shell.h"

SHELL_SUITE(cli_eval);

Test(cli_eval, the_force_its_parts_and_the_power_are_printed)
{
    expect_output(
        "raygyro eval -e '[0, v1]' --at 'v1=3, v2=4'",
        "F1 = 0\nF2 = 3\nR = 6\ndR/dv1 = 2\ndR/dv2 = 1.5\nG1 = -2\nG2 = 1.5\npower = 12\n");
}

Test(cli_eval, as_many_digits_are_printed_as_were_asked_for)
{
    expect_output("raygyro eval -e 'sin(v)/v' --at v=2 --digits 30 | grep '^R'",
                  "R = 1.60541297680269484857672014820\n");
}

Test(cli_eval, a_limit_is_said_to_be_one)
{
    expect_output("raygyro eval -e 'sin(v)/v' --at v=0 | grep -c '^#.*limit'", "1\n");
}

Test(cli_eval, what_cannot_be_certified_exits_with_4)
{
    expect_refusal("raygyro eval -e '-sgn(v)' --at v=0", 4, "jump");
    expect_refusal("raygyro eval -e '1/(1 - v)^2' --at v=2", 4, "certified");
}

Test(cli_eval, a_wrong_point_exits_with_2)
{
    expect_refusal("raygyro eval -e '-c*v' --at v=1", 2, "no value for c");
    expect_refusal("raygyro eval -e 'assume c > 0; F = -c*v' --at 'v=1, c=0'", 2, "c > 0");
}
