#include "nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 32, SHORTEST_ABBREVIATION = 3 };

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* How many letters must be added, dropped, changed or swapped with a neighbour. */
static size_t edit_distance(const char *a, size_t m, const char *b, size_t n)
{
    size_t d[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= m; i++) {
        for (size_t j = 0; j <= n; j++) {
            if (i == 0 || j == 0) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = smaller(smaller(d[i - 1][j], d[i][j - 1]) + 1,
                              d[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                d[i][j] = smaller(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    return d[m][n];
}

void cli_nearest_offer(cli_nearest *search, const char *name)
{
    size_t length = strlen(name);
    if (search->length > LONGEST_NAME || length > LONGEST_NAME)
        return;
    bool abbreviated = search->length >= SHORTEST_ABBREVIATION &&
                       strncmp(search->typed, name, search->length) == 0;
    size_t distance = abbreviated ? 0 : edit_distance(search->typed, search->length, name, length);
    if (distance <= (length + 1) / 3 && (!search->best || distance < search->distance)) {
        search->best = name;
        search->distance = distance;
    }
}
