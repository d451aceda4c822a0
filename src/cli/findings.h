/* What a run of `check` found, and the formats that it is written in. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include <stdbool.h>
#include <stdio.h>

typedef enum { CLI_PROVED, CLI_REFUTED, CLI_UNDECIDED, CLI_BAD_FILE, CLI_OUTCOMES } cli_outcome;

extern const char *const cli_outcome_names[CLI_OUTCOMES];

/* One claim, or one file that could not be checked. The texts are its own. */
typedef struct {
    cli_outcome outcome;
    char *file;
    unsigned long line; /* 0 if there is none */
    char *subject;      /* the claim, or the error */
    char *notes;        /* whole lines */
} cli_finding;

typedef struct {
    cli_finding *items;
    size_t count, capacity;
    size_t totals[CLI_OUTCOMES];
    size_t files, files_without_claims;
    bool colour;
} cli_findings;

void cli_findings_add(cli_findings *findings, cli_outcome outcome, const char *file,
                      unsigned long line, const char *subject, const char *notes);
void cli_findings_clear(cli_findings *findings);

typedef void cli_findings_writer(FILE *out, const cli_findings *findings);

/* NULL past the last. */
const char *cli_findings_format_name(size_t index);

/* NULL if there is no such format. */
cli_findings_writer *cli_findings_format(const char *name);

#endif
