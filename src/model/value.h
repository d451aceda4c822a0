/* What an expression of a model stands for: a scalar, a vector or a matrix.
 *
 * Values live in the current scope, like expressions. Errors are reported at the log's place. */
#ifndef RG_MODEL_VALUE_H
#define RG_MODEL_VALUE_H

#include "expr/terms.h"
#include "model/shape.h"

typedef struct {
    rg_shape shape;
    rg_expr scalar;   /* of a scalar */
    rg_expr *entries; /* of anything else, by rows */
} rg_value;

static inline rg_value rg_scalar(rg_expr e)
{
    return (rg_value){RG_SCALAR_SHAPE, e, NULL};
}

/* What stands in for a value after an error. */
static inline rg_value rg_no_value(rg_context *cx)
{
    return rg_scalar(rg_integer(cx, 0));
}

/* Of any shape; a scalar has one entry. */
static inline rg_expr *rg_entries(rg_value *value)
{
    return value->entries ? value->entries : &value->scalar;
}

/* The caller fills in the entries. */
rg_value rg_value_new(rg_context *cx, rg_shape shape);

/* As rg_leave. */
rg_value rg_value_leave(rg_context *cx, rg_scope scope, rg_value value);

/* A copy that outlives its scope, until it is released. Releasing accepts a zeroed value. */
rg_value rg_value_keep(rg_value value);
void rg_value_release(rg_value value);

/* Whether the value depends on a coordinate or the time, and on no velocity. */
bool rg_is_position(const rg_context *cx, rg_value value);

rg_value rg_value_neg(rg_context *cx, rg_value a);
rg_value rg_value_transpose(rg_context *cx, rg_value a);
rg_value rg_value_div(rg_context *cx, rg_value a, rg_value b);
rg_value rg_value_pow(rg_context *cx, rg_value base, rg_value exponent);

/* In any spelling of the operator. */
rg_value rg_value_product(rg_context *cx, rg_value a, rg_value b, rg_style style);

/* Entry by entry; a scalar goes with every entry. */
typedef rg_expr rg_operation(rg_context *cx, rg_expr a, rg_expr b);
rg_value rg_value_paired(rg_context *cx, rg_operation *operation, rg_value a, rg_value b);

/* A sum of values in the making: one rg_sum for each entry. */
typedef struct {
    rg_shape shape;
    rg_sum *entries;
} rg_value_sum;

/* Every sum that is started must be finished. */
rg_value_sum rg_value_sum_start(rg_value first);
void rg_value_sum_add(rg_context *cx, rg_value_sum *sum, rg_value term);
rg_value rg_value_sum_finish(rg_context *cx, rg_value_sum *sum);

#endif
