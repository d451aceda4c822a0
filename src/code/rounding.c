/* Most steps are good to a few units in their last place, and need no code. A bound is carried
 * forward only from a sum that may cancel, or from an ill-conditioned function. */
#include "code/rounding.h"

#include "code/formula.h"

static rg_step *carried(rg_program *p, rg_step *x);

rg_step *rg_rounding_bound(rg_program *p, rg_step *x)
{
    return carried(p, x) ? x->bound : ABS(x);
}

static bool is_exact(const rg_step *x)
{
    return x->op == RG_OP_NEGATE
               ? is_exact(x->operands[0])
               : x->op == RG_SYMBOL || x->op == RG_OP_NUMBER || x->op == RG_SIDE || x->op == RG_SGN;
}

static rg_step *of_sum(rg_program *p, rg_step *x, rg_step *a, rg_step *b)
{
    bool one_sign = x->op == RG_OP_ADD && (a->traits & b->traits & RG_NEVER_NEGATIVE);
    if (!carried(p, a) && !carried(p, b) && (one_sign || (is_exact(a) && is_exact(b))))
        return NULL;
    if (a->op == RG_OP_NUMBER && b->op == RG_SGN)
        return ADD(SUBTRACT(rg_rounding_bound(p, b), NUMBER(1)), ABS(x));
    rg_step *left = rg_rounding_bound(p, a);
    return ADD(left, rg_rounding_bound(p, b));
}

static rg_step *of_product(rg_program *p, rg_step *x, rg_step *a, rg_step *b)
{
    bool divides = x->op == RG_OP_DIVIDE;
    rg_step *total = carried(p, a) ? a->bound : NULL;
    if (total && !divides)
        total = MULTIPLY(total, ABS(b));
    if (carried(p, b)) {
        rg_step *share = MULTIPLY(ABS(divides ? x : a), b->bound);
        total = total ? ADD(total, share) : share;
    }
    return total && divides ? DIVIDE(total, ABS(b)) : total;
}

/* A function that is added to rg_kind must not compile until it has its slope here. */
#pragma GCC diagnostic error "-Wswitch"

/* A bound on |f'(a)|, where x = f(a). NULL if f is no smooth function of one argument. */
static rg_step *slope_of_kind(rg_program *p, rg_step *x, rg_step *a)
{
    rg_step *one = NUMBER(1);
    rg_step *square = POWER(a, NUMBER(2));
    switch ((rg_kind)x->op) {
    case RG_SIN:
    case RG_COS:
        return one;
    case RG_EXP:
        return x;
    case RG_SQRT:
        return DIVIDE(one, x);
    case RG_LOG:
        return DIVIDE(one, ABS(a));
    case RG_TAN:
        return ADD(one, POWER(x, NUMBER(2)));
    case RG_TANH:
        return SUBTRACT(one, POWER(x, NUMBER(2)));
    case RG_ATAN:
        return DIVIDE(one, ADD(one, square));
    case RG_ATANH:
        return DIVIDE(one, SUBTRACT(one, square));
    case RG_ASINH:
        return DIVIDE(one, CALL(RG_SQRT, ADD(one, square)));
    case RG_ASIN:
    case RG_ACOS:
    case RG_ACOSH:
        return DIVIDE(one, CALL(RG_SQRT, ABS(SUBTRACT(one, square))));
    case RG_SINH:
    case RG_COSH:
        return CALL(RG_COSH, a);
    case RG_ERF:
        return CALL(RG_OP_DECAY, NEGATE(square));

    /* These have their own rules in fresh_bound, or never become a step. */
    case RG_SYMBOL:
    case RG_PI:
    case RG_EULER:
    case RG_RECIPROCAL:
    case RG_POWER:
    case RG_SIDE:
    case RG_STEP:
    case RG_UNKNOWN:
    case RG_INTEGRAL:
    case RG_CROSSINGS:
    case RG_ABS:
    case RG_SGN:
    case RG_MIN:
    case RG_MAX:
    case RG_ATAN2:
    case RG_POLYLOG:
    case RG_KIND_COUNT:
        break;
    }
    return NULL;
}

/* An unknown slope is NaN, so that no bound that rests on it is ever met. */
static rg_step *slope(rg_program *p, rg_step *x, rg_step *a)
{
    rg_step *known = x->op < RG_KIND_COUNT  ? slope_of_kind(p, x, a)
                     : x->op == RG_OP_DECAY ? x
                     : x->op == RG_OP_EXPM1 ? ADD(x, NUMBER(1))
                     : x->op == RG_OP_LOG1P ? DIVIDE(NUMBER(1), ADD(NUMBER(1), a))
                                            : NULL;
    return known ? known : rg_step_of(p, RG_OP_NAN, NULL, NULL);
}

static rg_step *of_function(rg_program *p, rg_step *x, rg_step *a)
{
    if (!carried(p, a) && (!rg_has_restricted_domain(x) || is_exact(a)))
        return NULL;
    rg_step *factor = slope(p, x, a);
    rg_step *passed = MULTIPLY(rg_rounding_bound(p, a), factor);
    return ADD(ABS(x), passed);
}

static rg_step *of_power(rg_program *p, rg_step *x, rg_step *base, rg_step *n)
{
    if (!carried(p, base))
        return NULL;
    rg_step *lower = rg_step_is(n, "2") ? NUMBER(1) : SUBTRACT(n, NUMBER(1));
    rg_step *factor = POWER(ABS(base), lower);
    factor = MULTIPLY(MULTIPLY(ABS(n), factor), base->bound);
    return ADD(ABS(x), factor);
}

static rg_step *of_angle(rg_program *p, rg_step *angle, rg_step *y, rg_step *x)
{
    if (!carried(p, y) && !carried(p, x))
        return NULL;
    rg_step *bound = rg_rounding_bound(p, y);
    rg_step *radius = ABS(x);
    bound = ADD(bound, rg_rounding_bound(p, x));
    bound = DIVIDE(bound, ADD(radius, ABS(y)));
    return ADD(ABS(angle), bound);
}

static rg_step *of_choice(rg_program *p, rg_step **compared, rg_step *then, rg_step *otherwise)
{
    if (!carried(p, then) && !carried(p, otherwise))
        return NULL;
    rg_step *first = rg_rounding_bound(p, then);
    return rg_step_if_less(p, compared[0], compared[1], first, rg_rounding_bound(p, otherwise));
}

static rg_step *fresh_bound(rg_program *p, rg_step *x)
{
    rg_step **a = x->operands;
    switch (x->op) {
    case RG_OP_DOUBT:
        return NUMBER(1e16);
    case RG_SIDE:
    case RG_UNKNOWN:
    case RG_OP_DEFAULT:
        return NULL;
    case RG_SGN:
        return p->on_ray ? NULL : rg_step_if_less(p, NUMBER(0), ABS(x), NUMBER(1), NUMBER(1e30));
    case RG_OP_NEGATE:
    case RG_ABS:
        return carried(p, a[0]);
    case RG_OP_ADD:
    case RG_OP_SUBTRACT:
        return of_sum(p, x, a[0], a[1]);
    case RG_OP_MULTIPLY:
    case RG_OP_DIVIDE:
        return of_product(p, x, a[0], a[1]);
    case RG_POWER:
        return of_power(p, x, a[0], a[1]);
    case RG_ATAN2:
        return of_angle(p, x, a[0], a[1]);
    case RG_MIN:
        return of_choice(p, a, a[0], a[1]);
    case RG_MAX:
        return of_choice(p, a, a[1], a[0]);
    case RG_OP_IF_LESS:
        return of_choice(p, a, a[2], a[3]);
    default:
        return x->count ? of_function(p, x, a[0]) : NULL;
    }
}

/* NULL if x is good to a few units in its last place. */
static rg_step *carried(rg_program *p, rg_step *x)
{
    if (!x->bounded)
        x->bound = fresh_bound(p, x);
    x->bounded = true;
    return x->bound;
}
