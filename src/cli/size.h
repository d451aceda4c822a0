/* Sizes as people write them: 4096, 500M, 1.5GiB. K is 1024 bytes. */
#ifndef CLI_SIZE_H
#define CLI_SIZE_H

#include <stddef.h>

/* The bytes, or 0 if `text` is no positive size. A size too large to hold becomes the largest. */
size_t cli_size_parse(const char *text);

typedef struct {
    char text[16];
} cli_size_text;

/* To four digits, in a form that cli_size_parse reads. */
cli_size_text cli_size_format(double bytes);

#endif
