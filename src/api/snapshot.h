/* A model written out again, without its claims. */
#ifndef RG_API_SNAPSHOT_H
#define RG_API_SNAPSHOT_H

#include "base/buffer.h"

/* `handle` is a raygyro_model that has been read. */
void rg_write_model(rg_buffer *out, const void *handle);

#endif
