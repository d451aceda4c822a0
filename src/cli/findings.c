#include "findings.h"

#include <string.h>

#include <flint/flint.h>

const char *const cli_outcome_names[] = {"proved", "refuted", "undecided", "error"};

static char *copy(const char *text)
{
    return memcpy(flint_malloc(strlen(text) + 1), text, strlen(text) + 1);
}

void cli_findings_add(cli_findings *findings, cli_outcome outcome, const char *file,
                      unsigned long line, const char *subject, const char *notes)
{
    if (findings->count == findings->capacity) {
        findings->capacity = 2 * findings->capacity + 16;
        findings->items = flint_realloc(findings->items, findings->capacity * sizeof(cli_finding));
    }
    findings->items[findings->count++] =
        (cli_finding){outcome, copy(file), line, copy(subject), copy(notes)};
    findings->totals[outcome]++;
}

void cli_findings_clear(cli_findings *findings)
{
    for (size_t k = 0; k < findings->count; k++) {
        flint_free(findings->items[k].file);
        flint_free(findings->items[k].subject);
        flint_free(findings->items[k].notes);
    }
    flint_free(findings->items);
}
