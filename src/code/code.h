/* The formats that write a report as numeric functions. */
#ifndef RG_CODE_CODE_H
#define RG_CODE_CODE_H

#include "print/report.h"

/* Each logs an error, and writes nothing, for a report that has no functions. */
void rg_write_c(rg_buffer *out, const rg_report *report);
void rg_write_numpy(rg_buffer *out, const rg_report *report);
void rg_write_matlab(rg_buffer *out, const rg_report *report);

#endif
