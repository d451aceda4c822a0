/* Whatever is rational in exponentials is m exp(e), with a mantissa m that holds only decaying
 * ones. A quotient then subtracts exponents, and a logarithm is log m + e. */
#include "code/exponentials.h"

#include "code/formula.h"

static void scale(rg_program *p, rg_step *x);

static rg_step *mantissa_at(rg_program *p, const rg_step *x, rg_step *exponent)
{
    return MULTIPLY(x->mantissa, CALL(RG_OP_DECAY, SUBTRACT(x->exponent, exponent)));
}

static void scale_binary(rg_program *p, rg_step *x, rg_step *a, rg_step *b)
{
    scale(p, a);
    scale(p, b);
    if (x->op == RG_OP_ADD || x->op == RG_OP_SUBTRACT) {
        x->exponent = rg_step_of(p, RG_MAX, a->exponent, b->exponent);
        rg_step *left = mantissa_at(p, a, x->exponent);
        x->mantissa = rg_step_of(p, x->op, left, mantissa_at(p, b, x->exponent));
        return;
    }
    x->mantissa = rg_step_of(p, x->op, a->mantissa, b->mantissa);
    x->exponent = x->op == RG_POWER       ? MULTIPLY(b, a->exponent)
                  : x->op == RG_OP_DIVIDE ? SUBTRACT(a->exponent, b->exponent)
                                          : ADD(a->exponent, b->exponent);
}

static void scale(rg_program *p, rg_step *x)
{
    if (x->mantissa)
        return;
    if (!(x->traits & RG_GROWING)) {
        x->mantissa = x;
        x->exponent = NUMBER(0);
        return;
    }
    rg_step *a = x->operands[0];
    if (x->count == 2) {
        scale_binary(p, x, a, x->operands[1]);
    } else if (x->op == RG_OP_NEGATE) {
        scale(p, a);
        x->mantissa = NEGATE(a->mantissa);
        x->exponent = a->exponent;
    } else if (x->op == RG_EXP) {
        x->mantissa = NUMBER(1);
        x->exponent = a;
    } else {
        x->exponent = ABS(a);
        rg_step *decay = CALL(RG_OP_DECAY, NEGATE(MULTIPLY(NUMBER(2), x->exponent)));
        rg_step *cosh = DIVIDE(ADD(NUMBER(1), decay), NUMBER(2));
        x->mantissa = x->op == RG_COSH ? cosh : MULTIPLY(CALL(RG_TANH, a), cosh);
    }
}

/* expm1(x), if the two are exp(x) and -1, or its negative if they are the opposite; else NULL. */
static rg_step *as_expm1(rg_program *p, rg_step *a, rg_step *b)
{
    if (b->op != RG_OP_NEGATE)
        return NULL;
    b = b->operands[0];
    if (a->op == RG_EXP && rg_step_is(b, "1"))
        return CALL(RG_OP_EXPM1, a->operands[0]);
    return b->op == RG_EXP && rg_step_is(a, "1") ? NEGATE(CALL(RG_OP_EXPM1, b->operands[0])) : NULL;
}

rg_step *rg_safe_sum(rg_program *p, rg_step *a, rg_step *b)
{
    rg_step *exact = as_expm1(p, a, b);
    exact = exact ? exact : as_expm1(p, b, a);
    return exact ? exact : ADD(a, b);
}

rg_step *rg_safe_product(rg_program *p, int op, rg_step *a, rg_step *b)
{
    rg_step *x = rg_step_of(p, op, a, b);
    if (!(a->traits & b->traits & RG_GROWING))
        return x;
    scale(p, x);
    return MULTIPLY(x->mantissa, CALL(RG_EXP, x->exponent));
}

rg_step *rg_safe_log(rg_program *p, rg_step *x)
{
    rg_step *near_one = NULL;
    for (size_t k = 0; k < 2 && x->op == RG_OP_ADD; k++)
        near_one = rg_step_is(x->operands[k], "1") ? x->operands[1 - k] : near_one;
    if (!(x->traits & RG_GROWING))
        return near_one ? CALL(RG_OP_LOG1P, near_one) : CALL(RG_LOG, x);
    scale(p, x);
    rg_step *scaled = ADD(CALL(RG_LOG, x->mantissa), x->exponent);
    if (!near_one)
        return scaled;
    rg_step *small = CALL(RG_OP_LOG1P, near_one);
    return rg_step_if_less(p, near_one, NUMBER(1), small, scaled);
}
