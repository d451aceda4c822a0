/* The lexer for plain text. */
#ifndef RG_SYNTAX_LEXER_H
#define RG_SYNTAX_LEXER_H

#include "syntax/token.h"

typedef struct {
    const rg_source *source;
    const char *next;
    rg_names *names;
    rg_log *log;
} rg_lexer;

/* Reads one token. After an error of its own, or rg_lexer_stop, every token is the end. */
void rg_lex(rg_lexer *lexer, rg_token *token);
void rg_lexer_stop(rg_lexer *lexer);

/* Reads the number that starts at `at`, and returns its end; NULL if it is over the limit. */
const char *rg_scan_number(const rg_lexer *lexer, const char *at, rg_decimal *result);

#endif
