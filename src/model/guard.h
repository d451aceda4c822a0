/* The guards on undeclared names. One that is taken for a parameter but meant a velocity would
 * give a wrong split in silence, so whatever looks like a velocity is refused. */
#ifndef RG_MODEL_GUARD_H
#define RG_MODEL_GUARD_H

#include "model/env.h"

/* An error if the name could well have been meant as something other than a parameter. A
 * definition counts as a position, whose rate the name might be, once it has been evaluated. */
void rg_guard_name(rg_env *env, rg_name name, rg_span place);

/* The same, for how the name was written: C.v is no field, and phi is no new name beside varphi. */
void rg_guard_spelling(rg_env *env, rg_name written, rg_span place);

/* An error for a plain C beside \mathcal{C}, if no statement has said that they are one. */
void rg_guard_face(rg_env *env, const rg_entry *entry, const rg_reference *reference);

/* For a name that the guards let pass: zdot, where there is no z. */
void rg_warn_if_rate(rg_env *env, rg_name name, rg_span place);

#endif
