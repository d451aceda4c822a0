#include "expr/effort.h"

#include "expr/context.h"

void rg_spend(rg_context *cx, int64_t effort)
{
    cx->effort += effort;
}

int64_t rg_effort_spent(const rg_context *cx)
{
    return cx->effort;
}

int64_t rg_bound_effort(rg_context *cx, int64_t effort)
{
    int64_t before = cx->most_effort;
    if (effort < rg_effort_left(cx))
        cx->most_effort = cx->effort + effort + 1;
    return before;
}

void rg_restore_effort(rg_context *cx, int64_t bound)
{
    cx->most_effort = bound;
}

int64_t rg_effort_left(const rg_context *cx)
{
    return cx->most_effort ? FLINT_MAX(cx->most_effort - cx->effort, 0) : INT64_MAX;
}

int64_t rg_quadrature_effort(slong goal)
{
    enum { USUAL_GOAL = 128 };
    return (int64_t)RG_QUADRATURE_TERMS * (1 + goal / USUAL_GOAL);
}
