/* The words that open a statement. */
#ifndef RG_SYNTAX_KEYWORD_H
#define RG_SYNTAX_KEYWORD_H

#include "syntax/tree.h"

typedef struct {
    const char *word;    /* in lower case; it matches any */
    const char *example; /* of what follows it */
    rg_statement_kind kind;
    bool declares;       /* what follows is a list of new names */
    bool can_be_defined; /* as in force = ... */
} rg_keyword;

/* Or NULL. */
const rg_keyword *rg_keyword_spelt(const char *text);

/* The keyword that is nearest to the text, or NULL if none is near. */
const char *rg_nearest_keyword(const char *text);

#endif
