/* Parsing a text, and what came of it, as text. */
#ifndef RG_TESTS_SYNTAX_PARSING_H
#define RG_TESTS_SYNTAX_PARSING_H

#include <stddef.h>

/* The statements in prefix form, as "(= a (+ b -c))", must equal `expected`. */
void expect_tree(const char *text, const char *expected);

/* The error, as "line:column: message | hint", must start with `place` and contain `words`. */
void expect_syntax_error(const char *text, const char *place, const char *words);
void expect_bytes_error(const char *bytes, size_t length, const char *place, const char *words);

#endif
