/* A line on the terminal that says what is going on, once the work has taken a second. */
#ifndef CLI_PROGRESS_H
#define CLI_PROGRESS_H

#include <stddef.h>

/* Does nothing unless standard error is a terminal that can erase a line. */
void cli_progress_start(void);

/* The texts must last. A phase counts its `unit`s, if it has any, in `per_unit` steps each. */
void cli_progress_phase(const char *phase, const char *unit, size_t per_unit);
void cli_progress_add(size_t steps);

/* Erases the line, and shows none until the next phase or step. It may be called from a handler. */
void cli_progress_hide(void);

#endif
