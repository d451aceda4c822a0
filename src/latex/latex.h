/* The LaTeX format: a report as it would stand in a paper. It needs only amsmath. */
#ifndef RG_LATEX_LATEX_H
#define RG_LATEX_LATEX_H

#include "print/report.h"

void rg_write_latex(rg_buffer *out, const rg_report *report);

#endif
