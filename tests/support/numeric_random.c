/* Random formulas over all functions. */
#include "support/numeric.h"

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
