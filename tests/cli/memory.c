#include "cli/shell.h"

#define LARGE "-e '[(1 + q1 + q2 + v1 + v2)^20, 0]'"

SHELL_SUITE(cli_memory);

Test(cli_memory, the_budget_refuses_what_a_larger_one_allows)
{
    expect_refusal("raygyro split " LARGE " --max-memory 100K", 3, "memory limit of 100K");
    expect_refusal("raygyro split " LARGE " --max-memory 100K", 3, "--max-memory 200K");
    expect_output("raygyro split " LARGE " --max-memory 100M >out", "");
}

Test(cli_memory, the_digits_of_long_numbers_count)
{
    expect_refusal("raygyro split -e '1000001^150000*v' --max-memory 1M", 3, "memory limit");
}

Test(cli_memory, sizes_are_read_in_their_usual_spellings)
{
    expect_refusal("raygyro split " LARGE " --max-memory 2048", 3, "limit of 2K");
    expect_refusal("raygyro split " LARGE " --max-memory 1.5kb", 3, "limit of 1.5K");
    expect_refusal("raygyro split " LARGE " --max-memory 0.125MiB", 3, "limit of 128K");
    expect_output("raygyro split -e v --max-memory 99999999999999999999T >out", "");
}

Test(cli_memory, anything_else_is_no_size)
{
    expect_refusal("raygyro split -e v --max-memory 0", 2, "not a size");
    expect_refusal("raygyro split -e v --max-memory -1G", 2, "not a size");
    expect_refusal("raygyro split -e v --max-memory inf", 2, "not a size");
    expect_refusal("raygyro split -e v --max-memory 1X", 2, "not a size");
    expect_refusal("raygyro split -e v --max-memory G", 2, "not a size");
    expect_refusal("raygyro split -e v --max-memory=", 2, "not a size");
}

/* AddressSanitizer reserves terabytes of address space, so it cannot start under `ulimit -v`. */
static void need_a_plain_build(void)
{
    if (shell_run("grep -q __asan_init \"$RAYGYRO\"").status == 0)
        cr_skip_test("the program is built with AddressSanitizer");
}

Test(cli_memory, the_default_budget_follows_the_limit_on_address_space)
{
    need_a_plain_build();
    expect_refusal("ulimit -v 262144; yes | raygyro split", 3, "memory limit of 224M");
}

Test(cli_memory, a_failure_of_malloc_is_a_limit_too)
{
    need_a_plain_build();
    expect_refusal("ulimit -v 262144; yes | raygyro split --max-memory 1T -o out", 3, "ulimit -v");
    expect_output("ls -A", "");
}
