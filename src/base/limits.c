#include "base/limits.h"

#define ROW(identifier, ...) {__VA_ARGS__},
const rg_limit_row rg_limit_table[RG_LIMIT_COUNT] = {RG_LIMITS(ROW)};
