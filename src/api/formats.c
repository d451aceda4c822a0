#include "api/formats.h"

#include "exact/exact.h"
#include "print/writers.h"

const rg_format rg_formats[] = {
    {"text", rg_write_text},
    {"json", rg_write_json},
    {"check", rg_write_claims},
    {"sympy", rg_write_sympy},
    {"mathematica", rg_write_mathematica},
    {NULL, NULL},
};
