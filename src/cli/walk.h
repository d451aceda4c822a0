/* The model files under a path. */
#ifndef CLI_WALK_H
#define CLI_WALK_H

#include <stdbool.h>

/* `named` is false for a file that was found in a folder. */
typedef void cli_visitor(void *user, const char *path, bool named);

/* Visits the path itself, or if it is a folder each .force file below it, in order of name. Hidden
 * entries and links to folders are passed over; a folder that cannot be read is visited. */
void cli_walk(const char *path, cli_visitor *visit, void *user);

#endif
