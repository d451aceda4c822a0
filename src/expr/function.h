/* The kinds of atom, and one row of facts for each. */
#ifndef RG_EXPR_FUNCTION_H
#define RG_EXPR_FUNCTION_H

#include "expr/expr.h"

typedef enum {
    RG_SYMBOL,
    RG_PI,
    RG_EULER,      /* e, as the base of the powers that proofs merge */
    RG_RECIPROCAL, /* 1/p, for an irreducible p */
    RG_POWER,      /* b^a, where the rational part of a lies in [0, 1) */
    RG_SIDE,       /* the sign of p as +1 or -1, so its square is 1; |p| is p times it */
    RG_STEP,       /* 1 where p > 0, else 0; used only to display sides */
    RG_UNKNOWN,    /* a(x1..xn), followed by how often it is differentiated by each */
    RG_INTEGRAL,   /* (f, s): the integral of f over s from 0 to 1 */
    RG_CROSSINGS,  /* (f, g, s): the sum of f over the zeros of g for s in (0, 1) */
    RG_SQRT,
    RG_ABS,
    RG_SGN,
    RG_MIN,
    RG_MAX,
    RG_EXP,
    RG_LOG,
    RG_SIN,
    RG_COS,
    RG_TAN,
    RG_ASIN,
    RG_ACOS,
    RG_ATAN,
    RG_ATAN2,
    RG_SINH,
    RG_COSH,
    RG_TANH,
    RG_ASINH,
    RG_ACOSH,
    RG_ATANH,
    RG_ERF,
    RG_POLYLOG,
    RG_KIND_COUNT
} rg_kind;

/* Where a function of its last argument is real, which also fixes its branch cuts. */
typedef enum {
    RG_ENTIRE,         /* no cut, but perhaps poles */
    RG_REAL_LINE,      /* cut along the imaginary axis outside (-i, i) */
    RG_ABOVE_ZERO,     /* x > 0 */
    RG_ABOVE_ONE,      /* x >= 1 */
    RG_BELOW_ONE,      /* x <= 1 */
    RG_UNIT_INTERVAL,  /* |x| <= 1 */
    RG_INSIDE_INTERVAL /* |x| < 1 */
} rg_domain;

typedef rg_expr rg_formula(rg_context *cx, const rg_expr *x);

struct rg_function {
    const char *name;
    size_t arity;
    int parity; /* -1 odd, +1 even, 0 neither */
    rg_domain domain;
    rg_signs signs;           /* of its values; 0 claims that it is odd and increasing */
    bool callable;            /* a model may write it */
    bool binds_last_argument; /* which is then a symbol */
    bool below_one;           /* its magnitude is at most 1 */
    bool switches;            /* it has a kink or a jump, which `basic` turns into sides */

    /* Each formula takes the arguments, and each may be missing. */
    rg_formula *special;  /* a simpler value, or NULL to make the kernel */
    rg_formula *slope[2]; /* the derivative by each argument */
    rg_formula *basic;    /* the same value through fewer kinds of kernel, or NULL */

    void (*ball)(acb_t value, const acb_t x, slong precision); /* for one argument */
};

const rg_function *rg_function_of(rg_kind kind);

/* The normalised value of a function of known arity. */
rg_expr rg_apply(rg_context *cx, rg_kind kind, const rg_expr *arguments);

static inline rg_expr rg_of(rg_context *cx, rg_kind kind, rg_expr x)
{
    return rg_apply(cx, kind, &x);
}

/* The sides of the domain: each of up to two expressions must have one of `signs`. */
typedef struct {
    rg_expr margins[2];
    size_t count;
    rg_signs signs;
} rg_bounds;

rg_bounds rg_domain_bounds(rg_context *cx, rg_domain domain, rg_expr x);

#endif
