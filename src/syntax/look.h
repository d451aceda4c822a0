/* The look of a name: how an author would set it in LaTeX. The reader and the writer share it. */
#ifndef RG_SYNTAX_LOOK_H
#define RG_SYNTAX_LOOK_H

#include "base/buffer.h"
#include "syntax/names.h"

/* What a model's own LaTeX has shown of its taste. Zeroed for none. */
typedef struct {
    rg_face face;
    const rg_names *names; /* for the forms of Greek letters, or NULL */
} rg_taste;

/* For a name without primes: X_{uu} for Xuu. False, with nothing written, if it has no such shape.
 * `reading`, unless NULL, receives the name that this look spells, as X_uu, or x' for xdot. */
bool rg_put_look(rg_buffer *out, rg_buffer *reading, const char *name, rg_taste taste);

/* Letter for letter, as \mathit{X\_uu}, which spells no other name. */
void rg_put_literal_look(rg_buffer *out, const char *name);

/* Puts dots above what stands before the scripts of a look. */
void rg_put_dotted_look(rg_buffer *out, const char *look, size_t dots);

#endif
