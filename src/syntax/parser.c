#include "syntax/parser.h"

#include "syntax/latex.h"

/* As SymPy, NumPy and C spell them, when they come with no prefix. */
static const char code_words[] =
    " Matrix ImmutableMatrix ImmutableDenseMatrix Rational Integer Float Abs Max Min Derivative "
    "array asarray absolute arctan2 power maximum minimum pow fabs fmin fmax copysign sinf cosf "
    "tanf expf logf sqrtf fabsf powf tanhf atan2f ";

void rg_parser_stop(rg_parser *p)
{
    rg_lexer_stop(&p->lexer);
    p->token.kind = RG_TOKEN_END;
}

void rg_parser_refuse(rg_parser *p, const char *wanted)
{
    rg_span place = p->token.span;
    if (p->token.kind == RG_TOKEN_END)
        rg_parser_error(p, place, "expected %s, but the text ends here", wanted);
    else
        rg_parser_error(p, place, "expected %s, but found '%s'", wanted, rg_quote(place).text);
}

static rg_mentions *mentions_of(rg_parser *p, rg_name name, rg_text text)
{
    return &rg_plain_row(p->lexer.names, name)->mentions[text];
}

void rg_parser_note_name(rg_parser *p, rg_name name)
{
    for (rg_text text = p->text; text < RG_TEXT_COUNT; text++)
        mentions_of(p, name, text)->count++;
    p->names_read++;
}

void rg_parser_note_subscripts(rg_parser *p, const rg_node *node)
{
    const rg_node *root = node->children;
    if (node->kind == RG_NODE_CALL && root->kind == RG_NODE_NAME && !root->is_latex &&
        rg_is_among(rg_name_text(p->lexer.names, root->name), code_words))
        rg_parser_note_dialect(p, RG_LIKE_CODE);
    while (root->kind == RG_NODE_INDEX)
        root = root->children;
    for (rg_text text = p->text; text < RG_TEXT_COUNT && root->kind == RG_NODE_NAME; text++) {
        rg_mentions *mentions = mentions_of(p, root->name, text);
        mentions->takes_brackets = true;
        p->lexer.names->habits[text].is_from_mathematica |=
            node->kind == RG_NODE_INDEX && rg_name_row_of(p->lexer.names, root->name)->word;
        for (size_t k = 1; k < node->count; k++) {
            if (!rg_node_is_natural(&node->children[k]))
                continue;
            uint64_t index = node->children[k].number.digits;
            if (!index && node->kind == RG_NODE_INDEX)
                mentions->has_index_zero = p->lexer.names->habits[text].has_index_zero = true;
            if (index > mentions->largest_index && index <= UINT32_MAX)
                mentions->largest_index = (uint32_t)index;
        }
    }
}

void rg_parser_note_exponential(rg_parser *p, rg_name name)
{
    for (rg_text text = p->text; text < RG_TEXT_COUNT; text++)
        mentions_of(p, name, text)->exponentials++;
}

void rg_parser_note_arrays(rg_parser *p)
{
    for (rg_text text = p->text; text < RG_TEXT_COUNT; text++)
        p->lexer.names->habits[text].multiplies_entries = true;
}

void rg_parser_note_dialect(rg_parser *p, rg_dialect dialect)
{
    for (rg_text text = p->text; text < RG_TEXT_COUNT; text++) {
        rg_habits *habits = &p->lexer.names->habits[text];
        habits->is_like_code = true;
        habits->is_from_c |= dialect == RG_FROM_C;
        habits->is_from_python |= dialect == RG_FROM_PYTHON || dialect == RG_FROM_NUMPY;
    }
    if (dialect == RG_FROM_NUMPY)
        rg_parser_note_arrays(p);
}
