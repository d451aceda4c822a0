/* Repeatable random numbers. */
#ifndef RG_TESTS_SUPPORT_RANDOM_H
#define RG_TESTS_SUPPORT_RANDOM_H

#include <stddef.h>
#include <stdint.h>

/* Any state is a seed: `rng r = {7};` */
typedef struct {
    uint64_t state;
} rng;

uint64_t random_word(rng *r);
size_t random_below(rng *r, size_t bound);

/* Both ends included. */
long random_between(rng *r, long low, long high);

#define RANDOM_ITEM(r, array) ((array)[random_below(r, sizeof(array) / sizeof((array)[0]))])

/* How often to try a law: `usual`, times RAYGYRO_TEST_EFFORT if that is set. */
uint64_t rounds(uint64_t usual);

#endif
