/* The formats that hand exact results to other algebra systems. */
#ifndef RG_EXACT_EXACT_H
#define RG_EXACT_EXACT_H

#include "print/report.h"

void rg_write_sympy(rg_buffer *out, const rg_report *report);
void rg_write_mathematica(rg_buffer *out, const rg_report *report);

#endif
