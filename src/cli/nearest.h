/* Which known name a mistyped one stands for. */
#ifndef CLI_NEAREST_H
#define CLI_NEAREST_H

#include <stddef.h>

/* Set `typed` and `length`, zero the rest, and offer each known name. */
typedef struct {
    const char *typed;
    size_t length;
    const char *best; /* NULL while no name is near enough */
    size_t distance;
} cli_nearest;

void cli_nearest_offer(cli_nearest *search, const char *name);

#endif
