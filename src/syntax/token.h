/* Tokens: all that the parser knows of the text, whichever lexer read it. */
#ifndef RG_SYNTAX_TOKEN_H
#define RG_SYNTAX_TOKEN_H

#include "base/log.h"
#include "syntax/names.h"

typedef enum {
    RG_TOKEN_END,
    RG_TOKEN_NAME,
    RG_TOKEN_NUMBER,
    RG_TOKEN_PLUS,
    RG_TOKEN_MINUS,
    RG_TOKEN_TIMES,
    RG_TOKEN_DIVIDE,
    RG_TOKEN_POWER,
    RG_TOKEN_PRIME,
    RG_TOKEN_OPEN_ROUND,
    RG_TOKEN_CLOSE_ROUND,
    RG_TOKEN_OPEN_SQUARE,
    RG_TOKEN_CLOSE_SQUARE,
    RG_TOKEN_COMMA,
    RG_TOKEN_SEMICOLON,
    RG_TOKEN_COLON,
    RG_TOKEN_DEFINE,
    RG_TOKEN_EQUAL,
    RG_TOKEN_UNEQUAL,
    RG_TOKEN_LESS,
    RG_TOKEN_AT_MOST,
    RG_TOKEN_GREATER,
    RG_TOKEN_AT_LEAST
} rg_token_kind;

/* A literal, digits * 10^scale, with the point taken out of its digits. */
typedef struct {
    uint64_t digits;
    int32_t scale;
    bool is_long; /* the digits do not fit a word, and must be read from the text */
} rg_decimal;

typedef struct {
    rg_token_kind kind;
    bool after_space;
    bool starts_line; /* false after a continuation mark */
    rg_span span;
    union {
        rg_name name;
        rg_decimal number;
    };
} rg_token;

#endif
