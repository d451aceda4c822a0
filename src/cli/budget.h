/* The budget on memory. FLINT cannot recover from a failed allocation, so exhausting the budget
 * ends the program, with RAYGYRO_LIMIT. */
#ifndef CLI_BUDGET_H
#define CLI_BUDGET_H

#include <stddef.h>

/* Starts counting, against a budget that suits the machine. Must precede any use of FLINT. */
void cli_budget_start(void);

void cli_budget_set(size_t bytes);

#endif
