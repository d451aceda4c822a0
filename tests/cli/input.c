#include "cli/shell.h"

SHELL_SUITE(cli_input);

Test(cli_input, a_model_reads_the_same_from_everywhere)
{
    expect_output("echo '-2*v' >m; raygyro split m >out; grep ^R out", "R = -v^2\n");
    expect_output("raygyro split - <m | cmp - out", "");
    expect_output("cat m | raygyro split | cmp - out", "");
    expect_output("cat m | raygyro split /dev/stdin | cmp - out", "");
    expect_output("raygyro split -e '-2*v' | cmp - out", "");
    expect_output("cp m ./--help; raygyro split -- --help | cmp - out", "");
}

Test(cli_input, a_long_pipe_is_read_to_its_end)
{
    expect_output("{ yes '2*v +' | head -n 100000; echo 0; } | raygyro split | grep ^R",
                  "R = 100000*v^2\n");
}

Test(cli_input, an_endless_pipe_meets_the_limit)
{
    expect_refusal("yes | raygyro split --limit input=100000", 3, "input limit");
}

Test(cli_input, an_error_names_where_the_model_came_from)
{
    expect_refusal("echo 'F = v )' >m; raygyro split m", 2, "m:1:7: error:");
    expect_refusal("raygyro split <m", 2, "<stdin>:1:7: error:");
    expect_refusal("raygyro split -e 'F = v )'", 2, "<command line>:1:7: error:");
}

Test(cli_input, what_cannot_be_read_is_wrong_usage)
{
    expect_refusal("raygyro split absent", 2, "cannot read 'absent': No such file");
    expect_refusal("mkdir folder; raygyro split folder", 2, "cannot read 'folder': Is a directory");
    expect_refusal("raygyro split <&-", 2, "cannot read '<stdin>'");
}

Test(cli_input, there_is_only_one_model)
{
    expect_refusal("raygyro split a b", 2, "more than one model");
    expect_refusal("raygyro split a -e v", 2, "more than one model");
    expect_refusal("raygyro split -e v -e v", 2, "more than one model");
}

Test(cli_input, a_warning_goes_to_standard_error_and_stops_nothing)
{
    expect_output("raygyro split -e 'F = 2*q' >out 2>err && grep -c warning: err && grep -c ^R out",
                  "1\n1\n");
}
