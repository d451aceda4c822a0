/* The parts of formulas that get names of their own, because they recur or cannot fit. */
#ifndef RG_LATEX_PARTS_H
#define RG_LATEX_PARTS_H

#include "base/table.h"
#include "print/form.h"

/* All forms that are alike but for their own sign. */
typedef struct {
    const rg_form *form;
    size_t uses;
    double cost; /* in print, with the names that its own parts have */
    bool recurs;
    size_t number; /* its place among the named parts, from 1; or 0 */
} rg_part;

typedef struct {
    const rg_form *form;
    size_t part;
} rg_occurrence;

/* Empty when zeroed. The forms must outlive it. */
typedef struct {
    RG_ARRAY(rg_part) all; /* each comes after its own parts */
    RG_ARRAY(rg_occurrence) occurrences;
    rg_table by_shape, by_address;
    RG_ARRAY(const rg_form *) named;
} rg_parts;

void rg_parts_clear(rg_parts *parts);

/* First count all that will be written, then choose. */
void rg_parts_count(rg_parts *parts, const rg_form *form);
void rg_parts_choose(rg_parts *parts);

/* Whether it is a counted form, and long and frequent enough to be named. */
bool rg_parts_recurs(const rg_parts *parts, const rg_form *form);

/* The number of the name for the form without its sign. A new one is added to `named`. */
size_t rg_parts_name(rg_parts *parts, const rg_form *form);

#endif
