#include "expr/cancel.h"

enum { LARGEST_PRIME = 61 };

/* By Newton's iteration: p is its own inverse to three bits, and each step doubles them. */
static ulong inverse_of_odd(ulong p)
{
    ulong inverse = p;
    while (p * inverse != 1)
        inverse *= 2 - p * inverse;
    return inverse;
}

void rg_canceller_init(rg_canceller *canceller, ulong denominator)
{
    ulong rest = denominator >> __builtin_ctzl(denominator);
    canceller->count = 0;
    for (ulong p = 3; p <= LARGEST_PRIME && rest > 1; p += 2)
        for (ulong power = p; rest % p == 0 && canceller->count < RG_CANCEL_POWERS;
             rest /= p, power *= p)
            canceller->powers[canceller->count++] = (struct rg_prime_power){
                inverse_of_odd(power), inverse_of_odd(p), UWORD_MAX / power};
    canceller->is_complete = rest == 1;
}

/* Stein's, for an odd b. FLINT's goes through GMP, whose call costs more than these few steps. */
static ulong gcd_with_odd(ulong a, ulong b)
{
    a %= b;
    if (!a)
        return b;
    a >>= __builtin_ctzl(a);
    while (a != b) {
        ulong difference = a > b ? a - b : b - a;
        b = FLINT_MIN(a, b);
        a = difference >> __builtin_ctzl(difference);
    }
    return a;
}

/* Multiplying by the inverse of an odd m permutes the words, and takes the multiples of m to their
 * quotients. So it both tests for a factor and divides by it, with no branch. */
void rg_cancel_words(const rg_canceller *canceller, ulong *numerator, ulong *denominator)
{
    int twos = __builtin_ctzl(*numerator | *denominator);
    ulong top = *numerator >> twos;
    ulong bottom = *denominator >> twos;
    if (canceller->is_complete) {
        ulong inverse = 1;
        for (size_t k = 0; k < canceller->count; k++) {
            const struct rg_prime_power *power = &canceller->powers[k];
            ulong divides = -(ulong)(top * power->inverse <= power->quotient);
            inverse *= (power->prime_inverse & divides) | 1;
        }
        top *= inverse;
        bottom *= inverse;
    } else {
        ulong common = gcd_with_odd(top, bottom >> __builtin_ctzl(bottom));
        top /= common;
        bottom /= common;
    }
    *numerator = top;
    *denominator = bottom;
}
