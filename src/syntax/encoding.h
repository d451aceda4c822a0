/* From the encodings that editors save to UTF-8. */
#ifndef RG_SYNTAX_ENCODING_H
#define RG_SYNTAX_ENCODING_H

#include "base/buffer.h"
#include <stdint.h>

/* The length of the well-formed character that starts a terminated text, with its code; or 0. */
size_t rg_decode(const char *text, uint32_t *code);

/* Whether the bytes, which are terminated, are anything but plain ASCII. */
bool rg_needs_recoding(const char *bytes, size_t length);

/* Reads UTF-16 or UTF-8, and any byte that fits neither as Windows-1252. Drops the marks of no
 * width, which would split a name unseen. A NUL is kept. */
void rg_recode(rg_buffer *out, const char *bytes, size_t length);

#endif
