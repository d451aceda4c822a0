#include "code/program.h"

#include <string.h>

void rg_program_clear(rg_program *p)
{
    rg_free(p->steps.items);
    rg_table_clear(&p->index);
    rg_arena_clear(&p->arena);
}

static bool is_even(const rg_step *step)
{
    return step->op == RG_OP_NUMBER && !strpbrk(step->text, ".e") &&
           strchr("02468", step->text[strlen(step->text) - 1]);
}

static bool is_never_negative(const rg_step *step, unsigned any, unsigned all)
{
    switch (step->op) {
    case RG_OP_NUMBER:
    case RG_OP_DECAY:
    case RG_PI:
    case RG_ABS:
    case RG_SQRT:
    case RG_EXP:
    case RG_COSH:
        return true;
    case RG_OP_ADD:
    case RG_OP_MULTIPLY:
    case RG_OP_DIVIDE:
        return all & RG_NEVER_NEGATIVE;
    case RG_POWER:
        return (step->operands[0]->traits & RG_NEVER_NEGATIVE) || is_even(step->operands[1]);
    default:
        return step->op == RG_MAX && (any & RG_NEVER_NEGATIVE);
    }
}

/* Of a moving step, from the traits that any and that all of its operands have. */
static unsigned moving_traits(const rg_step *step, unsigned any, unsigned all)
{
    unsigned first = step->operands[0]->traits;
    const rg_step *last = step->operands[step->count - 1];
    /* A kink through rest is as harmless as a monomial. */
    unsigned kink =
        (first & RG_ZERO_AT_REST) && !(first & RG_STEPPED) ? RG_ZERO_AT_REST : RG_DELICATE;
    switch (step->op) {
    case RG_OP_NEGATE:
    case RG_OP_ADD:
    case RG_OP_SUBTRACT:
        return (all & RG_ZERO_AT_REST) | (any & RG_GROWING);
    case RG_OP_MULTIPLY:
        return (any & (RG_ZERO_AT_REST | RG_GROWING)) | (all & RG_STEPPED ? RG_DELICATE : 0);
    case RG_OP_DIVIDE:
        return (any & RG_GROWING) |
               (last->traits & RG_MOVING ? RG_DELICATE : first & RG_ZERO_AT_REST);
    case RG_POWER:
        if (last->op == RG_OP_NUMBER)
            return first & RG_STEPPED ? RG_DELICATE : first & (RG_ZERO_AT_REST | RG_GROWING);
        return last->op == RG_OP_DIVIDE && (last->traits & RG_NEVER_NEGATIVE) ? kink : RG_DELICATE;
    case RG_ABS:
    case RG_SQRT:
        return kink;
    case RG_SGN:
        return RG_STEPPED | (kink & RG_DELICATE);
    case RG_EXP:
    case RG_SINH:
    case RG_COSH:
        return RG_GROWING | RG_DELICATE;
    default:
        return RG_DELICATE;
    }
}

static unsigned traits_of(const rg_step *step)
{
    unsigned any = 0;
    unsigned all = ~0U;
    for (size_t k = 0; k < step->count; k++) {
        any |= step->operands[k]->traits;
        all &= step->operands[k]->traits;
    }
    return step->traits | (any & (RG_MOVING | RG_STEPPED | RG_DELICATE)) |
           (any & RG_MOVING ? moving_traits(step, any, all) : 0) |
           (is_never_negative(step, any, all) ? RG_NEVER_NEGATIVE : 0);
}

static bool are_alike(const rg_step *a, const rg_step *b)
{
    if (a->op != b->op || a->count != b->count || a->symbol != b->symbol)
        return false;
    for (size_t k = 0; k < a->count; k++)
        if (a->operands[k] != b->operands[k])
            return false;
    return !a->text || strcmp(a->text, b->text) == 0;
}

rg_step *rg_step_like(rg_program *p, rg_step wanted)
{
    size_t length = wanted.text ? strlen(wanted.text) : 0;
    uint64_t hash = rg_hash_word(rg_hash_bytes(wanted.text, length), (uint64_t)wanted.op);
    for (size_t k = 0; k < wanted.count; k++)
        hash = rg_hash_word(hash, wanted.operands[k]->index);
    for (rg_probe probe = rg_table_probe(&p->index, hash); rg_probe_next(&probe);)
        if (are_alike(p->steps.items[probe.item], &wanted))
            return p->steps.items[probe.item];

    rg_step *step = rg_arena_allocate(&p->arena, 1, sizeof *step);
    *step = wanted;
    step->index = p->steps.length;
    step->traits = traits_of(&wanted);
    step->text = wanted.text ? rg_arena_text(&p->arena, wanted.text, length) : NULL;
    step->operands = rg_arena_allocate(&p->arena, wanted.count, sizeof(rg_step *));
    for (size_t k = 0; k < wanted.count; k++)
        step->operands[k] = wanted.operands[k];
    rg_table_insert(&p->index, hash, (uint32_t)step->index);
    RG_PUSH(p->steps, step);
    return step;
}

rg_step *rg_step_number(rg_program *p, const char *literal)
{
    return rg_step_like(p, (rg_step){.op = RG_OP_NUMBER, .text = literal});
}

bool rg_step_is(const rg_step *step, const char *literal)
{
    return step->op == RG_OP_NUMBER && strcmp(step->text, literal) == 0;
}

bool rg_has_restricted_domain(const rg_step *step)
{
    return step->op < RG_KIND_COUNT && rg_function_of((rg_kind)step->op)->domain > RG_REAL_LINE;
}

static rg_step *unary_shortcut(rg_program *p, int op, rg_step *a)
{
    if (op == RG_ABS && (a->traits & RG_NEVER_NEGATIVE))
        return a;
    if (op == RG_OP_NEGATE && rg_step_is(a, "0"))
        return a;
    if (op == RG_OP_DECAY && rg_step_is(a, "0"))
        return rg_step_number(p, "1");
    if (op == RG_OP_NEGATE && a->op == RG_OP_NEGATE)
        return a->operands[0];
    return op == RG_ABS && a->op == RG_OP_NEGATE ? rg_step_of(p, op, a->operands[0], NULL) : NULL;
}

static rg_step *binary_shortcut(rg_program *p, int op, rg_step *a, rg_step *b)
{
    bool additive = op == RG_OP_ADD || op == RG_OP_SUBTRACT;
    if (rg_step_is(b, additive ? "0" : "1") &&
        (additive || op == RG_OP_MULTIPLY || op == RG_OP_DIVIDE || op == RG_POWER))
        return a;
    if (additive && rg_step_is(a, "0"))
        return op == RG_OP_ADD ? b : rg_step_of(p, RG_OP_NEGATE, b, NULL);
    if (additive && b->op == RG_OP_NEGATE && !b->name)
        return rg_step_of(p, op == RG_OP_ADD ? RG_OP_SUBTRACT : RG_OP_ADD, a, b->operands[0]);
    if (op == RG_OP_MULTIPLY && a->op == RG_OP_NEGATE && rg_step_is(a->operands[0], "1"))
        return rg_step_of(p, RG_OP_NEGATE, b, NULL);
    if (op == RG_OP_SUBTRACT && a == b)
        return rg_step_number(p, "0");
    return (op == RG_OP_MULTIPLY && rg_step_is(a, "1")) || (op == RG_MAX && a == b) ? b : NULL;
}

rg_step *rg_step_of(rg_program *p, int op, rg_step *a, rg_step *b)
{
    rg_step *known = !a ? NULL : b ? binary_shortcut(p, op, a, b) : unary_shortcut(p, op, a);
    rg_step *operands[] = {a, b};
    size_t count = b ? 2 : a != NULL;
    return known ? known
                 : rg_step_like(p, (rg_step){.op = op, .operands = operands, .count = count});
}

rg_step *rg_step_if_less(rg_program *p, rg_step *a, rg_step *b, rg_step *then, rg_step *otherwise)
{
    rg_step *operands[] = {a, b, then, otherwise};
    return rg_step_like(p, (rg_step){.op = RG_OP_IF_LESS, .operands = operands, .count = 4});
}
