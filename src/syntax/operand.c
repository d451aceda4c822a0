/* The grammar of operands: names, numbers and brackets, with their suffixes. */
#include "syntax/grammar.h"
#include "syntax/latex.h"

/* Brackets ----------------------------------------------------------------------------------- */

static const struct {
    rg_token_kind closer;
    const char *text;
} partners[] = {
    [RG_TOKEN_OPEN_ROUND] = {RG_TOKEN_CLOSE_ROUND, ")"},
    [RG_TOKEN_OPEN_SQUARE] = {RG_TOKEN_CLOSE_SQUARE, "]"},
    [RG_TOKEN_OPEN_CURLY] = {RG_TOKEN_CLOSE_CURLY, "}"},
    [RG_TOKEN_BAR] = {RG_TOKEN_BAR, "|"},
    [RG_TOKEN_DOUBLE_BAR] = {RG_TOKEN_DOUBLE_BAR, "||"},
};

static void refuse_unclosed(rg_parser *p)
{
    rg_span opened = p->bracket->span;
    const char *closer = partners[p->bracket->kind].text;
    if (p->token.kind == RG_TOKEN_END)
        rg_parser_error(p, opened, "this '%s' is never closed\nadd the missing '%s'",
                        rg_quote(opened).text, closer);
    else
        rg_parser_error(p, p->token.span,
                        "expected '%s' before '%s'\nthe '%s' at line %zu, column %zu is still open",
                        closer, rg_quote(p->token.span).text, rg_quote(opened).text,
                        rg_span_line(opened), rg_span_column(opened));
}

void rg_parse_bracketed(rg_parser *p, void (*rule)(rg_parser *))
{
    const rg_token *outer = p->bracket;
    rg_list_notes *list = p->list;
    rg_token bracket = p->token;
    p->bracket = &bracket;
    p->list = NULL;
    rg_reach_nesting(p, ++p->nesting);
    rg_parser_advance(p);
    rule(p);
    if (!rg_parser_accept(p, partners[bracket.kind].closer))
        refuse_unclosed(p);
    p->nesting--;
    p->bracket = outer;
    p->list = list;
}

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

/* tuple = sum {"," sum} */
static void parse_tuple(rg_parser *p)
{
    rg_origin start = rg_here(p);
    rg_parse_sum(p);
    if (p->token.kind != RG_TOKEN_COMMA)
        return;
    for (rg_token comma = p->token; rg_parser_accept(p, RG_TOKEN_COMMA); comma = p->token) {
        const char *at = comma.span.source->text + comma.span.offset;
        if (rg_is_digit(at[-1]) && rg_is_digit(at[1]))
            rg_parser_error(p, comma.span,
                            "this comma is either a decimal point or between two entries\nwrite "
                            "0.5, or [0, 5]");
        rg_parse_sum(p);
        rg_join(p, &comma);
    }
    rg_adopt_children(p, RG_NODE_LIST, start);
}

/* In |a |b| c| the spaces say that the second bar opens, and its place says that it closes. */
static void parse_between_bars(rg_parser *p)
{
    rg_parse_sum(p);
    if (p->token.kind != p->bracket->kind || !p->token.after_space)
        return;
    rg_token next = rg_lexer_peek(&p->lexer, 0);
    if (!next.after_space && (next.kind == RG_TOKEN_NAME || next.kind == RG_TOKEN_NUMBER ||
                              next.kind == RG_TOKEN_OPEN_ROUND))
        rg_parser_error(
            p, p->token.span,
            "this bar either opens or closes\nwrite abs(a*abs(b)*c), or abs(a)*b*abs(c)");
}

/* (12), (2.1), (3-4), (12a) and (A.1). */
bool rg_opens_label(const rg_token *token)
{
    const char *at = token->span.source->text + token->span.offset;
    at += rg_starts_with(at, "\\left(") ? strlen("\\left") : 0;
    if (token->kind != RG_TOKEN_OPEN_ROUND || *at != '(')
        return false;
    at += 1 + strspn(at + 1, " ");
    if (*at >= 'A' && *at <= 'Z')
        at += 1 + (at[1] == '.');
    if (!rg_is_digit(*at))
        return false;
    at += strspn(at, "0123456789.-");
    at += (*at >= 'a' && *at <= 'f') || *at == '\'';
    at += strspn(at, " ");
    at += rg_starts_with(at, "\\right)") ? strlen("\\right") : 0;
    if (*at != ')')
        return false;
    at += 1 + strspn(at + 1, " \t.");
    return strchr("\n$;#%", *at) || rg_starts_with(at, "//") ||
           rg_is_among(rg_command_at(at).word, " \\ ) ] end label nonumber ");
}

/* C's (double)c, and (real_t)c with a type of the program's own. */
static void refuse_cast(rg_parser *p)
{
    static const char types[] = " double float int long short unsigned signed ";
    const char *text = p->token.span.source->text + p->token.span.offset;
    if (p->token.is_latex || *text != '(')
        return;
    const char *word = text + 1 + strspn(text + 1, " ");
    const char *end = rg_word_end(word);
    rg_name name = rg_names_find(p->lexer.names, word, (size_t)(end - word));
    if (!rg_is_letter(*word) || (name && rg_plain_row(p->lexer.names, name)->declared))
        return;
    rg_command type = rg_latex_word_at(word);
    bool is_type = type.end == end && rg_is_among(type.word, types) && strchr(" )", *end);
    if (is_type || (*end == ')' && rg_is_name_byte(end[1])))
        rg_parser_error(p, p->token.span,
                        "this is either a cast or a factor\nleave a cast out, since a quotient is "
                        "exact; write a factor with no parentheses");
}

/* Primaries ---------------------------------------------------------------------------------- */

bool rg_at_operand(const rg_parser *p)
{
    switch (p->token.kind) {
    case RG_TOKEN_BAR:
    case RG_TOKEN_DOUBLE_BAR:
        return p->bracket ? p->bracket->kind != p->token.kind : !p->token.starts_line;
    case RG_TOKEN_NAME:
    case RG_TOKEN_NUMBER:
    case RG_TOKEN_ROOT:
    case RG_TOKEN_OPEN_ROUND:
    case RG_TOKEN_OPEN_SQUARE:
    case RG_TOKEN_OPEN_CURLY:
        return !rg_parser_at_line_break(p);
    default:
        return false;
    }
}

static void parse_name(rg_parser *p)
{
    rg_node *node = rg_push(p, RG_NODE_NAME, p->token.span);
    node->name = p->token.name;
    node->is_latex = p->token.is_latex;
    rg_parser_note_name(p, node->name);
    const rg_word *word = rg_name_row_of(p->lexer.names, node->name)->word;
    if (word && strstr(word->spelling, "array"))
        rg_parser_note_arrays(p);
    rg_parser_advance(p);
}

/* A radical sign has lost the bar that showed how far it reaches. */
static void parse_root(rg_parser *p)
{
    rg_origin start = rg_here(p);
    parse_name(p);
    bool is_bracketed = p->token.kind == RG_TOKEN_OPEN_ROUND;
    rg_reach_nesting(p, ++p->nesting);
    rg_parse_operand(p);
    p->nesting--;
    if (!is_bracketed &&
        (p->token.kind == RG_TOKEN_POWER || (rg_at_operand(p) && !p->token.after_space)))
        rg_parser_error(
            p, p->token.span,
            "the root either ends before this or takes it in\nwrite sqrt(a)*b, or sqrt(a*b)");
    rg_adopt_children(p, RG_NODE_CALL, start);
}

static void parse_bars(rg_parser *p)
{
    rg_origin start = rg_here(p);
    const char *function = p->token.kind == RG_TOKEN_BAR ? "|" : "\\norm";
    rg_push(p, RG_NODE_NAME, p->token.span)->name =
        rg_intern(p->lexer.names, function, strlen(function));
    rg_parse_bracketed(p, parse_between_bars);
    rg_adopt_children(p, RG_NODE_CALL, start);
}

/* primary = name | number | "(" tuple ")" | "[" entries "]" | "{" entries "}" | "|" sum "|"
 *         | root operand */
static void parse_primary(rg_parser *p)
{
    rg_origin start = rg_here(p);
    switch (p->token.kind) {
    case RG_TOKEN_NAME:
        parse_name(p);
        break;
    case RG_TOKEN_NUMBER:
        rg_push(p, RG_NODE_NUMBER, p->token.span)->number = p->token.number;
        rg_parser_advance(p);
        break;
    case RG_TOKEN_OPEN_ROUND:
        refuse_cast(p);
        if (p->token.kind == RG_TOKEN_END)
            rg_push(p, RG_NODE_NUMBER, p->token.span);
        else
            rg_parse_bracketed(p, parse_tuple);
        break;
    case RG_TOKEN_OPEN_CURLY:
    case RG_TOKEN_OPEN_SQUARE:
        if (p->token.kind == RG_TOKEN_OPEN_CURLY)
            rg_parser_note_arrays(p);
        rg_parse_bracketed(p, rg_parse_entries);
        rg_adopt_children(p, RG_NODE_LIST, start);
        break;
    case RG_TOKEN_BAR:
    case RG_TOKEN_DOUBLE_BAR:
        parse_bars(p);
        break;
    case RG_TOKEN_ROOT:
        parse_root(p);
        break;
    default:
        rg_push(p, RG_NODE_NUMBER, p->token.span);
        if (p->token.kind == RG_TOKEN_END && p->bracket)
            refuse_unclosed(p);
        else
            rg_parser_refuse(p, "a number, a name or a bracket");
    }
}

/* Suffixes ----------------------------------------------------------------------------------- */

/* Whether the bracket that is next starts with one name or number, as (t) and (1, 2) do. Nobody
 * puts such a factor in parentheses. */
static bool holds_arguments(rg_parser *p)
{
    rg_token_kind first = rg_lexer_peek(&p->lexer, 0).kind;
    rg_token_kind second = rg_lexer_peek(&p->lexer, 1).kind;
    return (first == RG_TOKEN_NAME || first == RG_TOKEN_NUMBER) &&
           (second == RG_TOKEN_COMMA || second == partners[p->token.kind].closer);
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

/* operand = primary {suffix} */
void rg_parse_operand(rg_parser *p)
{
    rg_origin start = rg_here(p);
    uint32_t deepest_before = p->deepest;
    bool is_bare = p->token.kind != RG_TOKEN_OPEN_ROUND;
    p->deepest = p->nesting;
    parse_primary(p);
    while (at_suffix(p, is_bare)) {
        /* A suffix buries all that stands before it one level deeper. */
        rg_reach_nesting(p, p->deepest + 1);
        parse_suffix(p, start);
    }
    if (p->deepest < deepest_before)
        p->deepest = deepest_before;
}
