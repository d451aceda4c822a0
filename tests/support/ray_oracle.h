/* Holds raygyro_split and raygyro_eval to the oracle of numeric_split.h, at random points. */
#ifndef RG_TESTS_SUPPORT_RAY_ORACLE_H
#define RG_TESTS_SUPPORT_RAY_ORACLE_H

#include "raygyro.h"
#include "support/numeric_split.h"

/* v1, v2, v3, q1, a, b and c: all that a typed force may hold. */
extern const char *const force_names[];

/* It has as many velocities as components that are not NULL. */
typedef struct {
    const char *F[MOST_VELOCITIES];
} typed_force;

/* `option` is a switch to turn on, or NULL. */
raygyro_model *model_of_typed(typed_force force, const char *option);

typedef struct {
    size_t points;         /* of short decimals */
    size_t special_points; /* of a few small numbers, so that zeros and ties are common */
    const char *option;
    bool must_close;  /* a split with an integral, or none, is a fault */
    bool must_answer; /* so is a refusal of raygyro_eval at one of the `points` */
    bool numbers_only;
} oracle_trial;

typedef struct {
    size_t closed, integral, refused; /* forces */
    size_t compared;                  /* forces with a point that counts below */
    size_t points;
    size_t formulas;    /* points at which all printed formulas were compared */
    size_t numbers;     /* the same for raygyro_eval */
    size_t uncertified; /* points at which only the oracle has numbers */
} oracle_tally;

/* Adds to the tally, and appends a line to `faults` for each of these:
 * - a formula whose conditions hold, or a number, differs from the oracle;
 * - either is given where no R exists, or a force is refused although it has an R everywhere;
 * - an internal check fails. */
void try_against_oracle(oracle_tally *tally, rg_buffer *faults, typed_force force, rng *random,
                        oracle_trial trial);

/* Expects an exact closed form and no fault. Returns at how many points formulas were compared. */
size_t expect_closed_split(typed_force force, rng *random, size_t points);

/* The same for raygyro_eval alone. */
size_t expect_right_numbers(typed_force force, rng *random, size_t points);

/* Allows an integral, and refusals. Returns at how many points numbers were compared. */
size_t expect_no_wrong_value(typed_force force, rng *random, size_t points);

#endif
