#include "options.h"

#include <stddef.h>

const cli_option cli_options[] = {
    {"expression", "TEXT", "read the model from TEXT, not from a file", 'e', CLI_EXPRESSION},
    {"set", "NAME=VALUE", "give a parameter an exact value; may be repeated", 0, CLI_FOR_LIBRARY},
    {"force", "NAME", "use the definition NAME as the force", 0, CLI_FOR_LIBRARY},
    {"dissipation", NULL, "print the textbook D = -R in place of R", 0, CLI_FOR_LIBRARY},
    {"matrix", NULL, "add the skew matrix S with G = S v", 0, CLI_FOR_LIBRARY},
    {"format", "FORMAT", "text (the default) or json", 'f', CLI_FOR_LIBRARY},
    {"output", "FILE", "write to FILE, wholly or not at all", 'o', CLI_OUTPUT},
    {"limit", "NAME=N", "move the limit that a refusal names; may be repeated", 0, CLI_FOR_LIBRARY},
    {"max-memory", "SIZE", "use at most this much memory, such as 500M or 8G", 0, CLI_MAX_MEMORY},
    {"help", NULL, "print this help", 'h', CLI_HELP},
    {"version", NULL, "print the version", 0, CLI_VERSION},
    {0},
};
