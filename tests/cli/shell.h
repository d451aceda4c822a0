/* Runs the real program from shell scripts, in a folder that belongs to one test. */
#ifndef TESTS_CLI_SHELL_H
#define TESTS_CLI_SHELL_H

#include <criterion/criterion.h>

#define SHELL_SUITE(name) TestSuite(name, .init = shell_start, .fini = shell_stop)

/* The program is the one that the variable RAYGYRO names. */
void shell_start(void);
void shell_stop(void);

/* Long texts are cut short. */
typedef struct {
    int status;
    char out[8192], err[8192];
} shell_outcome;

/* In `script`, standard input is empty and `raygyro` is the program. */
shell_outcome shell_run(const char *script);

/* Exit 0, nothing on standard error, and exactly `out` on standard output. */
void expect_output(const char *script, const char *out);

/* That status, nothing on standard output, and `mention` somewhere on standard error. */
void expect_refusal(const char *script, int status, const char *mention);

#endif
