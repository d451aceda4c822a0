/* A report: the named results of a command, in no particular format. */
#ifndef RG_PRINT_REPORT_H
#define RG_PRINT_REPORT_H

#include "print/display.h"

typedef enum {
    RG_ITEM_SYMBOLS,     /* `values`: the names that the results are written in */
    RG_ITEM_EXPRESSIONS, /* `values` */
    RG_ITEM_NUMBERS,     /* `texts`: decimals */
    RG_ITEM_CONDITIONS,  /* `values`, with `relations` */
    RG_ITEM_WORD,        /* one of `texts`, for programs */
    RG_ITEM_FLAG,        /* the same, "true" or "false" */
    RG_ITEM_REMARK       /* one of `texts`: a sentence for people */
} rg_item_kind;

typedef enum { RG_SCALAR, RG_VECTOR, RG_GRADIENT, RG_SQUARE } rg_layout;

typedef struct {
    rg_signs signs;
    bool along_ray; /* it must hold for all s in (0, 1] */
} rg_relation;

typedef struct {
    const char *key;   /* in JSON; NULL for a remark. Like the label, it is not copied. */
    const char *label; /* for people, as "G"; NULL if they are not shown it */
    rg_item_kind kind;
    rg_layout layout;
    rg_list values;
    RG_ARRAY(const char *) texts;
    RG_ARRAY(rg_relation) relations;
    const char **spelt; /* the entries that a caller has asked for as text, or NULL */
} rg_item;

typedef struct {
    rg_context *cx;
    rg_arena arena;
    RG_ARRAY(rg_item *) items;
    RG_ARRAY(rg_alias) aliases;
    const rg_atom *velocities; /* the entries of a gradient; they must outlive the report */
    raygyro_status status;     /* what the command returns with it */

    void (*write_model)(rg_buffer *out, const void *model); /* in the model language; or NULL */
    const void *model;
} rg_report;

void rg_report_clear(rg_report *report);

/* Appends an empty item. */
rg_item *rg_report_add(rg_report *report, const char *key, const char *label, rg_item_kind kind,
                       rg_layout layout);
void rg_report_symbols(rg_report *report, const char *key, const rg_atom *symbols, size_t count);
void rg_report_expressions(rg_report *report, const char *key, const char *label, rg_layout layout,
                           const rg_expr *values, size_t count);
void rg_report_word(rg_report *report, const char *key, const char *word);
void rg_report_flag(rg_report *report, const char *key, bool flag);
void rg_report_remark(rg_report *report, const char *format, ...) RG_PRINTF(2, 3);
void rg_item_add_text(rg_report *report, rg_item *item, const char *text);

/* Offers a name for a value, unless a result already has that name. */
void rg_report_alias(rg_report *report, const char *name, rg_expr value);

size_t rg_item_length(const rg_item *item);
rg_item *rg_report_find(const rg_report *report, const char *key);

/* A display as tidy as the size of the report allows. */
void rg_report_display(rg_display *d, const rg_report *report, bool with_aliases);

/* Arranges all that will be written, so that a limit is met before the first byte goes out. */
void rg_report_arrange(rg_display *d, const rg_report *report);

/* Entry k in plain syntax. */
void rg_write_entry(rg_buffer *out, rg_display *d, const rg_item *item, size_t k);
void rg_write_condition(rg_buffer *out, rg_display *d, rg_expr value, rg_relation relation);

/* One expression in plain syntax, cut short for a message. The text is in scratch memory. */
const char *rg_cite(rg_context *cx, rg_expr e);
const char *rg_cite_condition(rg_context *cx, rg_expr value, rg_signs signs);

#endif
