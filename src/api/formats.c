#include "api/formats.h"

#include "code/code.h"
#include "exact/exact.h"
#include "latex/latex.h"
#include "print/writers.h"

const rg_format rg_formats[] = {
    {"text", rg_write_text},     {"json", rg_write_json},
    {"latex", rg_write_latex},   {"check", rg_write_claims},
    {"sympy", rg_write_sympy},   {"mathematica", rg_write_mathematica},
    {"c", rg_write_c},           {"numpy", rg_write_numpy},
    {"matlab", rg_write_matlab}, {NULL, NULL},
};
