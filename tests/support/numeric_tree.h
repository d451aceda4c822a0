/* A formula in plain syntax as a tree, for the oracle in numeric.h. */
#ifndef RG_TESTS_SUPPORT_NUMERIC_TREE_H
#define RG_TESTS_SUPPORT_NUMERIC_TREE_H

#include "support/numeric.h"

typedef enum {
    NODE_NUMBER,
    NODE_NAME,
    NODE_BOUND, /* the s of an integral */
    NODE_FUNCTION,
    NODE_ADD,
    NODE_SUBTRACT,
    NODE_NEGATE,
    NODE_MULTIPLY,
    NODE_DIVIDE,
    NODE_POWER,
    NODE_MIN,
    NODE_MAX,
    NODE_ATAN2,
    NODE_POLYLOG,
    NODE_INTEGRAL,
    NODE_SUM_AT_ZEROS
} node_kind;

typedef struct {
    const char *name;
    long double (*value)(long double);
    int edge; /* the magnitude of the argument at which it is not smooth, or -1 */
    bool is_switch;
} numeric_function;

struct numeric_formula {
    node_kind kind;
    numeric_formula *x, *y;
    long double number;
    size_t name;
    const numeric_function *function;
};

#endif
