/* Straight-line programs on doubles, in which equal computations are one step. */
#ifndef RG_CODE_PROGRAM_H
#define RG_CODE_PROGRAM_H

#include "base/table.h"
#include "expr/atom.h"

/* An operation is an rg_kind or one of these. RG_SIDE is x/|x|, which has no value at 0. */
enum {
    RG_OP_NUMBER = RG_KIND_COUNT,
    RG_OP_INFINITY,
    RG_OP_NAN,
    RG_OP_NEGATE,
    RG_OP_ADD,
    RG_OP_SUBTRACT,
    RG_OP_MULTIPLY,
    RG_OP_DIVIDE,
    RG_OP_EXPM1,
    RG_OP_LOG1P,
    RG_OP_DECAY,   /* exp of what is never positive */
    RG_OP_IF_LESS, /* (a, b, x, y): x if a < b, else y */
    RG_OP_DEFAULT, /* (a, b): a unless it is NaN, else b */
    RG_OP_DOUBT,   /* 0, standing for some number of magnitude up to 1 */
    RG_OP_COUNT
};

_Static_assert(RG_OP_COUNT < 64, "a set of operations is one word");

/* The functions that C, NumPy and MATLAB lack. */
#define RG_KINDS_WITHOUT_CODE RG_BIT(RG_POLYLOG)

/* What is known of a value from its making. */
enum {
    RG_MOVING = 1,       /* it depends on a velocity, or on the place along the ray */
    RG_ZERO_AT_REST = 2, /* and vanishes with them */
    RG_NEVER_NEGATIVE = 4,
    RG_STEPPED = 8,  /* it holds the sign of something moving */
    RG_GROWING = 16, /* it is rational in the exponential of something moving */
    RG_DELICATE = 32 /* it may be 0/0, or cancel more than a polynomial does */
};

typedef struct rg_step {
    int op;
    unsigned traits;
    size_t index, count;
    struct rg_step **operands;
    const char *text; /* an unsigned literal, or the name of a symbol or an unknown function */
    rg_atom symbol;
    const char *name; /* what the model calls it, or NULL */

    /* Kept by rg_rounding_bound and by the scaling of exponentials, once they are asked. */
    bool bounded;
    struct rg_step *bound, *mantissa, *exponent;
} rg_step;

/* Empty when zeroed. Operands come before their uses. */
typedef struct {
    RG_ARRAY(rg_step *) steps;
    rg_table index;
    rg_arena arena;
    bool on_ray; /* it is an integrand: a moving sign is then RG_SIDE */
} rg_program;

void rg_program_clear(rg_program *p);

/* The step that equals `wanted` in operation, operands, text and symbol; these are copied. */
rg_step *rg_step_like(rg_program *p, rg_step wanted);

rg_step *rg_step_number(rg_program *p, const char *literal);
bool rg_step_is(const rg_step *step, const char *literal);

/* Whether it calls a function that is real on only a part of the line, as log or asin. */
bool rg_has_restricted_domain(const rg_step *step);

/* Operands that the operation does not take are NULL. Only exact shortcuts are taken. */
rg_step *rg_step_of(rg_program *p, int op, rg_step *a, rg_step *b);
rg_step *rg_step_if_less(rg_program *p, rg_step *a, rg_step *b, rg_step *then, rg_step *otherwise);

#endif
