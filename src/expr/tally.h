/* A long sum of products of a few known monomials, packed as its terms come. It is several times
 * quicker than an rg_sum, but holds only what fits one block of words. */
#ifndef RG_EXPR_TALLY_H
#define RG_EXPR_TALLY_H

#include "expr/expr.h"

typedef struct rg_tally rg_tally;

/* NULL unless each is one term with the coefficient 1, and they have few atoms between them. */
rg_tally *rg_tally_start(rg_context *cx, const rg_expr *monomials, size_t count);

/* Multiplies the term in hand by a power of one of the monomials. */
void rg_tally_multiply(rg_tally *tally, size_t monomial, uint32_t exponent);

/* Adds the term in hand times a fraction times 10^scale, and starts the next. False if the sum no
 * longer fits. */
bool rg_tally_add(rg_tally *tally, bool negative, uint64_t numerator, uint64_t denominator,
                  int32_t scale);

/* Frees the tally. Returns the total, or NULL if it did not fit. */
rg_expr rg_tally_finish(rg_tally *tally);

#endif
