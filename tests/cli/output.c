#include "cli/shell.h"

/* Its result is larger than a pipe or a buffer holds. */
#define LARGE "-e '[(1 + q1 + q2 + v1 + v2)^20, 0]'"

#define EXPECT_ONLY_THE_OLD_FILE() expect_output("ls -A; cat out", "out\nold\n")

SHELL_SUITE(cli_output);

Test(cli_output, a_file_gets_what_standard_output_would)
{
    expect_output("raygyro split " LARGE " -o out && ls -A", "out\n");
    expect_output("raygyro split " LARGE " | cmp - out", "");
    expect_output("raygyro split " LARGE " -o - | cmp - out", "");
}

Test(cli_output, a_new_file_obeys_the_umask_and_an_old_one_keeps_its_mode)
{
    expect_output("umask 027; raygyro split -e v -o out && stat -c %a out", "640\n");
    expect_output("chmod 604 out; raygyro split -e v -o out && stat -c %a out", "604\n");
}

Test(cli_output, links_are_followed_even_to_a_file_that_is_not_there_yet)
{
    expect_output("mkdir sub; ln -s target sub/inner; ln -s sub/inner outer;"
                  "raygyro split -e '2*v' -o outer && test -L outer && grep ^R sub/target",
                  "R = v^2\n");
    expect_output("raygyro split -e '4*v' -o outer && test -L sub/inner && grep ^R sub/target",
                  "R = 2*v^2\n");
    expect_refusal("ln -s loop loop; raygyro split -e v -o loop", 5, "cannot write 'loop'");
}

Test(cli_output, a_fifo_is_written_and_not_replaced)
{
    expect_output("mkfifo fifo; grep ^R fifo & raygyro split -e '2*v' -o fifo; wait; test -p fifo",
                  "R = v^2\n");
}

Test(cli_output, a_descriptor_keeps_its_place_among_the_shells_other_output)
{
    expect_output("{ echo before; raygyro split -e '2*v' -o /dev/stdout; echo after; } >out;"
                  "grep '^[abR]' out",
                  "before\nR = v^2\nafter\n");
    expect_output("echo before >out; raygyro split -e '2*v' -o /dev/fd/3 3>>out; grep '^[bR]' out",
                  "before\nR = v^2\n");
}

Test(cli_output, a_refusal_leaves_the_old_file)
{
    expect_refusal("echo old >out; raygyro split -e 'v +' -o out", 2, "error:");
    expect_refusal("raygyro split " LARGE " --max-memory 100K -o out", 3, "limit");
    expect_refusal("raygyro split -e 'v +' -o new", 2, "error:");
    EXPECT_ONLY_THE_OLD_FILE();
}

Test(cli_output, a_write_that_fails_halfway_leaves_the_old_file)
{
    expect_refusal("echo old >out; ulimit -f 8; raygyro split " LARGE " -o out", 5, "too large");
    EXPECT_ONLY_THE_OLD_FILE();
}

/* Once it has taken more than a pipe holds, the program has its output open. */
#define INTERRUPT(signal)                                                  \
    "{ yes '' | head -n 2000000; kill -" signal " $(cat pid); rm pid; } |" \
    "sh -c 'echo $$ >pid; exec raygyro split -o out'; kill -l $?"

Test(cli_output, a_signal_leaves_the_old_file)
{
    expect_output("echo old >out", "");
    cr_expect_str_eq(shell_run(INTERRUPT("INT")).out, "INT\n");
    cr_expect_str_eq(shell_run(INTERRUPT("TERM")).out, "TERM\n");
    cr_expect_str_eq(shell_run(INTERRUPT("HUP")).out, "HUP\n");
    EXPECT_ONLY_THE_OLD_FILE();
}

Test(cli_output, the_model_is_never_overwritten)
{
    expect_refusal("echo v >m; raygyro split m -o ./m", 2, "overwrite the model");
    expect_refusal("ln -s m link; raygyro split m -o link", 2, "overwrite the model");
    expect_refusal("raygyro split -o m <m", 2, "overwrite the model");
    expect_output("cat m", "v\n");
}

Test(cli_output, a_place_that_cannot_be_written_is_a_failure)
{
    expect_refusal("raygyro split -e v -o absent/out", 5, "cannot write 'absent/out'");
    expect_refusal("raygyro split -e v -o .", 5, "Is a directory");
    expect_refusal("raygyro split -e v -o ''", 5, "cannot write ''");
    expect_refusal("raygyro split -e v >&-", 5, "standard output");
}

Test(cli_output, a_full_disk_is_a_failure)
{
    expect_refusal("raygyro split -e v >/dev/full", 5, "No space left");
    expect_refusal("raygyro split " LARGE " >/dev/full", 5, "No space left");
    expect_refusal("raygyro --help >/dev/full", 5, "No space left");
}

Test(cli_output, a_closed_pipe_is_a_quiet_failure_and_no_signal)
{
    expect_output("{ raygyro split " LARGE "; echo $? >status; } | true; cat status", "5\n");
}
