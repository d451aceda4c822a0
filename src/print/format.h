/* The output formats. */
#ifndef RG_PRINT_FORMAT_H
#define RG_PRINT_FORMAT_H

#include "print/report.h"

typedef void rg_writer(rg_buffer *out, const rg_report *report);

typedef struct {
    const char *name;
    rg_writer *write;
} rg_format;

/* The first is the default; the last has no name. */
extern const rg_format rg_formats[];

rg_writer rg_write_text, rg_write_json, rg_write_claims;

#endif
