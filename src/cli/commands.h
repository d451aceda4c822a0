/* The commands, a row each. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "raygyro.h"

typedef struct {
    const char *name;
    /* NULL for check, which takes many models. */
    raygyro_status (*run)(raygyro_model *model, const char *at, raygyro_report **report);
    const char *operands;    /* for the usage line */
    const char *phase;       /* what it is said to be doing */
    const char *summary;     /* one line */
    const char *description; /* whole lines, as are the examples */
    const char *examples;
} cli_command;

/* Ends in a row with no name. */
extern const cli_command cli_commands[];

/* As raygyro_option_choice, with the formats that the program adds. `command` may be NULL. */
const char *cli_choice(const cli_command *command, const char *option, size_t index);

#endif
