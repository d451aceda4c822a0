/* Text that stays text: file names and claims may hold any byte. */
#ifndef CLI_ESCAPE_H
#define CLI_ESCAPE_H

#include <stdio.h>

typedef enum { CLI_TERMINAL, CLI_JSON, CLI_TAP, CLI_XML } cli_quoting;

/* Control characters become spaces, or escapes in JSON; bytes that are not UTF-8 become U+FFFD. */
void cli_put_escaped(FILE *out, const char *text, size_t length, cli_quoting quoting);

#endif
