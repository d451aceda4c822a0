/* The grammar of what follows a primary: primes, arguments and subscripts. */
#include "syntax/grammar.h"
#include "syntax/scan.h"

static bool spells(const rg_parser *p, const rg_token *token, const char *text)
{
    return token->kind == RG_TOKEN_NAME &&
           strcmp(rg_name_text(p->lexer.names, token->name), text) == 0;
}

/* How NumPy or Maple is to store a matrix does not change its entries, unless it rounds them. */
static bool skip_storage(rg_parser *p)
{
    if ((!spells(p, &p->token, "storage") && !spells(p, &p->token, "dtype")) ||
        rg_lexer_peek(&p->lexer, 0).kind != RG_TOKEN_DEFINE)
        return false;
    rg_token value = rg_lexer_peek(&p->lexer, 1);
    if (!spells(p, &value, "rectangular") && !spells(p, &value, "float"))
        return false;
    for (int k = 0; k < 3; k++)
        rg_parser_advance(p);
    return true;
}

/* arguments = sum {"," sum} */
static void parse_arguments(rg_parser *p)
{
    rg_parse_sum(p);
    while (rg_parser_accept(p, RG_TOKEN_COMMA))
        if (!skip_storage(p))
            rg_parse_sum(p);
}

static void parse_inner_arguments(rg_parser *p)
{
    rg_parse_bracketed(p, parse_arguments);
}

/* Whether the bracket that is next starts with one name or number, as (t) and (1, 2) do. Nobody
 * puts such a factor in parentheses. */
static bool holds_arguments(rg_parser *p)
{
    rg_token_kind first = rg_lexer_peek(&p->lexer, 0).kind;
    rg_token_kind second = rg_lexer_peek(&p->lexer, 1).kind;
    return (first == RG_TOKEN_NAME || first == RG_TOKEN_NUMBER) &&
           (second == RG_TOKEN_COMMA || second == rg_closer_of(p->token.kind));
}

bool rg_is_bare_function(const rg_parser *p, const rg_node *node)
{
    if (node->kind != RG_NODE_NAME)
        return false;
    const rg_name_row *row = rg_plain_row(p->lexer.names, node->name);
    bool is_italic = rg_starts_with(node->span.source->text + node->span.offset, "\\mathit");
    return row->word && !row->declared && !is_italic;
}

/* Otherwise the parentheses after the name hold a factor. */
static bool name_takes_arguments(rg_parser *p, rg_name name)
{
    const rg_name_row *row = rg_plain_row(p->lexer.names, name);
    if (row->declared == RG_DECLARED_FUNCTION || rg_is_bare_function(p, rg_top(p)))
        return true;
    if (p->token.after_space && rg_opens_label(&p->token))
        return false;
    if ((!p->token.after_space && row->declared != RG_DECLARED_PARAMETER) || holds_arguments(p))
        return true;
    rg_plain_row(p->lexer.names, name)->multiplies_bracket = true;
    return false;
}

/* Maple's log[b], which its argument follows. */
static bool is_log_with_base(const rg_parser *p, const rg_node *node)
{
    return node->kind == RG_NODE_INDEX && node->count == 2 &&
           node->children->kind == RG_NODE_NAME &&
           strcmp(rg_name_text(p->lexer.names, node->children->name), "log") == 0;
}

/* log[b](x) is log(x, b). */
static void parse_log_argument(rg_parser *p, rg_origin start)
{
    const rg_node *parts = rg_top(p)->children;
    *rg_top(p) = parts[0];
    rg_parse_bracketed(p, rg_parse_sum);
    RG_PUSH(p->stack, parts[1]);
    rg_adopt_children(p, RG_NODE_CALL, start);
}

/* `is_bare` unless the operand so far is in parentheses. In a list, a space may part entries. */
static bool at_call(rg_parser *p, bool is_bare)
{
    if (!is_bare || rg_parser_at_line_break(p) || p->token.is_group)
        return false;
    if (p->token.after_space && p->list)
        return rg_is_bare_function(p, rg_top(p));
    if (rg_top(p)->kind == RG_NODE_NAME)
        return name_takes_arguments(p, rg_top(p)->name);
    if (rg_top(p)->kind == RG_NODE_NUMBER)
        return false;
    if (is_log_with_base(p, rg_top(p)))
        return true;
    /* x'(t), and x'(t - 1), which must not pass for a product. */
    rg_token first = rg_lexer_peek(&p->lexer, 0);
    bool is_close = !p->token.after_space;
    if (spells(p, &first, "t"))
        return is_close || holds_arguments(p);
    return is_close && first.kind == RG_TOKEN_NUMBER && holds_arguments(p);
}

static bool at_suffix(rg_parser *p, bool is_bare)
{
    switch (p->token.kind) {
    case RG_TOKEN_PRIME:
    case RG_TOKEN_TRANSPOSE:
        return !p->token.after_space || p->token.is_latex;
    case RG_TOKEN_OPEN_SQUARE:
        return p->token.is_latex ? holds_arguments(p) : !p->token.after_space;
    case RG_TOKEN_OPEN_ROUND:
        return at_call(p, is_bare);
    default:
        return false;
    }
}

/* suffix = prime | transpose | "(" arguments ")" | "[" arguments "]" | "[[" arguments "]]" */
static void parse_suffix(rg_parser *p, rg_origin start)
{
    rg_token token = p->token;
    if (rg_parser_accept(p, RG_TOKEN_PRIME) || rg_parser_accept(p, RG_TOKEN_TRANSPOSE)) {
        rg_adopt_children(p, token.kind == RG_TOKEN_PRIME ? RG_NODE_PRIME : RG_NODE_TRANSPOSE,
                          start);
        rg_top(p)->style = token.style;
        return;
    }
    if (token.kind == RG_TOKEN_OPEN_ROUND && is_log_with_base(p, rg_top(p))) {
        parse_log_argument(p, start);
        return;
    }
    /* Mathematica's x[[1]] counts from 1, as x(1) does. */
    bool is_square = token.kind == RG_TOKEN_OPEN_SQUARE;
    bool is_part = is_square && rg_lexer_peek(&p->lexer, 0).kind == RG_TOKEN_OPEN_SQUARE;
    rg_parse_bracketed(p, is_part ? parse_inner_arguments : parse_arguments);
    rg_adopt_children(p, is_square && !is_part ? RG_NODE_INDEX : RG_NODE_CALL, start);
    rg_parser_note_subscripts(p, rg_top(p));
}

void rg_parse_suffixes(rg_parser *p, rg_origin start, bool is_bare)
{
    while (at_suffix(p, is_bare)) {
        /* A suffix buries all that stands before it one level deeper. */
        rg_reach_nesting(p, p->deepest + 1);
        parse_suffix(p, start);
    }
}
