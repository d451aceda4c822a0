/* Deciding one claim through the public API. */
#ifndef RG_TESTS_CHECK_CLAIMS_H
#define RG_TESTS_CHECK_CLAIMS_H

#include "raygyro.h"

typedef struct {
    raygyro_status status;
    char notes[2048]; /* of the first claim, or the error */
} decision;

decision decide(const char *text);

/* That status, and `mention` somewhere in the notes. */
void expect_decision(const char *text, raygyro_status status, const char *mention);

#endif
