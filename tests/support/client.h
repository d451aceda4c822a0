/* The public API, for tests that expect its calls to succeed. */
#ifndef RG_TESTS_SUPPORT_CLIENT_H
#define RG_TESTS_SUPPORT_CLIENT_H

#include "raygyro.h"
#include "support/ring.h"

/* The last diagnostic in full, or "". */
const char *diagnosis(const raygyro_model *model);

/* `option` is a switch to turn on, or NULL. */
raygyro_model *model_of(const char *text, const char *option);
raygyro_report *split_of(const char *text, const char *option);

/* The same for F[0..n) in a ring with n velocities. */
raygyro_model *model_of_polys(ring *r, const poly *F, slong n, const char *option);
raygyro_report *split_of_polys(ring *r, const poly *F, slong n, const char *option);

/* Frees the model. */
raygyro_report *split_and_free(raygyro_model *model);

poly entry_as_poly(ring *r, raygyro_report *report, const char *key, slong index);

/* A sink that appends to an rg_buffer. */
raygyro_sink append_to_buffer;

/* The split in this format; release it with rg_free. */
char *written_split(raygyro_model *model, const char *format);

#endif
