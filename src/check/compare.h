/* Two expressions that are claimed to be equal, and what can be said if they are not. */
#ifndef RG_CHECK_COMPARE_H
#define RG_CHECK_COMPARE_H

#include "check/check.h"

typedef struct {
    rg_expr yours, truth;
    const char *your_label, *true_label;
    const rg_split *split; /* if the truth comes from one, and holds only where that does */
} rg_pair;

typedef enum { RG_NO_WITNESS, RG_VALUES_DIFFER, RG_ONE_IS_NOT_REAL } rg_witness;

/* Looks for a point at which they differ, or only one of them is real, and describes it. The
 * search is `thorough`, or ends after a few points. */
rg_witness rg_write_witness(rg_buffer *notes, rg_context *cx, rg_pair pair, bool thorough);

/* The terms that are missing, extra, or have another coefficient. */
void rg_write_differences(rg_buffer *notes, rg_context *cx, rg_pair pair);

/* Names a slip that explains all `count` pairs at once, if one does. `other_sign` says what the
 * opposite sign would mean, or is NULL. */
void rg_write_slip(rg_buffer *notes, rg_context *cx, const rg_pair *pairs, size_t count,
                   const char *other_sign);

#endif
