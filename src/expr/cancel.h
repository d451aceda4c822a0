/* Fractions of words in lowest terms, where many numerators stand over one denominator. */
#ifndef RG_EXPR_CANCEL_H
#define RG_EXPR_CANCEL_H

#include <stdbool.h>

#include "base/flint.h"

enum { RG_CANCEL_POWERS = 16 };

/* The powers of small odd primes that divide a denominator. Zeroed, it is right but slow. */
typedef struct {
    bool is_complete; /* the denominator has no other odd prime */
    size_t count;
    struct rg_prime_power {
        ulong inverse, prime_inverse; /* modulo the word */
        ulong quotient;               /* the largest that a multiple of the power can have */
    } powers[RG_CANCEL_POWERS];
} rg_canceller;

void rg_canceller_init(rg_canceller *canceller, ulong denominator);

/* Divides two positive words by their gcd. The second is the canceller's denominator. */
void rg_cancel_words(const rg_canceller *canceller, ulong *numerator, ulong *denominator);

#endif
