#include "support/conditions.h"

#include <criterion/criterion.h>
#include <math.h>

static bool satisfies(numeric_result x, const char *relation)
{
    if (x.doubtful || (x.value != 0 && fabsl(x.value) < 1e-15L))
        return false;
    if (x.value == 0)
        return *relation != '!' && relation[strspn(relation, "<>!=") - 1] == '=';
    return strchr(x.value < 0 ? "<!" : ">!", *relation);
}

/* Between two points of the grid, a change of sign or a near miss may hide a zero. */
static bool holds_on_ray(const numeric_formula *difference, const char *relation, numeric_point at,
                         size_t s)
{
    enum { GRID = 1024 };
    long double last = 0;
    for (int k = 0; k <= GRID; k++) {
        at.values[s] = k ? (long double)k / GRID : 1e-7L;
        numeric_result x = numeric_evaluate(difference, &at, 0);
        long double reach = fmaxl(1e-4L, fabsl(x.value - last));
        x.doubtful = !isfinite(x.value) || (k > GRID / 64 && fabsl(x.value) < reach);
        if (k && (!satisfies(x, relation) || last * x.value < 0))
            return false;
        last = x.value;
    }
    return true;
}

/* One that must hold all along the ray ends in " for ...". */
static bool condition_holds(const char *text, numeric_point at)
{
    const char *names[MOST_NAMES + 1] = {0};
    size_t s = 0;
    for (; at.names[s]; s++)
        names[s] = at.names[s];
    names[s] = "s";
    const char *relation = text + strcspn(text, "<>!=");
    if (!*relation)
        cr_assert_fail("%s is no condition", text);
    const char *right = relation + strspn(relation, "<>!=");
    const char *range = strstr(right, " for ");
    rg_buffer written = {0};
    rg_put_format(&written, "%.*s - (%.*s)", (int)(relation - text), text,
                  (int)(range ? (size_t)(range - right) : strlen(right)), right);
    numeric_formula *difference = numeric_read(rg_buffer_text(&written), names);
    bool holds = range ? holds_on_ray(difference, relation, at, s)
                       : satisfies(numeric_evaluate(difference, &at, COARSE_GRID), relation);
    numeric_free(difference);
    rg_buffer_clear(&written);
    return holds;
}

bool conditions_hold(raygyro_report *report, const numeric_point *at)
{
    for (size_t k = 0; k < raygyro_report_count(report, "conditions"); k++)
        if (!condition_holds(raygyro_report_entry(report, "conditions", k), *at))
            return false;
    return true;
}
