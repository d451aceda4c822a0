#include "support/numeric.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"

#define MARGIN 1e-4L
#define LARGEST 1e7L

typedef struct {
    const char *next;
    const numeric_point *at;
    bool doubtful;
    uint64_t branch;
} reader;

static long double sum(reader *in);
static long double signed_power(reader *in);

static bool take(reader *in, char c)
{
    in->next += strspn(in->next, " ");
    bool found = *in->next == c;
    in->next += found;
    return found;
}

static long double checked(reader *in, long double x)
{
    in->doubtful |= !(fabsl(x) < LARGEST);
    return x;
}

/* An exact 0, as that of max(0, x), is not in doubt. */
static long double clear_of_zero(reader *in, long double x)
{
    in->doubtful |= x != 0 && fabsl(x) < MARGIN;
    return x;
}

static long double clear_of_edge(reader *in, long double distance)
{
    in->doubtful |= distance == 0 && in->at->interior;
    return clear_of_zero(in, distance);
}

static long double branching(reader *in, long double x)
{
    in->branch = 3 * in->branch + (x < 0);
    return x;
}

long double numeric_integral(numeric_integrand *f, void *data, long double low, long double high)
{
    enum { REACH = 5, FINEST = 64 };
    long double total = 0;
    long double size = 0;
    long double last = NAN;
    for (int density = 2; density <= FINEST; density *= 2) {
        int stride = density == 2 ? 1 : 2;
        for (int k = 1 - REACH * density; k < REACH * density; k += stride) {
            long double t = (long double)k / density;
            long double gap = 1 / (1 + expl(3 * sinhl(fabsl(t))));
            long double x = k < 0 ? low + (high - low) * gap : high - (high - low) * gap;
            long double y = x > low && x < high ? f(x, data) : 0;
            y *= 3 * coshl(t) * gap * (1 - gap) * (high - low);
            total += y;
            size += fabsl(y);
        }
        if (density > 4 && fabsl(total / density - last) <= 1e-13L * (1 + size / density))
            return total / density;
        last = total / density;
    }
    return NAN;
}

static long double polylog_integrand(long double t, void *data)
{
    const long double *arguments = data;
    return powl(-logl(t), arguments[0] - 1) / (1 - arguments[1] * t);
}

static long double polylog(long double order, long double x)
{
    return x * numeric_integral(polylog_integrand, (long double[]){order, x}, 0, 1) /
           tgammal(order);
}

static long double sign_of(long double x)
{
    return (x > 0) - (x < 0);
}

static const struct {
    const char *name;
    long double (*value)(long double);
    long double edge; /* the magnitude of the argument at which it is not smooth, or -1 */
} functions[] = {{"sin", sinl, -1},     {"cos", cosl, -1},    {"tan", tanl, -1},
                 {"asin", asinl, 1},    {"acos", acosl, 1},   {"atan", atanl, -1},
                 {"sinh", sinhl, -1},   {"cosh", coshl, -1},  {"tanh", tanhl, -1},
                 {"asinh", asinhl, -1}, {"acosh", acoshl, 1}, {"atanh", atanhl, 1},
                 {"exp", expl, -1},     {"log", logl, 0},     {"sqrt", sqrtl, 0},
                 {"abs", fabsl, 0},     {"sgn", sign_of, 0},  {"erf", erfl, -1}};

static bool spells(const char *word, size_t length, const char *name)
{
    return strlen(name) == length && strncmp(word, name, length) == 0;
}

static long double call(reader *in, const char *word, size_t length)
{
    long double x = sum(in);
    for (size_t k = 0; k < RG_COUNT(functions); k++) {
        if (spells(word, length, functions[k].name)) {
            bool is_switch = functions[k].value == fabsl || functions[k].value == sign_of;
            (is_switch ? clear_of_zero : clear_of_edge)(in, fabsl(x) - functions[k].edge);
            if (is_switch)
                branching(in, x);
            /* erf and tanh round to exactly 1, and would hide a difference from it. */
            long double y = functions[k].value(x);
            in->doubtful |= fabsl(y) == 1 && fabsl(x) > 4 && !is_switch;
            return y;
        }
    }
    while (take(in, ',')) {
        long double y = sum(in);
        if (spells(word, length, "atan2")) {
            in->doubtful |= x == 0 && y == 0;
            x = atan2l(clear_of_edge(in, branching(in, x)) + 0.0L, clear_of_zero(in, y));
        } else if (spells(word, length, "polylog")) {
            x = polylog(x, y);
        } else {
            cr_assert(spells(word, length, "min") || spells(word, length, "max"), "%s", word);
            x = (clear_of_zero(in, branching(in, x - y)) < 0) == spells(word, length, "min") ? x
                                                                                             : y;
        }
    }
    return x;
}

static long double primary(reader *in)
{
    bool bracket = take(in, '(');
    const char *word = in->next;
    if (!bracket && isdigit((unsigned char)*word)) {
        char *end;
        long double number = strtold(word, &end);
        in->next = end;
        return number;
    }
    while (!bracket && (isalnum((unsigned char)*in->next) || *in->next == '_'))
        in->next++;
    size_t length = (size_t)(in->next - word);
    if (bracket || take(in, '(')) {
        long double x = bracket ? sum(in) : call(in, word, length);
        if (!take(in, ')'))
            cr_assert_fail("the oracle cannot read %s", word);
        return checked(in, x);
    }
    for (size_t k = 0; in->at->names[k]; k++)
        if (spells(word, length, in->at->names[k]))
            return in->at->values[k];
    cr_assert(spells(word, length, "pi"), "the oracle does not know %s", word);
    return acosl(-1);
}

static long double signed_power(reader *in)
{
    if (take(in, '-'))
        return -signed_power(in);
    long double base = primary(in);
    if (!take(in, '^'))
        return base;
    long double exponent = signed_power(in);
    if (exponent <= 0 || exponent != floorl(exponent))
        clear_of_edge(in, base);
    in->doubtful |= base == 0 && exponent == 0;
    return checked(in, powl(base, exponent));
}

static long double product(reader *in)
{
    long double x = signed_power(in);
    for (;;) {
        if (take(in, '*'))
            x *= signed_power(in);
        else if (take(in, '/'))
            x /= clear_of_zero(in, branching(in, signed_power(in)));
        else
            return checked(in, x);
    }
}

static long double sum(reader *in)
{
    long double x = product(in);
    for (;;) {
        if (take(in, '+'))
            x += product(in);
        else if (take(in, '-'))
            x -= product(in);
        else
            return x;
    }
}

long double numeric_value(const char *formula, const numeric_point *at)
{
    reader in = {formula, at, false, 0};
    long double x = sum(&in);
    if (*in.next)
        cr_assert_fail("the oracle cannot read %s", in.next);
    return in.doubtful ? NAN : x;
}

long double numeric_on_branch(const char *formula, const numeric_point *at, uint64_t *branch)
{
    reader in = {formula, at, false, 0};
    long double x = sum(&in);
    *branch = in.branch;
    return x;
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

static void put_leaf(rg_buffer *out, rng *r, const char *const *names)
{
    static const char *const numbers[] = {"0", "1", "1", "2", "3", "(1/2)", "(-1)", "pi", "(pi/2)"};
    size_t count = 1;
    while (names[count])
        count++;
    rg_put(out, random_below(r, 4) ? names[random_below(r, count)] : RANDOM_ITEM(r, numbers));
}

/* In a pattern # is a new formula, and @ repeats the last one, which makes kernels meet. */
void put_random_formula(rg_buffer *out, rng *r, const char *const *names, int depth)
{
    static const char *const patterns[] = {"(# + #)",
                                           "(# + #)",
                                           "(# - #)",
                                           "(# - #)",
                                           "(#*#)",
                                           "(#*#)",
                                           "(#*#)",
                                           "(#/#)",
                                           "(#/#)",
                                           "(-#)",
                                           "(#^2)",
                                           "(#^3)",
                                           "(#^(-2))",
                                           "(#^(1/3))",
                                           "(#^(3/2))",
                                           "(#^(-1/2))",
                                           "(abs(# - 1/3)^#)",
                                           "(2^#)",
                                           "sqrt(#)",
                                           "sqrt(#^2)",
                                           "sqrt(#*#)",
                                           "sqrt(#^2 + #^2)",
                                           "abs(#)",
                                           "abs(#)",
                                           "sgn(#)",
                                           "sgn(#)",
                                           "min(#, #)",
                                           "max(#, #)",
                                           "max(0, #)",
                                           "sin(#)",
                                           "cos(#)",
                                           "tan(#)",
                                           "asin(#/2)",
                                           "acos(#/2)",
                                           "atan(#)",
                                           "atan2(#, #)",
                                           "sinh(#)",
                                           "cosh(#)",
                                           "tanh(#)",
                                           "asinh(#)",
                                           "acosh(1 + #)",
                                           "atanh(#/2)",
                                           "exp(#)",
                                           "log(#)",
                                           "log(abs(#))",
                                           "erf(#)",
                                           "(# + abs(@))",
                                           "(#*sgn(@))",
                                           "(#/(1 + @))",
                                           "(#*(# - @))",
                                           "(1 + sgn(#))",
                                           "(sqrt(#)*@)",
                                           "min(1, max(-1, #))"};
    if (depth == 0 || random_below(r, 8) == 0) {
        put_leaf(out, r, names);
        return;
    }
    rng last = *r;
    for (const char *c = RANDOM_ITEM(r, patterns); *c; c++) {
        if (*c == '#') {
            last = *r;
            put_random_formula(out, r, names, depth - 1);
        } else if (*c == '@') {
            put_random_formula(out, &(rng){last.state}, names, depth - 1);
        } else {
            rg_put_char(out, *c);
        }
    }
}
