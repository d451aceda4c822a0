#include "commands.h"

#include <string.h>

#include "findings.h"

static raygyro_status split(raygyro_model *model, const char *at, raygyro_report **report)
{
    (void)at;
    return raygyro_split(model, report);
}

const cli_command cli_commands[] = {
    {
        .name = "split",
        .run = split,
        .operands = "MODEL",
        .phase = "splitting and verifying",
        .summary = "print R, dR/dv and G, verified exactly",
        .description = "Splits a force F(q,v) into dR/dv + G, where G does no work: <G,v> = 0.\n"
                       "Prints R, dR/dv and G, where they hold, and how they were verified.\n",
        .examples = "  raygyro split -e 'F = [q1*v2, v1*v2]'\n"
                    "      A force in the default names: coordinates q1, q2, velocities v1, v2.\n"
                    "  raygyro split --dissipation -e '-c*v - 0.1*v^3'\n"
                    "      The textbook dissipation function. The name c is a parameter.\n"
                    "  raygyro split --matrix -e 'velocities u, w, r; F = [m*w*r, -m*u*r, -d*r]'\n"
                    "      Names of your own, and the skew matrix of the gyroscopic part.\n"
                    "  raygyro split ship.force --set m=25 -f json -o ship.json\n"
                    "      A model from a file, with one parameter fixed, saved as JSON.\n"
                    "  raygyro split ship.force -f latex --standalone --only R,G -o ship.tex\n"
                    "      Two of the results, typeset as a whole document.\n"
                    "  raygyro split ship.force -f numpy -o ship.py\n"
                    "      Numeric functions for R, dR/dv and G.\n"
                    "  raygyro split ship.force -f check -o pinned.force\n"
                    "      The model with its results as claims, for check.\n",
    },
    {
        .name = "eval",
        .run = raygyro_eval,
        .operands = "MODEL --at POINT",
        .phase = "certifying digits",
        .summary = "print F, R, dR/dv, G and the power at a point",
        .description = "Prints the split at one point as decimals. Every digit shown is right.\n"
                       "It needs no closed form. Parameters take their defaults unless given.\n",
        .examples = "  raygyro eval -e '-c*tanh(100*v)' --at 'v=0.3, c=2' --digits 30\n"
                    "      The numbers at one point, to thirty digits.\n",
    },
    {
        .name = "eom",
        .run = raygyro_eom,
        .operands = "MODEL",
        .phase = "deriving and verifying",
        .summary = "derive the equations of motion, verified exactly",
        .description =
            "Derives the equations of motion of a model that has a kinetic or particle line.\n"
            "With --at, prints the accelerations and the multipliers at that state.\n",
        .examples = "  raygyro eom -e \"coordinates a; particle m at l*[sin(a), -cos(a)]; "
                    "potential -m*g*l*cos(a)\"\n"
                    "      A pendulum, by Lagrange's method.\n"
                    "  raygyro eom --method appell --solve -e \"coordinates x, y, z; particle m at "
                    "[x, y, z]; constraint z' = y*x'\"\n"
                    "      A non-holonomic particle, solved for its accelerations.\n",
    },
    {
        .name = "analyze",
        .run = raygyro_analyze,
        .operands = "MODEL",
        .phase = "analysing",
        .summary = "decide dissipativity and stability; classify forces",
        .description =
            "Says whether a force drains energy, and whether a system comes to rest. Each\n"
            "verdict is proved, refuted with a witness, or undecided with the reason.\n"
            "The point of rest is the origin, or the position that --at gives.\n",
        .examples = "  raygyro analyze -e 'F = [-a*v1 + b*v2, -d*v2]'\n"
                    "      The conditions under which a damping matrix dissipates.\n",
    },
    {
        .name = "check",
        .operands = "PATH...",
        .phase = "checking",
        .summary = "decide the expect lines of files and folders",
        .description = "Proves or refutes each claim, and shows where a wrong one goes wrong.\n"
                       "A PATH is a MODEL, or a folder of .force files.\n",
        .examples = "  raygyro check -e 'F = -c*v; expect D = c*v^2/2'\n"
                    "      Prove a hand derivation.\n"
                    "  raygyro check derivations/ -f junit -o report.xml\n"
                    "      A whole folder, for a CI job.\n",
    },
    {0},
};

const char *cli_choice(const cli_command *command, const char *option, size_t index)
{
    if (command && !command->run && strcmp(option, "format") == 0)
        return cli_findings_format_name(index);
    return raygyro_option_choice(command ? command->name : NULL, option, index);
}
