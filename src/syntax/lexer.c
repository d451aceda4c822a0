#include "syntax/lexer.h"

#include <limits.h>

#include "syntax/source.h"

static const rg_token_kind single_symbols[UCHAR_MAX + 1] = {
    ['+'] = RG_TOKEN_PLUS,         ['-'] = RG_TOKEN_MINUS,       ['*'] = RG_TOKEN_TIMES,
    ['/'] = RG_TOKEN_DIVIDE,       ['^'] = RG_TOKEN_POWER,       ['\''] = RG_TOKEN_PRIME,
    ['('] = RG_TOKEN_OPEN_ROUND,   [')'] = RG_TOKEN_CLOSE_ROUND, ['['] = RG_TOKEN_OPEN_SQUARE,
    [']'] = RG_TOKEN_CLOSE_SQUARE, [','] = RG_TOKEN_COMMA,       [';'] = RG_TOKEN_SEMICOLON,
    [':'] = RG_TOKEN_COLON,        ['='] = RG_TOKEN_DEFINE,      ['<'] = RG_TOKEN_LESS,
    ['>'] = RG_TOKEN_GREATER,
};

/* The second byte of each is a single symbol or not ASCII, so most tokens skip this table. */
static const struct {
    const char *text;
    rg_token_kind kind;
} long_symbols[] = {
    {"**", RG_TOKEN_POWER},   {"==", RG_TOKEN_EQUAL},    {"!=", RG_TOKEN_UNEQUAL},
    {"<=", RG_TOKEN_AT_MOST}, {">=", RG_TOKEN_AT_LEAST},
};

void rg_lexer_stop(rg_lexer *lexer)
{
    lexer->next = lexer->source->text + lexer->source->length;
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static bool is_ascii(char c)
{
    return (unsigned char)c < 0x80;
}

static bool starts_comment(const char *at)
{
    return at[0] == '#' || at[0] == '%' || (at[0] == '/' && at[1] == '/');
}

static bool starts_ellipsis(const char *at)
{
    return at[0] == '.' && at[1] == '.' && at[2] == '.';
}

static rg_span span_between(const rg_lexer *lexer, const char *from, const char *to)
{
    return (rg_span){lexer->source, (uint32_t)(from - lexer->source->text), (uint32_t)(to - from)};
}

static const char *line_end(const char *at)
{
    return at + strcspn(at, "\n");
}

/* Text after the dots is refused, since `v1 + ... + v9` must not lose its tail. */
static const char *skip_continuation(rg_lexer *lexer, const char *dots)
{
    const char *at = dots + strlen("...");
    while (is_blank(*at))
        at++;
    if (starts_comment(at))
        at = line_end(at);
    if (*at == '\n' || *at == '\0')
        return at + (*at == '\n');
    rg_log_error(lexer->log, span_between(lexer, dots, dots + strlen("...")),
                 "'...' continues a statement, and must end its line\nwrite every term out");
    return at + strlen(at);
}

/* MATLAB's block comment is refused, or the lines inside it would be read as statements. */
static const char *skip_comment(rg_lexer *lexer, const char *at)
{
    const char *end = line_end(at);
    if (at[0] != '%' || at[1] != '{' || at + 2 + strspn(at + 2, " \t") != end)
        return end;
    rg_log_error(lexer->log, span_between(lexer, at, at + 2),
                 "a comment ends with its line\nstart each line of the block with %%");
    return end + strlen(end);
}

static const char *skip_space(rg_lexer *lexer, rg_token *token)
{
    const char *at = lexer->next;
    token->starts_line = false;
    for (;;) {
        if (is_blank(*at)) {
            at++;
        } else if (*at == '\n') {
            token->starts_line = true;
            at++;
        } else if (starts_comment(at)) {
            at = skip_comment(lexer, at);
        } else if (starts_ellipsis(at)) {
            at = skip_continuation(lexer, at);
        } else {
            token->after_space = at != lexer->next;
            return at;
        }
    }
}

/* Each scan_ function fills in the token that starts at `at`, and returns its end. */

static const char *scan_name(rg_lexer *lexer, const char *at, rg_token *token)
{
    const char *end = at + 1;
    while (is_letter(*end) || is_digit(*end))
        end++;
    token->kind = RG_TOKEN_NAME;
    token->name = rg_intern(lexer->names, at, (size_t)(end - at));
    return end;
}

static const char *scan_digits(const char *at, rg_decimal *number)
{
    for (; is_digit(*at); at++) {
        number->is_long |= number->digits > (UINT64_MAX - 9) / 10;
        number->digits = 10 * number->digits + (uint64_t)(*at - '0');
    }
    return at;
}

/* As a double, so that any number of digits can be held against the limit. */
static const char *scan_exponent(const char *at, double *exponent)
{
    if (*at != 'e' && *at != 'E')
        return at;
    const char *end = at + 1 + (at[1] == '+' || at[1] == '-');
    if (!is_digit(*end))
        return at;
    for (; is_digit(*end); end++)
        *exponent = 10 * *exponent + (at[1] == '-' ? '0' - *end : *end - '0');
    return end;
}

const char *rg_scan_number(const rg_lexer *lexer, const char *at, rg_decimal *result)
{
    rg_decimal number = {0};
    const char *end = scan_digits(at, &number);
    ptrdiff_t whole = end - at;
    ptrdiff_t decimals = 0;
    if (*end == '.' && !starts_ellipsis(end)) {
        const char *first = end + 1;
        end = scan_digits(first, &number);
        decimals = end - first;
    }
    double exponent = 0;
    end = scan_exponent(end, &exponent);

    double size = (double)(whole + decimals) + (exponent < 0 ? -exponent : exponent);
    if (!rg_log_within(lexer->log, RG_LIMIT_DIGITS, size, span_between(lexer, at, end)))
        return NULL;
    number.scale = (int32_t)(exponent - (double)decimals);
    *result = number;
    return end;
}

static const char *scan_number(rg_lexer *lexer, const char *at, rg_token *token)
{
    token->kind = RG_TOKEN_NUMBER;
    return rg_scan_number(lexer, at, &token->number);
}

static void refuse_character(rg_lexer *lexer, const char *at)
{
    const char *end = at + 1;
    while (((unsigned char)*end & 0xC0) == 0x80)
        end++;
    rg_span place = span_between(lexer, at, end);
    if (!is_ascii(*at))
        rg_log_error(lexer->log, place,
                     "unexpected character '%s'\noutside comments, write the model in ASCII",
                     rg_quote(place).text);
    else if (*at < ' ' || *at > '~')
        rg_log_error(lexer->log, place, "unexpected control character 0x%02X", (unsigned)*at);
    else
        rg_log_error(lexer->log, place, "unexpected character '%c'", *at);
}

static const char *scan_symbol(rg_lexer *lexer, const char *at, rg_token *token)
{
    if (single_symbols[(unsigned char)at[1]] || !is_ascii(at[1])) {
        for (size_t k = 0; k < RG_COUNT(long_symbols); k++) {
            const char *text = long_symbols[k].text;
            if (*at == *text && strncmp(at, text, strlen(text)) == 0) {
                token->kind = long_symbols[k].kind;
                return at + strlen(text);
            }
        }
    }
    token->kind = single_symbols[(unsigned char)*at];
    if (token->kind != RG_TOKEN_END)
        return at + 1;
    refuse_character(lexer, at);
    return NULL;
}

void rg_lex(rg_lexer *lexer, rg_token *token)
{
    const char *start = skip_space(lexer, token);
    const char *end = NULL;
    if (is_letter(*start))
        end = scan_name(lexer, start, token);
    else if (is_digit(*start) || (*start == '.' && is_digit(start[1])))
        end = scan_number(lexer, start, token);
    else if (*start)
        end = scan_symbol(lexer, start, token);

    if (end) {
        token->span = span_between(lexer, start, end);
        lexer->next = end;
    } else {
        /* What is missing at the end is missing after the last token, not after the comments. */
        token->kind = RG_TOKEN_END;
        token->span = span_between(lexer, lexer->next, lexer->next);
        rg_lexer_stop(lexer);
    }
}
