/* Literal text, set in LaTeX. */
#ifndef RG_LATEX_TEXT_H
#define RG_LATEX_TEXT_H

#include "base/buffer.h"

/* Any bytes, for text mode. What is not printable ASCII is shown by its code. */
void rg_write_latex_text(rg_buffer *out, const char *text);

#endif
