/* What the machine offers this process. */
#ifndef CLI_MACHINE_H
#define CLI_MACHINE_H

#include <stddef.h>

/* The least of physical memory, a container's share of it, and `ulimit -v` and `-d`. */
size_t cli_machine_memory(void);

#endif
