#include "api/formats.h"

#include "code/code.h"
#include "exact/exact.h"
#include "latex/latex.h"
#include "print/writers.h"

const rg_format rg_formats[] = {
    {"text", rg_write_text, "split eval eom analyze check"},
    {"json", rg_write_json, "split eval eom analyze"},
    {"latex", rg_write_latex, "split eval eom analyze"},
    {"sympy", rg_write_sympy, "split eval eom analyze"},
    {"mathematica", rg_write_mathematica, "split eval eom analyze"},
    {"c", rg_write_c, "split eom"},
    {"numpy", rg_write_numpy, "split eom"},
    {"matlab", rg_write_matlab, "split eom"},
    {"check", rg_write_claims, "split"},
    {NULL, NULL, NULL},
};
