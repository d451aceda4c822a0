/* The grammar of expressions. Each rule leaves one node on the parser's stack. */
#include "syntax/parser.h"
#include "syntax/recall.h"

enum {
    SHORT_SUM = 8,  /* the terms after these are folded */
    LONG_TERM = 256 /* a term with more factors is not */
};

static void parse_sum(rg_parser *p);
static void parse_signed(rg_parser *p);

/* The stack ---------------------------------------------------------------------------------- */

static inline rg_node *top(const rg_parser *p)
{
    return &p->stack.items[p->stack.length - 1];
}

static inline rg_node *push(rg_parser *p, rg_node_kind kind, rg_span span)
{
    RG_PUSH(p->stack, (rg_node){.kind = kind, .span = span});
    return top(p);
}

/* Where a node begins: its first child on the stack, and its first token in the text. */
typedef struct {
    size_t height;
    uint32_t offset;
} origin;

static inline origin here(const rg_parser *p)
{
    return (origin){p->stack.length, p->token.span.offset};
}

static rg_span span_since(const rg_parser *p, origin start)
{
    return (rg_span){p->lexer.source, start.offset,
                     p->end > start.offset ? p->end - start.offset : 0};
}

/* Replaces the nodes pushed since `start` by their parent. */
static void reduce(rg_parser *p, rg_node_kind kind, origin start)
{
    size_t count = p->stack.length - start.height;
    rg_node *children = rg_arena_allocate(&p->syntax->nodes, count, sizeof *children);
    memcpy(children, p->stack.items + start.height, count * sizeof *children);
    p->stack.length = start.height;
    rg_node *parent = push(p, kind, span_since(p, start));
    parent->children = children;
    parent->count = (uint32_t)count;
}

/* Takes an operator, then the operand that `rule` reads, and records the one in the other. */
static inline void parse_joined(rg_parser *p, void (*rule)(rg_parser *))
{
    rg_token_kind joint = p->token.kind;
    uint32_t offset = p->token.span.offset;
    rg_parser_advance(p);
    rule(p);
    top(p)->joint = joint;
    top(p)->joint_offset = offset;
}

static void reach_nesting(rg_parser *p, uint32_t nesting)
{
    if (nesting <= p->deepest)
        return;
    p->deepest = nesting;
    if (!rg_log_within(p->lexer.log, RG_LIMIT_NESTING, nesting, p->token.span))
        rg_parser_stop(p);
}

/* Brackets ----------------------------------------------------------------------------------- */

static bool in_square_brackets(const rg_parser *p)
{
    return p->bracket && p->bracket->kind == RG_TOKEN_OPEN_SQUARE;
}

static void refuse_unclosed(rg_parser *p, char closer)
{
    rg_span opened = p->bracket->span;
    if (p->token.kind == RG_TOKEN_END)
        rg_parser_error(p, opened, "this '%s' is never closed\nadd the missing '%c'",
                        rg_quote(opened).text, closer);
    else
        rg_parser_error(p, p->token.span,
                        "expected '%c' before '%s'\nthe '%s' at line %zu, column %zu is still open",
                        closer, rg_quote(p->token.span).text, rg_quote(opened).text,
                        rg_span_line(opened), rg_span_column(opened));
}

static void parse_bracketed(rg_parser *p, void (*rule)(rg_parser *))
{
    const rg_token *outer = p->bracket;
    rg_token bracket = p->token;
    bool is_round = bracket.kind == RG_TOKEN_OPEN_ROUND;
    p->bracket = &bracket;
    reach_nesting(p, ++p->nesting);
    rg_parser_advance(p);
    rule(p);
    if (!rg_parser_accept(p, is_round ? RG_TOKEN_CLOSE_ROUND : RG_TOKEN_CLOSE_SQUARE))
        refuse_unclosed(p, is_round ? ')' : ']');
    p->nesting--;
    p->bracket = outer;
}

/* arguments = sum {"," sum} */
static void parse_arguments(rg_parser *p)
{
    do
        parse_sum(p);
    while (rg_parser_accept(p, RG_TOKEN_COMMA));
}

/* entries = sum {("," | ";") sum} ["," | ";"] */
static void parse_entries(rg_parser *p)
{
    parse_sum(p);
    while (p->token.kind == RG_TOKEN_COMMA || p->token.kind == RG_TOKEN_SEMICOLON) {
        rg_token joint = p->token;
        rg_parser_advance(p);
        if (p->token.kind == RG_TOKEN_CLOSE_SQUARE)
            return;
        parse_sum(p);
        top(p)->joint = joint.kind;
        top(p)->joint_offset = joint.span.offset;
    }
}

/* Operands ----------------------------------------------------------------------------------- */

/* primary = name | number | "(" sum ")" | "[" entries "]" */
static inline void parse_primary(rg_parser *p)
{
    origin start = here(p);
    switch (p->token.kind) {
    case RG_TOKEN_NAME:
        push(p, RG_NODE_NAME, p->token.span)->name = p->token.name;
        rg_parser_note_name(p, p->token.name);
        rg_parser_advance(p);
        break;
    case RG_TOKEN_NUMBER:
        push(p, RG_NODE_NUMBER, p->token.span)->number = p->token.number;
        rg_parser_advance(p);
        break;
    case RG_TOKEN_OPEN_ROUND:
        parse_bracketed(p, parse_sum);
        break;
    case RG_TOKEN_OPEN_SQUARE:
        parse_bracketed(p, parse_entries);
        reduce(p, RG_NODE_LIST, start);
        break;
    default:
        push(p, RG_NODE_NUMBER, p->token.span);
        if (p->token.kind == RG_TOKEN_END && p->bracket)
            refuse_unclosed(p, in_square_brackets(p) ? ']' : ')');
        else
            rg_parser_refuse(p, "a number, a name or a bracket");
    }
}

static bool after_bare_name(const rg_parser *p)
{
    return top(p)->kind == RG_NODE_NAME && top(p)->span.offset + top(p)->span.length == p->end;
}

/* A space may stand before the arguments of a call, except in a list, where it might separate
 * two entries. */
static inline bool at_suffix(const rg_parser *p)
{
    switch (p->token.kind) {
    case RG_TOKEN_PRIME:
    case RG_TOKEN_OPEN_SQUARE:
        return !p->token.after_space;
    case RG_TOKEN_OPEN_ROUND:
        return after_bare_name(p) && !rg_parser_at_line_break(p) &&
               !(p->token.after_space && in_square_brackets(p));
    default:
        return false;
    }
}

/* suffix = "'" | "(" arguments ")" | "[" arguments "]" */
static void parse_suffix(rg_parser *p, origin start)
{
    rg_node_kind kind = RG_NODE_PRIME;
    if (!rg_parser_accept(p, RG_TOKEN_PRIME)) {
        kind = p->token.kind == RG_TOKEN_OPEN_ROUND ? RG_NODE_CALL : RG_NODE_INDEX;
        parse_bracketed(p, parse_arguments);
    }
    reduce(p, kind, start);
    if (kind != RG_NODE_PRIME)
        rg_parser_note_subscripts(p, top(p));
}

/* power = primary {suffix} ["^" signed] */
static inline void parse_power(rg_parser *p)
{
    origin start = here(p);
    uint32_t deepest_before = p->deepest;
    p->deepest = p->nesting;
    parse_primary(p);
    while (at_suffix(p)) {
        /* A suffix buries all that stands before it one level deeper. */
        reach_nesting(p, p->deepest + 1);
        parse_suffix(p, start);
    }
    if (p->deepest < deepest_before)
        p->deepest = deepest_before;

    if (p->token.kind == RG_TOKEN_POWER) {
        reach_nesting(p, ++p->nesting);
        parse_joined(p, parse_signed);
        p->nesting--;
        reduce(p, RG_NODE_POWER, start);
    }
}

static inline bool at_sign(const rg_parser *p)
{
    return p->token.kind == RG_TOKEN_PLUS || p->token.kind == RG_TOKEN_MINUS;
}

/* signed = ("+" | "-") signed | power */
static void parse_signed(rg_parser *p)
{
    if (!at_sign(p)) {
        parse_power(p);
        return;
    }
    origin start = here(p);
    bool negates = p->token.kind == RG_TOKEN_MINUS;
    reach_nesting(p, ++p->nesting);
    rg_parser_advance(p);
    parse_signed(p);
    p->nesting--;
    if (negates)
        reduce(p, RG_NODE_NEGATE, start);
}

/* Products and sums -------------------------------------------------------------------------- */

static bool at_operand(const rg_parser *p)
{
    rg_token_kind kind = p->token.kind;
    return (kind == RG_TOKEN_NAME || kind == RG_TOKEN_NUMBER || kind == RG_TOKEN_OPEN_ROUND ||
            kind == RG_TOKEN_OPEN_SQUARE) &&
           !rg_parser_at_line_break(p);
}

/* Two operands stand side by side; the first is the last factor of the product since `start`. */
static void refuse_neighbours(rg_parser *p, origin start)
{
    rg_token next = p->token;
    rg_node last = *top(p);
    rg_span before = span_since(p, start);
    origin second = here(p);
    parse_power(p);
    rg_excerpt a = rg_quote(before);
    rg_excerpt b = rg_quote(span_since(p, second));

    if (next.starts_line) {
        rg_span opened = p->bracket->span;
        rg_parser_error(p, next.span,
                        "expected an operator, a comma or a closing bracket before this line\n"
                        "the '%s' at line %zu, column %zu is still open",
                        rg_quote(opened).text, rg_span_line(opened), rg_span_column(opened));
    } else if (last.joint == RG_TOKEN_DIVIDE) {
        uint32_t divisor = last.joint_offset + 1;
        rg_span above = {before.source, before.offset, divisor - before.offset};
        rg_span below = {before.source, divisor, before.length - above.length};
        rg_parser_error(p, next.span,
                        "a product with no '*' after a division has two readings\n"
                        "write (%s)*%s or %s(%s*%s)",
                        a.text, b.text, rg_quote(above).text, rg_quote(below).text, b.text);
    } else if (next.after_space && in_square_brackets(p)) {
        rg_parser_error(p, next.span,
                        "a space between operands in a list has two readings\n"
                        "write [%s, %s] for two entries, or [%s*%s] for one",
                        a.text, b.text, a.text, b.text);
    } else {
        rg_parser_error(p, next.span, "an operator is missing\nfor a product, write %s*%s", a.text,
                        b.text);
    }
}

/* factors = signed {("*" | "/") signed}, left on the stack one by one */
static void parse_factors(rg_parser *p)
{
    origin start = here(p);
    parse_signed(p);
    while (p->token.kind == RG_TOKEN_TIMES || p->token.kind == RG_TOKEN_DIVIDE)
        parse_joined(p, parse_signed);
    if (at_operand(p))
        refuse_neighbours(p, start);
}

static void reduce_if_several(rg_parser *p, rg_node_kind kind, origin start)
{
    if (p->stack.length - start.height > 1)
        reduce(p, kind, start);
}

static rg_fold *new_fold(rg_parser *p)
{
    rg_fold *fold = rg_allocate(1, sizeof *fold);
    RG_PUSH(p->syntax->folds, fold);
    return fold;
}

/* Takes a sign and a term of the sum since `sum`. The term goes on the stack, or into a fold. */
static void parse_next_term(rg_parser *p, origin sum, rg_recall *recall)
{
    rg_token sign = p->token;
    rg_span before = span_since(p, sum);
    if (rg_parser_at_line_break(p) && !p->continuation.source)
        p->continuation = sign.span;
    rg_parser_advance(p);
    bool might_start_entry = sign.after_space && !p->token.after_space && in_square_brackets(p);

    origin start = here(p);
    rg_arena mark = p->syntax->nodes;
    parse_factors(p);
    if (might_start_entry) {
        rg_excerpt a = rg_quote(before);
        rg_excerpt b = rg_quote(span_since(p, start));
        char c = sign.kind == RG_TOKEN_MINUS ? '-' : '+';
        rg_parser_error(p, sign.span,
                        "in a list, a sign with a space only before it has two readings\n"
                        "write [%s, %c%s] for two entries, or [%s %c %s] for one",
                        a.text, c, b.text, a.text, c, b.text);
    }

    size_t count = p->stack.length - start.height;
    if (recall && count <= LONG_TERM) {
        const rg_node *factors = p->stack.items + start.height;
        bool is_held = rg_fold_add(recall->fold, sign.kind == RG_TOKEN_MINUS, factors, count);
        if (at_sign(p))
            rg_recall_learn(recall, factors, count, sign.span, p->token.span);
        if (!is_held)
            rg_arena_rewind(&p->syntax->nodes, mark);
        p->stack.length = start.height;
    } else {
        reduce_if_several(p, RG_NODE_PRODUCT, start);
        top(p)->joint = sign.kind;
        top(p)->joint_offset = sign.span.offset;
    }
}

static bool recall_next_term(rg_parser *p, rg_recall *recall)
{
    /* The grammar has to see a sign that might start an entry. */
    char next = *p->lexer.next;
    if ((p->token.after_space && next != ' ' && next != '\n' && in_square_brackets(p)) ||
        !rg_recall_term(recall, &p->lexer, p->token.kind == RG_TOKEN_MINUS))
        return false;
    p->end = (uint32_t)(p->lexer.next - p->lexer.source->text);
    rg_lex(&p->lexer, &p->token);
    return true;
}

static void fold_remaining_terms(rg_parser *p, origin sum)
{
    origin tail = here(p);
    rg_recall recall = {.fold = new_fold(p)};
    while (at_sign(p))
        if (!recall_next_term(p, &recall))
            parse_next_term(p, sum, &recall);
    push(p, RG_NODE_FOLD, span_since(p, tail))->fold = recall.fold;
    rg_recall_clear(&recall);
}

/* sum = factors {("+" | "-") factors} */
static void parse_sum(rg_parser *p)
{
    origin start = here(p);
    parse_factors(p);
    reduce_if_several(p, RG_NODE_PRODUCT, start);
    for (int count = 1; count < SHORT_SUM && at_sign(p); count++)
        parse_next_term(p, start, NULL);
    if (at_sign(p))
        fold_remaining_terms(p, start);
    reduce_if_several(p, RG_NODE_SUM, start);
}

rg_node *rg_parse_expression(rg_parser *p)
{
    parse_sum(p);
    rg_node *node = rg_arena_allocate(&p->syntax->nodes, 1, sizeof *node);
    *node = p->stack.items[--p->stack.length];
    return node;
}
