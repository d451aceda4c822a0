#include "size.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { UNIT_COUNT = 5, STEP = 1024 };

static const char *const UNITS[UNIT_COUNT] = {"", "K", "M", "G", "T"};

size_t cli_size_parse(const char *text)
{
    char *suffix;
    double number = strtod(text, &suffix);
    /* strtod alone would take signs, exponents and "inf". */
    if (suffix != text + strspn(text, "0123456789."))
        return 0;
    for (int k = 0; k < UNIT_COUNT; k++) {
        double bytes = number * pow(STEP, k);
        size_t length = strlen(UNITS[k]);
        if (strncasecmp(suffix, UNITS[k], length) != 0)
            continue;
        const char *rest = suffix + length;
        if (!*rest || strcasecmp(rest, "B") == 0 || (length && strcasecmp(rest, "iB") == 0))
            return bytes < (double)SIZE_MAX ? (size_t)bytes : SIZE_MAX;
    }
    return 0;
}

cli_size_text cli_size_format(double bytes)
{
    int unit = 0;
    for (; bytes >= STEP && unit + 1 < UNIT_COUNT; unit++)
        bytes /= STEP;
    cli_size_text size;
    snprintf(size.text, sizeof size.text, "%.4g%s", bytes, unit ? UNITS[unit] : "B");
    return size;
}
