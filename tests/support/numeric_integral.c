#include "support/numeric_integral.h"

#include <math.h>

static long double value_at(const piecewise *f, long double s)
{
    uint64_t branch = 0;
    return f->value(s, f->data, &branch);
}

static uint64_t branch_at(const piecewise *f, long double s)
{
    uint64_t branch = 0;
    f->value(s, f->data, &branch);
    return branch;
}

long double next_switch(const piecewise *f, long double start)
{
    enum { HALVINGS = 60 };
    long double low = start + 1e-14L;
    uint64_t branch = branch_at(f, low);
    for (int k = 1; k <= f->grid && low < 1; k++) {
        long double high = start + (1 - start) * k / f->grid;
        if (branch_at(f, high) != branch) {
            for (int step = 0; step < HALVINGS; step++) {
                long double middle = (low + high) / 2;
                *(branch_at(f, middle) == branch ? &low : &high) = middle;
            }
            return high;
        }
        low = high;
    }
    return 1;
}

enum { REACH = 5, FINEST = 64 };

/* On an interval of length 1: how far node k/FINEST is from the nearer end, and its weight. */
static const long double *node_of_rule(int k)
{
    static long double nodes[REACH * FINEST][2];
    if (nodes[k][0] == 0) {
        long double t = (long double)k / FINEST;
        nodes[k][0] = 1 / (1 + expl(3 * sinhl(t)));
        nodes[k][1] = 3 * coshl(t) * nodes[k][0] * (1 - nodes[k][0]);
    }
    return nodes[k];
}

static long double tanh_sinh(const piecewise *f, long double low, long double high)
{
    long double total = 0;
    long double size = 0;
    long double last = NAN;
    for (int density = 2; density <= FINEST && isfinite(total); density *= 2) {
        int stride = density == 2 ? 1 : 2;
        for (int k = 1 - REACH * density; k < REACH * density; k += stride) {
            const long double *node = node_of_rule((k < 0 ? -k : k) * (FINEST / density));
            long double x = k < 0 ? low + (high - low) * node[0] : high - (high - low) * node[0];
            long double y = x > low && x < high ? value_at(f, x) * node[1] * (high - low) : 0;
            total += y;
            size += fabsl(y);
        }
        if (density > 4 && fabsl(total / density - last) <= 1e-13L * (1 + size / density))
            return total / density;
        last = total / density;
    }
    return NAN;
}

/* Whether the distance from `end` times f does not shrink with that distance. */
static bool has_pole(const piecewise *f, long double end, long double inward)
{
    long double last = 1e-6L;
    for (int k = 0; k < 4; k++) {
        long double distance = ldexpl(inward, -12 - 6 * k);
        long double size = fabsl(distance * value_at(f, end + distance));
        if (!(size > 0.99L * last))
            return false;
        last = size;
    }
    return true;
}

long double numeric_integral(const piecewise *f)
{
    enum { MOST_PIECES = 24 };
    long double total = 0;
    long double start = 0;
    for (int piece = 0; piece < MOST_PIECES && start < 1; piece++) {
        long double end = next_switch(f, start);
        long double part = tanh_sinh(f, start, end);
        if (isnan(part) && (has_pole(f, start, end - start) || has_pole(f, end, start - end)))
            return INFINITY;
        total += part;
        start = end;
    }
    return start < 1 || !isfinite(total) ? NAN : total;
}
