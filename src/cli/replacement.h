/* A file that is written under another name, and takes its own only when it is whole. */
#ifndef CLI_REPLACEMENT_H
#define CLI_REPLACEMENT_H

#include <limits.h>
#include <stdbool.h>

typedef struct {
    char target[PATH_MAX], temporary[PATH_MAX];
} cli_replacement;

/* Returns a descriptor to write to, or -1 with errno set. If `path` is a symbolic link, the file
 * it leads to is replaced; a file that exists keeps its mode and, where allowed, its owner. */
int cli_replacement_begin(cli_replacement *file, const char *path);

/* One of these ends what was begun, after the descriptor is closed. A failed commit sets errno
 * and leaves the target as it was. */
bool cli_replacement_commit(cli_replacement *file);
void cli_replacement_abandon(cli_replacement *file);

#endif
