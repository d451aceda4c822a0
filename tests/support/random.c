#include "support/random.h"

#include <stdlib.h>

/* SplitMix64. */
uint64_t random_word(rng *r)
{
    uint64_t z = r->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

size_t random_below(rng *r, size_t bound)
{
    return (size_t)(random_word(r) % bound);
}

long random_between(rng *r, long low, long high)
{
    return low + (long)random_below(r, (size_t)(high - low) + 1);
}

uint64_t rounds(uint64_t usual)
{
    const char *text = getenv("RAYGYRO_TEST_EFFORT");
    uint64_t effort = text ? strtoull(text, NULL, 10) : 0;
    return effort ? effort * usual : usual;
}
