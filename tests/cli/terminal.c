#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "cli/shell.h"

SHELL_SUITE(cli_terminal);

/* What `script` writes to a new terminal, whose path it finds in $TTY. */
static const char *screen_after(const char *script)
{
    static char screen[4096];
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    setenv("TTY", ptsname(master), 1);
    setenv("TERM", "xterm", 1);
    unsetenv("NO_COLOR");
    shell_run(script);

    size_t length = 0;
    for (ssize_t count; (count = read(master, screen + length, sizeof screen - 1 - length)) > 0;)
        length += (size_t)count;
    screen[length] = '\0';
    close(master);
    return screen;
}

Test(cli_terminal, labels_are_coloured_on_a_terminal)
{
    const char *screen = screen_after("raygyro split -e v^6 --limit exponent=5 2>$TTY");
    cr_expect_not_null(strstr(screen, "\033[1;31merror:\033[0m"), "%s", screen);
    cr_expect_not_null(strstr(screen, "\033[1;36mhint:\033[0m"), "%s", screen);
}

Test(cli_terminal, colour_can_be_declined)
{
    cr_expect_not_null(strstr(screen_after("NO_COLOR=1 raygyro split -e '(' 2>$TTY"), " error: "));
    cr_expect_not_null(strstr(screen_after("TERM=dumb raygyro split -e '(' 2>$TTY"), " error: "));
}

Test(cli_terminal, the_keyboard_is_not_read_unasked)
{
    cr_expect_not_null(strstr(screen_after("raygyro split <$TTY 2>$TTY"), "no model"));
}

Test(cli_terminal, long_work_shows_its_phase_and_then_erases_it)
{
    const char *screen = screen_after("{ sleep 1.6; echo v; } | raygyro split >out 2>$TTY");
    cr_expect_not_null(strstr(screen, "raygyro: reading and expanding (1 s)"), "%s", screen);
    cr_expect_str_eq(screen + strlen(screen) - 4, "\r\033[K");
    expect_output("{ sleep 1.3; echo v; } | raygyro split 2>&1 >out", "");
}
