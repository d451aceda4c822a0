#include "syntax/keyword.h"

#include "syntax/names.h"

static const rg_keyword keywords[] = {
    {"coordinates", "x, y", .kind = RG_STATEMENT_COORDINATE, .declares = true},
    {"velocities", "u, v", .kind = RG_STATEMENT_VELOCITY, .declares = true},
    {"parameters", "m = 2, c", .kind = RG_STATEMENT_PARAMETER, .declares = true},
    {"functions", "a(x, y)", .kind = RG_STATEMENT_FUNCTION, .declares = true},
    {"assume", "m > 0, 0 <= e < 1", .kind = RG_STATEMENT_ASSUMPTION},
    {"expect", "R = -c*v^2/2", .kind = RG_STATEMENT_CLAIM},
    {"kinetic", "m*x'^2/2", .kind = RG_STATEMENT_KINETIC},
    {"potential", "k*x^2/2", .kind = RG_STATEMENT_POTENTIAL},
    {"dissipation", "c*x'^2/2", .kind = RG_STATEMENT_DISSIPATION},
    {"particle", "m at [x, y]", .kind = RG_STATEMENT_PARTICLE},
    {"force", "[0, -P] at [x, y]", .kind = RG_STATEMENT_FORCE, .can_be_defined = true},
    {"constraint", "y' = x'*tan(phi)", .kind = RG_STATEMENT_CONSTRAINT},
    {"independent", "x, phi", .kind = RG_STATEMENT_INDEPENDENT},
    {"speed", "u = x' + y'", .kind = RG_STATEMENT_SPEED, .can_be_defined = true},
};

const rg_keyword *rg_keyword_spelt(const char *text)
{
    for (size_t k = 0; k < RG_COUNT(keywords); k++)
        if (rg_same_letters(text, keywords[k].word))
            return &keywords[k];
    return NULL;
}

const char *rg_nearest_keyword(const char *text)
{
    rg_suggestion suggestion = {.word = text};
    for (size_t k = 0; k < RG_COUNT(keywords); k++)
        rg_suggest(&suggestion, keywords[k].word);
    return suggestion.nearest;
}
