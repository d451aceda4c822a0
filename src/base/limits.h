/* Every limit on what a model may ask for, and every bound on optional effort. */
#ifndef RG_BASE_LIMITS_H
#define RG_BASE_LIMITS_H

#include <stdint.h>

/* A refusal: `--limit NAME=VALUE` moves each from its default up to its ceiling.
 * Columns: identifier, name, default, ceiling, what it counts. */
#define RG_LIMITS(X)                                                                          \
    X(INPUT, "input", 512 << 20, INT32_MAX, "bytes of input")                                 \
    /* The ceiling keeps the recursion of reading and printing well inside an 8 MB stack. */  \
    X(NESTING, "nesting", 200, 1000, "levels of nesting")                                     \
    X(EXPONENT, "exponent", 1000000, 1 << 30, "in an exponent")                               \
    X(DIGITS, "digits", 1000000, 1000000000, "digits in a number")                            \
    X(SIZE, "size", 1 << 30, INT64_C(1) << 46, "bytes predicted for one product or power")    \
    X(WORK, "work", INT64_C(4000000000), INT64_C(1) << 60, "steps predicted for one product") \
    X(ENTRIES, "entries", 4000000, INT32_MAX, "entries in a vector or matrix")

#define RG_LIMIT_IDENTIFIER(identifier, ...) RG_LIMIT_##identifier,
typedef enum { RG_LIMITS(RG_LIMIT_IDENTIFIER) RG_LIMIT_COUNT } rg_limit;

typedef struct {
    const char *name;
    int64_t initial, ceiling;
    const char *unit;
} rg_limit_row;

extern const rg_limit_row rg_limit_table[RG_LIMIT_COUNT];

/* Bounds on effort. Past one the result is as right, and less tidy. */
enum {
    RG_TIDY_REPORT_TERMS = 20000, /* a larger report prints as plain monomials */
    RG_TIDY_TERMS = 600,          /* a longer sum is collected, but not factored */
    RG_TIDY_DEGREE = 40           /* nor is a sum with a higher exponent */
};

#endif
