/* A polynomial force built from its split: F = dR/dv + S v, with a random R and a random skew S. */
#ifndef RG_TESTS_SUPPORT_KNOWN_SPLIT_H
#define RG_TESTS_SUPPORT_KNOWN_SPLIT_H

#include "support/ring.h"

enum { MOST_VELOCITIES = 4 };

typedef struct {
    poly F[MOST_VELOCITIES], R, dR[MOST_VELOCITIES], G[MOST_VELOCITIES];
    poly S[MOST_VELOCITIES][MOST_VELOCITIES];
} known_split;

/* The ring has n velocities. S holds the generators from `first_in_S` on. */
known_split random_known_split(ring *r, rng *random, slong n, poly_shape shape, slong first_in_S);

#endif
