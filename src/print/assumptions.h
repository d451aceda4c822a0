/* The model's `assume` lines, under which the results were simplified. */
#ifndef RG_PRINT_ASSUMPTIONS_H
#define RG_PRINT_ASSUMPTIONS_H

#include "print/report.h"

/* Conditions with no key and no label, in an item that belongs to no report. */
rg_item rg_assumptions(rg_context *cx);
void rg_assumptions_clear(rg_item *assumptions);

#endif
