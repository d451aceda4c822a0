/* Functions of scalars that are formulas in the algebra's own. */
#ifndef RG_MODEL_DERIVED_H
#define RG_MODEL_DERIVED_H

#include "expr/expr.h"

typedef struct {
    const char *name;
    size_t arity;
    rg_expr (*formula)(rg_context *cx, const rg_expr *x);
} rg_derived;

/* A name may have a row for each of several arities: that for `count`, or else any, or NULL. */
const rg_derived *rg_derived_named(const char *name, size_t count);

#endif
