/* From expressions, through their display trees, to the steps of a program. */
#ifndef RG_CODE_LOWER_H
#define RG_CODE_LOWER_H

#include "code/program.h"
#include "print/report.h"

typedef struct {
    const rg_form *form;
    rg_step *step;
} rg_lowered;

/* Zero it, and set the display. */
typedef struct {
    rg_program program;
    rg_display *display;
    RG_ARRAY(rg_lowered) done;
    rg_table index;
    RG_ARRAY(rg_step *) aliases, symbols; /* by index and by atom; NULL until first met */
} rg_lowering;

void rg_lowering_clear(rg_lowering *l);

/* The name of a function in e that the languages lack, or NULL. */
const char *rg_function_without_code(rg_context *cx, rg_expr e);

/* NaN if e holds an integral, or a function that the languages lack. */
rg_step *rg_lower_expr(rg_lowering *l, rg_expr e);

/* From now on the symbol stands for this step. */
void rg_lower_symbol_as(rg_lowering *l, rg_atom symbol, rg_step *step);

/* Forgets what has been lowered, so that it follows the symbols' new meanings. The steps stay. */
void rg_lowering_forget(rg_lowering *l);

/* One literal of up to 20 digits; 0 or infinity outside the range of doubles. */
rg_step *rg_lower_decimal(rg_program *p, const fmpq_t value);

#endif
