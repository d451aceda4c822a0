#include "latex/run.h"

static const double SHORT_BRACKET = 80; /* in points */

void rg_run_clear(rg_run *run)
{
    rg_buffer_clear(&run->text);
    rg_free(run->breaks.items);
    *run = (rg_run){0};
}

double rg_run_width(const rg_run *run, rg_math_style style)
{
    return run->text.length ? rg_latex_width(run->text.bytes, run->text.length, style) : 0;
}

void rg_run_put(rg_run *run, const char *text)
{
    rg_put(&run->text, text);
}

void rg_run_break(rg_run *run, rg_break_kind kind, const char *glue)
{
    size_t start = run->text.length;
    rg_put(&run->text, glue);
    RG_PUSH(run->breaks, (rg_break){start, run->text.length, kind, 0});
}

void rg_run_raise(rg_run *run, rg_height height)
{
    run->height = height > run->height ? height : run->height;
}

static void move_text(rg_run *run, rg_run *part)
{
    rg_put(&run->text, rg_buffer_text(&part->text));
    rg_run_clear(part);
}

void rg_run_append(rg_run *run, rg_run *part)
{
    for (size_t k = 0; k < part->breaks.length; k++) {
        rg_break moved = part->breaks.items[k];
        moved.start += run->text.length;
        moved.end += run->text.length;
        RG_PUSH(run->breaks, moved);
    }
    rg_run_raise(run, part->height);

    move_text(run, part);
}

void rg_run_group(rg_run *run, const char *lead, rg_run *part)
{
    rg_put_format(&run->text, "%s{", lead);
    move_text(run, part);
    rg_run_put(run, "}");
}

static void put_bracket(rg_run *run, const char *bracket, rg_height height, char side)
{
    static const char *const sizes[] = {NULL, "big", "Big", "bigg", "Bigg"};
    if (height)
        rg_put_format(&run->text, "\\%s%c", sizes[height], side);
    rg_run_put(run, bracket);
}

void rg_run_enclose(rg_run *run, const char *open, rg_run *part, const char *close,
                    rg_math_style style)
{
    /* The sized brackets do not shrink with the style. */
    rg_height height = style <= RG_TEXT_STYLE ? part->height : RG_LOW;
    unsigned levels = rg_run_width(part, style) < SHORT_BRACKET ? 3 : 1;
    for (size_t k = 0; k < part->breaks.length; k++)
        part->breaks.items[k].depth += levels;
    put_bracket(run, open, height, 'l');
    rg_run_break(run, RG_LAST_RESORT, *open == '\\' ? " " : "");
    rg_run_append(run, part);
    rg_run_break(run, RG_LAST_RESORT, "");
    put_bracket(run, close, height, 'r');
    rg_run_raise(run, RG_RAISED);
}
