#include "help.h"

#include "options.h"

enum { SUMMARY_COLUMN = 26 };

static void end_row(FILE *out, int column, const char *summary)
{
    fprintf(out, "%*s%s\n", SUMMARY_COLUMN - column, "", summary);
}

static void print_overview(FILE *out)
{
    fputs("raygyro splits a force F(q,v) exactly into dR/dv + G, where G does no work.\n"
          "\nCommands:\n",
          out);
    for (const cli_command *command = cli_commands; command->name; command++)
        end_row(out, fprintf(out, "  %s", command->name), command->summary);
    fputs("\nExamples:\n", out);
    for (const cli_command *command = cli_commands; command->name; command++)
        fputs(command->examples, out);
}

static void print_options(FILE *out, const cli_command *command)
{
    fputs("\nOptions, before or after MODEL:\n", out);
    for (const cli_option *option = cli_options; option->name; option++) {
        if (!cli_option_suits(option, command ? command->name : NULL))
            continue;
        int column =
            option->letter ? fprintf(out, "  -%c, ", option->letter) : fprintf(out, "%6s", "");
        column += fprintf(out, "--%s %s", option->name, option->value ? option->value : "");
        end_row(out, column, option->summary);
    }
}

void cli_help_print(FILE *out, const cli_command *command)
{
    fprintf(out, "Usage: raygyro %s [OPTION]... MODEL\n\n", command ? command->name : "COMMAND");
    if (command)
        fprintf(out, "%s\nExamples:\n%s", command->description, command->examples);
    else
        print_overview(out);
    fputs("\nMODEL is a file, or - or a pipe for standard input, or -e TEXT. A file reads:\n"
          "  coordinates x, y           # the velocities are then x' and y'\n"
          "  parameters c, eps\n"
          "  F = [-c*x' + eps*y'^2, -eps*x'*y']\n",
          out);
    print_options(out, command);
    fputs("\nFormats: text, json, latex; exact for sympy, mathematica; numeric code for c,\n"
          "numpy, matlab; check, the model with its results as claims. The command check\n"
          "has text, json, tap and junit.\n",
          out);
    fputs("\nExit status: 0 done, 1 a claim is false, 2 wrong usage or model, 3 over a limit,\n"
          "4 not proved or not certified, 5 output could not be written or an internal\n"
          "check failed. See 'man raygyro'.\n",
          out);
}
