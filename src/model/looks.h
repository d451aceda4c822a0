/* The LaTeX of each name of a model: no two alike, and each reads back as its own name. */
#ifndef RG_MODEL_LOOKS_H
#define RG_MODEL_LOOKS_H

#include "model/env.h"

/* False, with nothing written, for a component such as F[x], which no result mentions. */
bool rg_put_entry_look(rg_buffer *out, rg_env *env, const rg_entry *entry);

/* An error if a `latex` statement is about an unknown name, or takes the look of another. */
void rg_check_spellings(rg_env *env);

#endif
