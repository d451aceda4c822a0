/* Plain syntax: the notation of the text and JSON formats, which the model language reads back. */
#ifndef RG_PRINT_PLAIN_H
#define RG_PRINT_PLAIN_H

#include "print/display.h"

void rg_write_plain(rg_buffer *out, rg_display *d, const rg_form *form);

/* The same, in brackets unless it can be raised to a power as it stands. */
void rg_write_plain_base(rg_buffer *out, rg_display *d, const rg_form *form);

/* A long sum, monomial by monomial. */
void rg_write_monomials(rg_buffer *out, rg_display *d, rg_expr e);

#endif
