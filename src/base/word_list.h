/* Short lists of words, each held in one string. */
#ifndef RG_BASE_WORD_LIST_H
#define RG_BASE_WORD_LIST_H

#include <stdbool.h>

/* Whether `word` is among `words`, which have a space between each two. */
bool rg_is_among(const char *word, const char *words);

#endif
