#include "support/numeric.h"

#include <math.h>

#include "support/numeric_integral.h"
#include "support/numeric_tree.h"

#define MARGIN 1e-4L
#define LARGEST 1e7L

typedef struct {
    const numeric_point *at;
    long double s;
    int grid;
    numeric_result seen;
} walk;

static long double value_of(walk *w, const numeric_formula *e);

/* An exact 0, as that of max(0, x), is not in doubt. */
static long double clear_of_zero(walk *w, long double x)
{
    w->seen.doubtful |= x != 0 && fabsl(x) < MARGIN;
    return x;
}

static long double clear_of_edge(walk *w, long double distance)
{
    w->seen.doubtful |= distance == 0 && w->at->interior;
    return clear_of_zero(w, distance);
}

static long double branching(walk *w, long double x)
{
    w->seen.branch = 3 * w->seen.branch + (x < 0);
    return x;
}

static long double polylog_integrand(long double t, const void *data, uint64_t *branch)
{
    const long double *arguments = data;
    *branch = 0;
    return powl(-logl(t), arguments[0] - 1) / (1 - arguments[1] * t);
}

static long double polylog(long double order, long double x)
{
    piecewise f = {polylog_integrand, (long double[]){order, x}, 1};
    return x * numeric_integral(&f) / tgammal(order);
}

static long double apply(walk *w, const numeric_function *f, long double x)
{
    (f->is_switch ? clear_of_zero : clear_of_edge)(w, fabsl(x) - f->edge);
    long double y = f->value(x);
    if (f->is_switch || f->value == tanl)
        branching(w, f->is_switch ? x : cosl(x));
    /* erf and tanh round to exactly 1, and would hide a difference from it. */
    w->seen.doubtful |= fabsl(y) == 1 && fabsl(x) > 4 && !f->is_switch;
    w->seen.not_real |= isnan(y) && isfinite(x) && fabsl(fabsl(x) - f->edge) > MARGIN;
    return y;
}

/* sqrt(x^2) and 1/x^2 are not smooth where x changes sign. */
static long double power(walk *w, long double base, long double exponent)
{
    branching(w, base);
    if (exponent <= 0 || exponent != floorl(exponent))
        clear_of_edge(w, base);
    w->seen.doubtful |= base == 0 && exponent == 0;
    w->seen.not_real |= base < -MARGIN && fabsl(exponent - roundl(exponent)) > MARGIN;
    if (isnan(base) || isnan(exponent))
        return NAN;
    return exponent == 2 ? base * base : powl(base, exponent);
}

typedef struct {
    const walk *outer;
    const numeric_formula *formula;
} integrand;

static long double integrand_at(long double s, const void *data, uint64_t *branch)
{
    const integrand *f = data;
    walk w = {.at = f->outer->at, .s = s};
    long double value = value_of(&w, f->formula);
    *branch = w.seen.branch;
    return value;
}

static long double sign_as_branch(long double s, const void *data, uint64_t *branch)
{
    long double value = integrand_at(s, data, branch);
    *branch = value < 0;
    return value;
}

static long double sum_at_zeros(const walk *w, const numeric_formula *e)
{
    enum { MOST_ZEROS = 100 };
    piecewise g = {sign_as_branch, &(integrand){w, e->y}, w->grid};
    long double total = 0;
    long double s = 0;
    for (int k = 0; k < MOST_ZEROS; k++) {
        uint64_t branch;
        s = next_switch(&g, s);
        if (s >= 1)
            return total;
        if (fabsl(g.value(s, g.data, &branch)) < 1e-9L)
            total += integrand_at(s, &(integrand){w, e->x}, &branch);
    }
    return NAN;
}

static long double bound_value(walk *w, const numeric_formula *e)
{
    piecewise f = {integrand_at, &(integrand){w, e->x}, w->grid};
    long double value = e->kind == NODE_INTEGRAL ? numeric_integral(&f) : sum_at_zeros(w, e);
    w->seen.unsettled |= !isfinite(value);
    return value;
}

static long double combine(walk *w, const numeric_formula *e, long double x, long double y)
{
    switch (e->kind) {
    case NODE_FUNCTION:
        return apply(w, e->function, x);
    case NODE_ADD:
        return x + y;
    case NODE_SUBTRACT:
        return x - y;
    case NODE_NEGATE:
        return -x;
    case NODE_MULTIPLY:
        return x * y;
    case NODE_DIVIDE:
        return x / clear_of_zero(w, branching(w, y));
    case NODE_POWER:
        return power(w, x, y);
    case NODE_ATAN2:
        w->seen.doubtful |= x == 0 && y == 0;
        return atan2l(clear_of_edge(w, branching(w, x)) + 0.0L, clear_of_zero(w, y) + 0.0L);
    case NODE_POLYLOG:
        y = polylog(x, y);
        w->seen.unsettled |= isnan(y);
        return y;
    default:
        if (isnan(x) || isnan(y))
            return NAN;
        return (clear_of_zero(w, branching(w, x - y)) < 0) == (e->kind == NODE_MIN) ? x : y;
    }
}

static long double value_of(walk *w, const numeric_formula *e)
{
    if (e->kind == NODE_NUMBER)
        return e->number;
    if (e->kind == NODE_NAME || e->kind == NODE_BOUND)
        return e->kind == NODE_NAME ? w->at->values[e->name] : w->s;
    if (e->kind == NODE_INTEGRAL || e->kind == NODE_SUM_AT_ZEROS)
        return bound_value(w, e);
    long double x = value_of(w, e->x);
    long double value = combine(w, e, x, e->y ? value_of(w, e->y) : 0);
    w->seen.doubtful |= !(fabsl(value) < LARGEST);
    return value;
}

numeric_result numeric_evaluate(const numeric_formula *formula, const numeric_point *at, int grid)
{
    walk w = {.at = at, .s = NAN, .grid = grid};
    long double value = value_of(&w, formula);
    w.seen.value = value;
    return w.seen;
}

static numeric_result evaluate_text(const char *text, const numeric_point *at)
{
    numeric_formula *formula = numeric_read(text, at->names);
    numeric_result result = numeric_evaluate(formula, at, FINE_GRID);
    numeric_free(formula);
    return result;
}

long double numeric_value(const char *text, const numeric_point *at)
{
    numeric_result result = evaluate_text(text, at);
    return result.doubtful ? NAN : result.value;
}

long double numeric_on_branch(const char *text, const numeric_point *at, uint64_t *branch)
{
    numeric_result result = evaluate_text(text, at);
    *branch = result.branch;
    return result.value;
}

static long double difference(const char *formula, numeric_point at, size_t k, double step)
{
    at.values[k] += step;
    long double above = numeric_value(formula, &at);
    at.values[k] -= 2 * step;
    return (above - numeric_value(formula, &at)) / (2 * step);
}

long double numeric_slope(const char *formula, const numeric_point *at, size_t k)
{
    long double fine = difference(formula, *at, k, 0x1p-23);
    return nearly_equal(fine, difference(formula, *at, k, 0x1p-20)) ? fine : NAN;
}

bool nearly_equal(long double a, long double b)
{
    return fabsl(a - b) <= 1e-7L * (1 + fabsl(a));
}

numeric_point random_point(rng *r, const char *const *names)
{
    numeric_point at = {.names = names};
    for (size_t k = 0; names[k]; k++)
        at.values[k] = ldexp((double)(2 * random_between(r, -(1 << 24), (1 << 24) - 1) + 1), -24);
    return at;
}
