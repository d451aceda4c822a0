#include "walk.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include <flint/flint.h>

static bool is_model_name(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, ".force") == 0;
}

static int is_visible(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* By bytes, so that the order is the same in every locale. */
static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void walk_folder(const char *folder, cli_visitor *visit, void *user)
{
    struct dirent **entries;
    int count = scandir(folder, &entries, is_visible, compare_names);
    if (count < 0) {
        visit(user, folder, true);
        return;
    }
    for (int k = 0; k < count; k++) {
        const char *name = entries[k]->d_name;
        size_t size = strlen(folder) + strlen(name) + 2;
        char *path = flint_malloc(size);
        snprintf(path, size, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
        struct stat file;
        if (lstat(path, &file) == 0 && S_ISDIR(file.st_mode))
            walk_folder(path, visit, user);
        else if (is_model_name(name) && (stat(path, &file) != 0 || S_ISREG(file.st_mode)))
            visit(user, path, false);
        flint_free(path);
        free(entries[k]);
    }
    free(entries);
}

void cli_walk(const char *path, cli_visitor *visit, void *user)
{
    struct stat file;
    if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        walk_folder(path, visit, user);
    else
        visit(user, path, true);
}
