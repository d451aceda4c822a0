/* Random forces of every class, as text. */
#ifndef RG_TESTS_SPLIT_FORCES_H
#define RG_TESTS_SPLIT_FORCES_H

#include "support/ray_oracle.h"

typedef struct {
    rg_buffer components[MOST_VELOCITIES];
    typed_force typed;
} random_force;

/* A force in one, two or three velocities, whose terms follow a pattern of forces.c. */
void draw_force(random_force *force, rng *r, const char *pattern, size_t terms);
void clear_force(random_force *force);

#endif
