#include "syntax/parser.h"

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
