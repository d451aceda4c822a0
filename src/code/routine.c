/* The steps of a routine, as definitions and expressions in a language. */
#include "code/emit.h"

enum { INLINE_WIDTH = 48 }; /* a longer operand gets a name */

typedef enum { AS_SUM, AS_NEGATION, AS_PRODUCT, AS_POWER, AS_ATOM } binding;

/* How a step is written where it is used. */
typedef struct {
    const char *text;
    binding binding;
    size_t uses;
} spelling;

static const char *const mathematics[RG_OP_COUNT] = {
    [RG_OP_NEGATE] = "-#1",     [RG_OP_ADD] = "#1 + #2",  [RG_OP_SUBTRACT] = "#1 - #2",
    [RG_OP_MULTIPLY] = "#1*#2", [RG_OP_DIVIDE] = "#1/#2",
};

static binding binding_of(const rg_language *language, int op)
{
    switch (op) {
    case RG_OP_ADD:
    case RG_OP_SUBTRACT:
        return AS_SUM;
    case RG_OP_NEGATE:
        return AS_NEGATION;
    case RG_OP_MULTIPLY:
    case RG_OP_DIVIDE:
        return AS_PRODUCT;
    default:
        return op == RG_POWER && language->infix_power ? AS_POWER : AS_ATOM;
    }
}

/* Brackets keep the order of operations, which matters in doubles. */
static binding needed_by(binding own, size_t operand)
{
    if (own == AS_ATOM || own == AS_POWER)
        return own == AS_ATOM ? AS_SUM : AS_ATOM;
    if (own == AS_PRODUCT)
        return operand ? AS_POWER : AS_PRODUCT;
    return own == AS_SUM && !operand ? AS_SUM : AS_PRODUCT;
}

static const char *spell_call(rg_emitter *e, const rg_step *step, const char **operands)
{
    rg_buffer text = {0};
    if (step->op != RG_UNKNOWN) {
        const char *name = step->op == RG_OP_EXPM1   ? "expm1"
                           : step->op == RG_OP_LOG1P ? "log1p"
                           : step->op == RG_OP_DECAY ? "exp"
                                                     : rg_function_of((rg_kind)step->op)->name;
        rg_put_format(&text, "%s%s(", e->language->library, name);
    }
    for (size_t k = 0; k < step->count; k++)
        rg_put_format(&text, "%s%s", k ? ", " : "", operands[k]);
    if (step->op != RG_UNKNOWN)
        return rg_filled(e, "#1)", rg_kept(e, &text), NULL);
    e->reads |= RG_BIT(RG_READS_SETTINGS);
    return rg_filled(e, e->language->call, rg_code_name(e, step->text), rg_kept(e, &text));
}

static bool may_turn_complex(const rg_step *step)
{
    if (step->op == RG_POWER && step->operands[1]->op == RG_OP_NUMBER)
        return false;
    if (step->op == RG_POWER || step->op == RG_SQRT || step->op == RG_LOG ||
        step->op == RG_OP_LOG1P)
        return !(step->operands[0]->traits & RG_NEVER_NEGATIVE);
    return rg_has_restricted_domain(step);
}

static spelling spell(rg_emitter *e, const rg_step *step, const spelling *spelt)
{
    const rg_language *language = e->language;
    if (step->op == RG_OP_NUMBER || step->op == RG_OP_DOUBT) {
        const char *digits = step->text ? step->text : "0";
        const char *suffix = strpbrk(digits, ".e") ? "" : language->whole_suffix;
        return (spelling){rg_filled(e, "#1#2", digits, suffix), AS_ATOM, 0};
    }
    binding own = binding_of(language, step->op);
    const char **operands = rg_arena_allocate(&e->arena, step->count, sizeof(char *));
    for (size_t k = 0; k < step->count; k++) {
        spelling operand = spelt[step->operands[k]->index];
        bool bracketed = operand.binding < needed_by(own, k);
        operands[k] = bracketed ? rg_filled(e, "(#1)", operand.text, NULL) : operand.text;
    }
    const char *pattern = language->patterns[step->op];
    pattern = pattern ? pattern : mathematics[step->op];
    rg_buffer buffer = {0};
    rg_put_pattern(&buffer, e, pattern ? pattern : "", operands);
    const char *text = rg_kept(e, &buffer);
    text = pattern ? text : spell_call(e, step, operands);
    e->ops |= RG_BIT(step->op);
    if (!language->real_only || !may_turn_complex(step))
        return (spelling){text, own, 0};
    e->ops |= RG_BIT(RG_OP_COUNT);
    return (spelling){rg_filled(e, language->real_only, text, NULL), AS_ATOM, 0};
}

static const char *define(rg_buffer *out, rg_emitter *e, const char *name, const char *value)
{
    rg_put_pattern(out, e, e->language->definition, (const char *[]){name, value, "", ""});
    return name;
}

static const char *decimal(rg_emitter *e, size_t n)
{
    rg_buffer text = {0};
    rg_put_format(&text, "%zu", n);
    return rg_kept(e, &text);
}

/* Computes an argument that is not passed. */
static void fetch(rg_buffer *out, rg_emitter *e, const rg_argument *argument)
{
    rg_buffer passed = {0};
    rg_emit_arguments(&passed, e, false, "#1, ", "#1, ");
    rg_put_pattern(out, e, e->language->fetch,
                   (const char *[]){argument->name, decimal(e, argument->count), argument->source,
                                    rg_kept(e, &passed)});
    e->reads |= ~e->omitted & (RG_BIT(e->module.arguments.length) - 1);
    e->reads |= RG_BIT(RG_READS_SETTINGS);
}

static const char *read_symbol(rg_buffer *out, rg_emitter *e, const rg_step *step)
{
    rg_context *cx = e->module.report->cx;
    const rg_argument *arguments = e->module.arguments.items;
    rg_role role = rg_symbol_role(cx, step->symbol);
    if (role == RG_AUXILIARY) {
        e->reads |= RG_BIT(RG_READS_S);
        return "s";
    }
    if (role == RG_TIME) { /* it is the first argument */
        e->reads |= RG_BIT(0);
        return arguments->name;
    }
    const char *name = rg_code_name(e, step->text);
    if (role == RG_PARAMETER) {
        e->reads |= RG_BIT(RG_READS_SETTINGS);
        return define(out, e, name, rg_filled(e, e->language->setting, name, NULL));
    }
    rg_argument_slot place =
        step->symbol < e->places.length ? e->places.items[step->symbol] : (rg_argument_slot){0};
    if (!place.argument) {
        rg_log_report(rg_log_of(cx), RAYGYRO_FAILED, (rg_span){0},
                      "the code needs %s, which is none of its arguments", step->text);
        return name;
    }
    uint64_t bit = RG_BIT(place.argument - arguments);
    if (place.argument->source && !(e->reads & bit))
        fetch(out, e, place.argument);
    e->reads |= bit;
    const char *index = decimal(e, place.index + e->language->first_index);
    return define(out, e, name, rg_filled(e, e->language->element, place.argument->name, index));
}

void rg_emit_solve(rg_buffer *out, rg_emitter *e, const rg_procedure *f)
{
    rg_put_pattern(out, e, e->language->solve, (const char *[]){decimal(e, f->count), "", "", ""});
}

static const char *temporary(rg_emitter *e, size_t k)
{
    if (k == e->temporaries.length) {
        rg_buffer stem = {0};
        rg_put_format(&stem, "w%zu", k + 1);
        RG_PUSH(e->temporaries, rg_fresh_identifier(&e->names, rg_buffer_text(&stem)));
        rg_buffer_clear(&stem);
    }
    return e->temporaries.items[k];
}

/* A pattern may hold an operand twice. */
static size_t mentions(const char *pattern, size_t operand)
{
    size_t count = 0;
    for (const char *c = pattern; c && (c = strchr(c, '#')); c++)
        count += (size_t)(c[1] - '1') == operand;
    return pattern ? count : 1;
}

static spelling *count_uses(const rg_language *language, const rg_routine *routine)
{
    const rg_program *p = routine->program;
    spelling *spelt = rg_allocate(p->steps.length, sizeof *spelt);
    for (size_t k = 0; k < routine->results.length; k++)
        spelt[routine->results.items[k]->index].uses++;
    for (size_t k = p->steps.length; k-- > 0;) {
        const rg_step *step = p->steps.items[k];
        for (size_t j = 0; spelt[k].uses && j < step->count; j++)
            spelt[step->operands[j]->index].uses += mentions(language->patterns[step->op], j);
    }
    return spelt;
}

const char **rg_emit_routine(rg_buffer *out, rg_emitter *e, const rg_routine *routine)
{
    const rg_program *p = routine->program;
    spelling *spelt = count_uses(e->language, routine);
    e->reads = 0;
    for (size_t k = 0; k < p->steps.length; k++)
        if (spelt[k].uses && p->steps.items[k]->op == RG_SYMBOL)
            spelt[k] = (spelling){read_symbol(out, e, p->steps.items[k]), AS_ATOM, 0};
    for (size_t k = 0, named = 0; k < p->steps.length; k++) {
        const rg_step *step = p->steps.items[k];
        if (!spelt[k].uses)
            continue;
        bool shared = spelt[k].uses > 1;
        spelt[k] = spell(e, step, spelt);
        if (step->count && (shared || step->name || strlen(spelt[k].text) > INLINE_WIDTH)) {
            const char *name = step->name ? rg_code_name(e, step->name) : temporary(e, named++);
            spelt[k] = (spelling){define(out, e, name, spelt[k].text), AS_ATOM, 0};
        }
    }
    const char **results = rg_arena_allocate(&e->arena, routine->results.length, sizeof(char *));
    for (size_t k = 0; k < routine->results.length; k++)
        results[k] = spelt[routine->results.items[k]->index].text;
    rg_free(spelt);
    return results;
}

const char *rg_emit_default(rg_emitter *e, const rg_setting *setting)
{
    const rg_step *value = setting->value;
    if (!value)
        return e->language->patterns[RG_OP_NAN];
    bool negative = value->op == RG_OP_NEGATE;
    value = negative ? value->operands[0] : value;
    return rg_filled(e, negative ? "-#1" : "#1", spell(e, value, &(spelling){0}).text, NULL);
}
