#include "cli/shell.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Criterion runs each test in a process of its own. */
static char folder[] = "/tmp/raygyro-test-XXXXXX";

void shell_start(void)
{
    cr_assert_not_null(getenv("RAYGYRO"), "RAYGYRO must name the program; `make test` sets it");
    cr_assert_not_null(mkdtemp(folder));
    cr_assert_eq(chdir(folder), 0);
}

static int remove_entry(const char *path, const struct stat *file, int kind, struct FTW *place)
{
    (void)file, (void)kind, (void)place;
    return remove(path);
}

void shell_stop(void)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

static _Noreturn void become_shell(const char *script, FILE *out, FILE *err)
{
    /* The test's own parents may have ignored these, as a shell does for a background job. */
    signal(SIGINT, SIG_DFL);
    signal(SIGHUP, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    dup2(fileno(out), STDOUT_FILENO);
    dup2(fileno(err), STDERR_FILENO);
    execl("/bin/sh", "sh", "-c",
          "export LC_ALL=C; PATH=${RAYGYRO%/*}:$PATH; eval \"$1\" </dev/null", "sh", script, NULL);
    _exit(EXIT_FAILURE);
}

static void take_text(char *text, size_t size, FILE *file)
{
    rewind(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    fclose(file);
}

shell_outcome shell_run(const char *script)
{
    FILE *out = tmpfile();
    FILE *err = tmpfile();
    cr_assert(out && err);
    pid_t child = fork();
    if (child == 0)
        become_shell(script, out, err);
    int status = 0;
    cr_assert(child > 0 && waitpid(child, &status, 0) == child);

    shell_outcome outcome = {.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1};
    take_text(outcome.out, sizeof outcome.out, out);
    take_text(outcome.err, sizeof outcome.err, err);
    return outcome;
}

void expect_output(const char *script, const char *out)
{
    shell_outcome outcome = shell_run(script);
    cr_expect(outcome.status == 0 && !outcome.err[0] && strcmp(outcome.out, out) == 0,
              "%s\nshould print:\n%s\nbut exited %d with:\n%s%s", script, out, outcome.status,
              outcome.out, outcome.err);
}

void expect_refusal(const char *script, int status, const char *mention)
{
    shell_outcome outcome = shell_run(script);
    cr_expect(outcome.status == status && !outcome.out[0] && strstr(outcome.err, mention),
              "%s\nshould exit %d and mention \"%s\", but exited %d with:\n%s%s", script, status,
              mention, outcome.status, outcome.out, outcome.err);
}
