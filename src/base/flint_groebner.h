/* The steps of Buchberger's algorithm, which before FLINT 3 are part of Calcium. */
#ifndef RG_BASE_FLINT_GROEBNER_H
#define RG_BASE_FLINT_GROEBNER_H

#include "base/flint.h"

#if __FLINT_VERSION < 3
#include <calcium/utils_flint.h>
#endif

#endif
