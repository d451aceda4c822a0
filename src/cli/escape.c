#include "escape.h"

#include <stdbool.h>
#include <string.h>

/* Of the character that starts here; 0 if it is malformed, a surrogate or a non-character. */
static size_t character_length(const unsigned char *at, size_t left)
{
    static const unsigned long least[] = {0, 0, 0x80, 0x800, 0x10000};
    size_t length = *at < 0x80   ? 1
                    : *at < 0xC0 ? 0
                    : *at < 0xE0 ? 2
                    : *at < 0xF0 ? 3
                    : *at < 0xF8 ? 4
                                 : 0;
    if (length <= 1 || length > left)
        return length == 1;
    unsigned long code = *at & (0x7FU >> length);
    for (size_t k = 1; k < length; k++) {
        if ((at[k] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[k] & 0x3FU);
    }
    bool valid = code >= least[length] && code >= 0xA0 && code <= 0x10FFFF &&
                 (code < 0xD800 || code > 0xDFFF) && code != 0xFFFE && code != 0xFFFF;
    return valid ? length : 0;
}

static void put_ascii(FILE *out, char c, cli_quoting quoting)
{
    bool control = c < ' ' || c == '\x7f';
    if (quoting == CLI_JSON && control)
        fprintf(out, "\\u%04x", (unsigned)c);
    else if (quoting == CLI_XML && !control && strchr("<>&\"", c))
        fprintf(out, "&#%d;", c);
    else if (!control && strchr(quoting == CLI_JSON ? "\"\\" : quoting == CLI_TAP ? "#\\" : "", c))
        fprintf(out, "\\%c", c);
    else
        fputc(control ? ' ' : c, out);
}

void cli_put_escaped(FILE *out, const char *text, size_t length, cli_quoting quoting)
{
    for (size_t k = 0; k < length;) {
        size_t size = character_length((const unsigned char *)text + k, length - k);
        if (size == 1)
            put_ascii(out, text[k], quoting);
        else if (size)
            fprintf(out, "%.*s", (int)size, text + k);
        else
            fputs("\xEF\xBF\xBD", out);
        k += size ? size : 1;
    }
}
