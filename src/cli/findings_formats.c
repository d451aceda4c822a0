/* The findings of `check` as text, JSON, TAP and JUnit XML. */
#include <string.h>

#include "escape.h"
#include "findings.h"

static void put(FILE *out, const char *text, cli_quoting quoting)
{
    cli_put_escaped(out, text, strlen(text), quoting);
}

typedef struct {
    const char *before, *between, *after;
    cli_quoting quoting;
} framing;

static void put_notes(FILE *out, const char *notes, framing frame)
{
    for (const char *line = notes; *line;) {
        size_t length = strcspn(line, "\n");
        fprintf(out, "%s%s", line == notes ? "" : frame.between, frame.before);
        cli_put_escaped(out, line, length, frame.quoting);
        fputs(frame.after, out);
        line += length + (line[length] != '\0');
    }
}

static void put_place(FILE *out, const cli_finding *finding, cli_quoting quoting)
{
    put(out, finding->file, quoting);
    if (finding->line)
        fprintf(out, ":%lu", finding->line);
}

static void put_count(FILE *out, const cli_findings *all)
{
    fprintf(out, "%zu proved, %zu refuted, %zu undecided in %zu file%s", all->totals[CLI_PROVED],
            all->totals[CLI_REFUTED], all->totals[CLI_UNDECIDED], all->files,
            all->files == 1 ? "" : "s");
    if (all->totals[CLI_BAD_FILE])
        fprintf(out, "; %zu could not be checked", all->totals[CLI_BAD_FILE]);
    if (all->files_without_claims)
        fprintf(out, "; %zu without claims", all->files_without_claims);
    fputc('\n', out);
}

/* A bad file has had its say on standard error. */
static void write_text(FILE *out, const cli_findings *all)
{
    static const char *const colours[] = {"\033[32m", "\033[1;31m", "\033[1;33m"};
    for (const cli_finding *f = all->items; f < all->items + all->count; f++) {
        if (f->outcome == CLI_BAD_FILE)
            continue;
        put_place(out, f, CLI_TERMINAL);
        fprintf(out, ": %s%s%s: ", all->colour ? colours[f->outcome] : "",
                cli_outcome_names[f->outcome], all->colour ? "\033[0m" : "");
        put(out, f->subject, CLI_TERMINAL);
        fputc('\n', out);
        put_notes(out, f->notes, (framing){"    ", "", "\n", CLI_TERMINAL});
    }
    put_count(out, all);
}

static void write_json(FILE *out, const cli_findings *all)
{
    fputs("{\n  \"version\": 1,\n  \"results\": [", out);
    for (const cli_finding *f = all->items; f < all->items + all->count; f++) {
        bool bad = f->outcome == CLI_BAD_FILE;
        fprintf(out, "%s\n    {\"file\": \"", f == all->items ? "" : ",");
        put(out, f->file, CLI_JSON);
        fprintf(out, "\", \"line\": %lu, \"verdict\": \"%s\", \"claim\": %s\"", f->line,
                cli_outcome_names[f->outcome], bad ? "null, \"message\": " : "");
        put(out, f->subject, CLI_JSON);
        fprintf(out, "\", %s\"notes\": [", bad ? "" : "\"message\": null, ");
        put_notes(out, f->notes, (framing){"\"", ", ", "\"", CLI_JSON});
        fputs("]}", out);
    }
    fprintf(out,
            "\n  ],\n  \"files\": %zu, \"proved\": %zu, \"refuted\": %zu, \"undecided\": %zu, "
            "\"errors\": %zu\n}\n",
            all->files, all->totals[CLI_PROVED], all->totals[CLI_REFUTED],
            all->totals[CLI_UNDECIDED], all->totals[CLI_BAD_FILE]);
}

static void write_tap(FILE *out, const cli_findings *all)
{
    fprintf(out, "TAP version 13\n1..%zu\n", all->count);
    for (size_t k = 0; k < all->count; k++) {
        const cli_finding *f = &all->items[k];
        fprintf(out, "%s %zu - ", f->outcome == CLI_PROVED ? "ok" : "not ok", k + 1);
        put_place(out, f, CLI_TAP);
        fprintf(out, ": %s: ", cli_outcome_names[f->outcome]);
        put(out, f->subject, CLI_TAP);
        fputc('\n', out);
        put_notes(out, f->notes, (framing){"# ", "", "\n", CLI_TERMINAL});
    }
    fputs("# ", out);
    put_count(out, all);
}

/* An undecided claim is an error, not a skip: it must not pass for green. */
static void write_junit(FILE *out, const cli_findings *all)
{
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"raygyro check\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            all->count, all->totals[CLI_REFUTED],
            all->totals[CLI_UNDECIDED] + all->totals[CLI_BAD_FILE]);
    for (const cli_finding *f = all->items; f < all->items + all->count; f++) {
        fputs("    <testcase classname=\"", out);
        put(out, f->file, CLI_XML);
        fprintf(out, "\" name=\"line %lu: ", f->line);
        put(out, f->subject, CLI_XML);
        if (f->outcome == CLI_PROVED) {
            fputs("\"/>\n", out);
            continue;
        }
        const char *element = f->outcome == CLI_REFUTED ? "failure" : "error";
        fprintf(out, "\">\n      <%s message=\"", element);
        put(out, f->outcome == CLI_BAD_FILE ? f->subject : cli_outcome_names[f->outcome], CLI_XML);
        fputs("\">", out);
        put_notes(out, f->notes, (framing){"", "\n", "", CLI_XML});
        fprintf(out, "</%s>\n    </testcase>\n", element);
    }
    fputs("  </testsuite>\n</testsuites>\n", out);
}

static const struct {
    const char *name;
    cli_findings_writer *write;
} formats[] = {{"text", write_text},
               {"json", write_json},
               {"tap", write_tap},
               {"junit", write_junit},
               {NULL, NULL}};

const char *cli_findings_format_name(size_t index)
{
    return index < sizeof formats / sizeof *formats ? formats[index].name : NULL;
}

cli_findings_writer *cli_findings_format(const char *name)
{
    size_t k = 0;
    while (formats[k].name && strcmp(name, formats[k].name) != 0)
        k++;
    return formats[k].write;
}
