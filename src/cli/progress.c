/* A timer's signal draws the line, since the work may be one long call into FLINT. */
#include "progress.h"

#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { TICKS_A_SECOND = 4, LONGEST_LINE = 120 };

#define ERASE "\r\033[K"

/* A handler takes no argument to carry these in. */
static struct {
    const char *_Atomic phase, *_Atomic unit;
    atomic_size_t per_unit, steps, ticks;
    atomic_bool hidden, drawn;
} progress;

static char *put_text(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
    return at;
}

static char *put_count(char *at, size_t count)
{
    at = count >= 10 ? put_count(at, count / 10) : at;
    *at = (char)('0' + count % 10);
    return at + 1;
}

static void put_on_screen(const char *text, size_t length)
{
    int error = errno;
    progress.drawn = write(STDERR_FILENO, text, length) > (ssize_t)strlen(ERASE);
    errno = error;
}

static void draw(int signal_number)
{
    (void)signal_number;
    size_t seconds = 1 + progress.ticks++ / TICKS_A_SECOND;
    const char *phase = progress.phase;
    const char *unit = progress.unit;
    if (!phase || progress.hidden)
        return;
    char line[LONGEST_LINE];
    char *at = put_text(put_text(line, ERASE "raygyro: "), phase);
    if (unit && progress.steps >= progress.per_unit)
        at = put_text(
            put_text(put_count(put_text(at, ", "), progress.steps / progress.per_unit), " "), unit);
    at = put_text(put_count(put_text(at, " ("), seconds), " s)");
    put_on_screen(line, (size_t)(at - line));
}

void cli_progress_start(void)
{
    const char *terminal = getenv("TERM");
    if (!isatty(STDERR_FILENO) || (terminal && strcmp(terminal, "dumb") == 0))
        return;
    struct sigaction action = {.sa_handler = draw, .sa_flags = SA_RESTART};
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGRTMIN};
    struct itimerspec times = {.it_value.tv_sec = 1,
                               .it_interval.tv_nsec = 1000000000 / TICKS_A_SECOND};
    timer_t timer;
    if (sigaction(SIGRTMIN, &action, NULL) == 0 &&
        timer_create(CLOCK_MONOTONIC, &event, &timer) == 0)
        timer_settime(timer, 0, &times, NULL);
}

void cli_progress_phase(const char *phase, const char *unit, size_t per_unit)
{
    cli_progress_hide();
    progress.phase = phase;
    progress.unit = unit;
    progress.per_unit = per_unit;
    progress.steps = 0;
    progress.hidden = false;
}

void cli_progress_add(size_t steps)
{
    progress.steps += steps;
    progress.hidden = false;
}

void cli_progress_hide(void)
{
    progress.hidden = true;
    if (progress.drawn)
        put_on_screen(ERASE, strlen(ERASE));
}
