#include "machine.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

/* Each source answers 0 when it sets no bound. */

static uintmax_t physical_memory(void)
{
    long pages = sysconf(_SC_PHYS_PAGES);
    return pages > 0 ? (uintmax_t)pages * (uintmax_t)sysconf(_SC_PAGESIZE) : 0;
}

static uintmax_t resource_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : 0;
}

static uintmax_t number_in_file(const char *path)
{
    FILE *file = fopen(path, "r");
    if (!file)
        return 0;
    char line[32];
    uintmax_t number = fgets(line, sizeof line, file) ? strtoull(line, NULL, 10) : 0;
    fclose(file);
    return number;
}

size_t cli_machine_memory(void)
{
    const uintmax_t bounds[] = {
        physical_memory(),
        resource_limit(RLIMIT_AS),
        resource_limit(RLIMIT_DATA),
        number_in_file("/sys/fs/cgroup/memory.max"),
        number_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"),
    };
    uintmax_t least = SIZE_MAX;
    for (size_t k = 0; k < sizeof bounds / sizeof *bounds; k++)
        if (bounds[k] && bounds[k] < least)
            least = bounds[k];
    return (size_t)least;
}
