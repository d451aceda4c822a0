/* LaTeX's functions, fractions, roots and derivatives. */
#include "syntax/latex.h"

static const char fractions[] = " frac tfrac dfrac cfrac nicefrac ";
static const char word_commands[] = " operatorname mathrm text textrm mathop ";

/* The function that the command at `at` names, and where its name ends; or no word. */
static rg_command function_at(const char *at)
{
    rg_command command = rg_command_at(at);
    bool is_roman = rg_starts_with(at, "{\\rm ");
    if (is_roman || (rg_is_among(command.word, word_commands) && *command.end == '{')) {
        size_t length = 0;
        const char *word = is_roman ? at + strlen("{\\rm ") : command.end + 1;
        while (rg_is_name_byte(word[length]))
            length++;
        command = (rg_command){.end = word + length + 1};
        if (word[length] == '}' && length < sizeof command.word)
            memcpy(command.word, word, length);
    } else if (rg_is_among(command.word, " dot partial sqrt | ")) {
        return (rg_command){.end = at};
    }
    if (strcmp(command.word, "Li") == 0 && *command.end == '_' && rg_starts_with(at, "\\op"))
        return command;
    return rg_word_spelt(command.word) ? command : (rg_command){.end = at};
}

/* Arguments ---------------------------------------------------------------------------------- */

static bool at_bracket(const rg_lexer *lexer)
{
    return *lexer->next == '(' || *lexer->next == '[' || *lexer->next == '{' ||
           rg_is_among(rg_command_at(lexer->next).word,
                       " left bigl Bigl biggl Biggl { lvert lVert ");
}

/* Whether an operator, a closing bracket or another function is at `at`. */
static bool ends_argument(const char *at)
{
    return *function_at(at).word || strchr("+-*=<>,;.)]}&$|", *at) ||
           rg_is_among(rg_command_at(at).word,
                       " right bigr Bigr biggr Biggr } ) ] \\ end rvert rVert cdot "
                       "times le leq ge geq ne neq equiv ");
}

/* Whether what comes next could not be a further factor of an argument that has no brackets. */
static bool argument_is_over(rg_lexer *lexer, bool takes_angle)
{
    const char *end = lexer->next;
    bool is_spaced = rg_latex_skip(lexer);
    const char *at = lexer->next;
    rg_command command = rg_command_at(at);
    lexer->next = end;
    if (*at == '/')
        return false;
    return is_spaced || ends_argument(at) || (takes_angle && strcmp(command.word, "dot") == 0);
}

/* Whether the tokens from `first` on are a number, or a frequency, which wants a variable. */
static bool is_coefficient(const rg_lexer *lexer, size_t first)
{
    for (size_t k = first; k < lexer->queue.length; k++) {
        const rg_token *token = &lexer->queue.items[k];
        if (token->kind != RG_TOKEN_NAME)
            continue;
        const char *text = rg_name_text(lexer->names, token->name);
        if (!rg_is_among(rg_latex_word_at(text).word, " pi omega Omega k sqrt "))
            return false;
    }
    return true;
}

/* A space or a dot does not part the factors of \sin 2\,\theta or of \cos a \cdot t. */
static bool argument_may_go_on(rg_lexer *lexer, size_t first)
{
    const char *end = lexer->next;
    if (!rg_latex_accept(lexer, "\\cdot") && !rg_latex_accept(lexer, "\\times"))
        rg_latex_accept(lexer, "*");
    rg_latex_skip(lexer);
    const char *at = lexer->next;
    bool opens_bars = *at == '|' && (rg_is_letter(at[1]) || rg_starts_with(at + 1, "\\dot"));
    if (!rg_latex_accept(lexer, "\\left(") && !rg_latex_accept(lexer, "("))
        rg_latex_accept(lexer, "{");
    bool is_time = rg_latex_accept(lexer, "t");
    lexer->next = end;
    return is_time || (is_coefficient(lexer, first) && (opens_bars || !ends_argument(at)));
}

/* Braces do not show in print, unless all that they hold is in brackets. */
static bool shows_brackets(const rg_lexer *lexer, size_t first)
{
    const rg_token *tokens = lexer->queue.items;
    const char *text = lexer->source->text;
    size_t last = lexer->queue.length - 1;
    if (text[tokens[first].span.offset] != '{')
        return true;
    rg_span closer = tokens[last - 1].span;
    return tokens[last - 1].kind != RG_TOKEN_NAME && closer.length &&
           (strchr(")]|", text[closer.offset + closer.length - 1]) ||
            rg_starts_with(text + closer.offset, "\\right"));
}

static void scan_between_bars(rg_lexer *lexer)
{
    rg_latex_item(lexer);
    do {
        rg_latex_balanced(lexer);
        rg_latex_skip(lexer);
    } while (*lexer->next != '|' && !rg_log_failed(lexer->log));
    rg_latex_item(lexer);
}

/* \sin 2\theta takes a number and one more item. In \sin \omega t it is not clear how much. */
static void scan_bare_argument(rg_lexer *lexer, bool takes_angle)
{
    bool has_number = rg_starts_number(lexer->next);
    if (*lexer->next == '|')
        scan_between_bars(lexer);
    else
        rg_latex_balanced(lexer);
    if (has_number && !argument_is_over(lexer, takes_angle) && *lexer->next != '/') {
        rg_latex_skip(lexer);
        if (!at_bracket(lexer))
            rg_latex_balanced(lexer);
    }
}

/* Queues the parentheses of a call, and what they hold. */
static void scan_arguments(rg_lexer *lexer, bool takes_angle, const char *from)
{
    bool is_wrapped = rg_latex_accept(lexer, "{\\left(");
    if (is_wrapped)
        lexer->next -= strlen("\\left(");
    rg_latex_skip(lexer);
    lexer->after_space = false;
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, lexer->next);
    size_t first = lexer->queue.length;
    bool is_bracketed = at_bracket(lexer);
    if (is_bracketed)
        rg_latex_balanced(lexer);
    else
        scan_bare_argument(lexer, takes_angle);
    if (rg_log_failed(lexer->log))
        return;
    if ((!is_bracketed || !shows_brackets(lexer, first)) &&
        (!argument_is_over(lexer, takes_angle) || argument_may_go_on(lexer, first)))
        rg_scan_error(lexer, from,
                      "the argument either ends here or takes in what follows\n"
                      "put it in parentheses, as in \\sin(\\omega) t or \\sin(\\omega t)");

    /* The text's own parentheses are those of the call, or commas would make a vector. */
    rg_token *tokens = lexer->queue.items;
    if (is_bracketed && tokens[first].kind == RG_TOKEN_OPEN_ROUND)
        memmove(tokens + first - 1, tokens + first,
                (lexer->queue.length-- - first) * sizeof *tokens);
    else
        rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, lexer->next);
    if (is_wrapped)
        rg_latex_expect(lexer, "}");
}

/* \log_{10} is log10, and \operatorname{atan}_2 is atan2. */
static void take_base(rg_lexer *lexer, rg_command *function, const char *from)
{
    if (!rg_latex_accept(lexer, "_"))
        return;
    bool is_braced = rg_latex_accept(lexer, "{");
    size_t length = strlen(function->word);
    size_t most = is_braced ? sizeof function->word - 1 : length + 1;
    while (length < most && length + 1 < sizeof function->word && rg_is_digit(*lexer->next))
        function->word[length++] = *lexer->next++;
    if (!rg_is_digit(function->word[length - 1]) || !rg_word_spelt(function->word) ||
        (is_braced && !rg_latex_accept(lexer, "}")))
        rg_scan_error(
            lexer, from,
            "this function takes no such subscript\nfor another base, divide by its logarithm");
}

/* \operatorname{Li}_{n} x is polylog(n, x). */
static void scan_polylogarithm(rg_lexer *lexer, const char *from)
{
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from)->is_group = true;
    rg_emit_name(lexer, "polylog", from);
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from);
    rg_latex_expect(lexer, "_");
    rg_latex_argument(lexer);
    rg_emit(lexer, RG_TOKEN_COMMA, from);
    const char *caret = rg_latex_pass_power(lexer);
    scan_arguments(lexer, false, from);
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, lexer->next);
    if (caret)
        rg_latex_late_power(lexer, caret);
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, lexer->next);
}

static void scan_call(rg_lexer *lexer, rg_command function, const char *from)
{
    lexer->next = function.end;
    if (strcmp(function.word, "Li") == 0) {
        scan_polylogarithm(lexer, from);
        return;
    }
    take_base(lexer, &function, from);
    const char *caret = rg_latex_pass_power(lexer);
    if (caret && caret[1 + strspn(caret + 1, "{ ")] == '-')
        rg_scan_error(lexer, from,
                      "this is either an inverse function or a reciprocal\nwrite \\arcsin x, or "
                      "\\frac{1}{\\sin x}");
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from)->is_group = true;
    rg_emit_name(lexer, function.word, from);
    scan_arguments(lexer, rg_is_among(function.word, " sin cos tan "), from);
    if (caret)
        rg_latex_late_power(lexer, caret);
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, lexer->next);
}

/* Fractions ---------------------------------------------------------------------------------- */

/* The function that a d or a \partial calls for, which it takes; or NULL. */
static const char *take_differential(rg_lexer *lexer)
{
    static const char *const spellings[] = {"d", "\\mathrm{d}", "\\mathrm d", "{\\rm d}",
                                            "\\text{d}"};
    if (!rg_latex_accept(lexer, "{"))
        return NULL;
    for (size_t k = 0; k < RG_COUNT(spellings); k++)
        if (rg_latex_accept(lexer, spellings[k]))
            return "\\diff";
    return rg_latex_accept(lexer, "\\partial") ? "\\partial" : NULL;
}

/* Past the brace that closes the group in hand. */
static const char *past_group(const char *at)
{
    for (size_t depth = 1; *at && depth; at++)
        depth += (size_t)(*at == '{') - (size_t)(*at == '}');
    return at;
}

/* Whether the rest of the group in hand has a sign outside all brackets. */
static bool holds_sum(const char *at)
{
    for (long depth = 0; *at && depth >= 0; at++) {
        if (!depth && (*at == '+' || *at == '-'))
            return true;
        depth += (strchr("{([", *at) != NULL) - (strchr("})]", *at) != NULL);
    }
    return false;
}

/* Where the variable stands in \frac{d ...}{d x}; NULL for any other fraction. A d above and below
 * would cancel, so it is no factor, unless there is a sum. */
static const char *find_variable(rg_lexer *lexer, const char **function)
{
    const char *start = lexer->next;
    const char *variable = NULL;
    *function = take_differential(lexer);
    if (*function && !rg_latex_accept(lexer, "_") && !holds_sum(lexer->next)) {
        lexer->next = past_group(lexer->next);
        if (take_differential(lexer) && !holds_sum(lexer->next)) {
            const char *at = lexer->next + strspn(lexer->next, " ");
            if (rg_is_letter(*at) || *at == '\\' || !rg_is_ascii(*at))
                variable = at;
        }
    }
    lexer->next = start;
    return variable;
}

/* A whole number after `script`, which is ^ or _; 1 if there is no such script. */
static uint64_t take_count(rg_lexer *lexer, const char *script)
{
    enum { MOST_DIGITS = 2 };
    if (!rg_latex_accept(lexer, script))
        return 1;
    bool is_braced = rg_latex_accept(lexer, "{");
    uint64_t count = 0;
    for (int k = 0; k < (is_braced ? MOST_DIGITS : 1) && rg_is_digit(*lexer->next); k++)
        count = 10 * count + (uint64_t)(*lexer->next++ - '0');
    if (!count || (is_braced && !rg_latex_accept(lexer, "}")))
        rg_scan_error(lexer, lexer->next, "expected a whole number from 1 to 99");
    return count;
}

/* Queues x^{2} \partial y as ", x, 2, y", and returns the total order. */
static uint64_t scan_variables(rg_lexer *lexer, const char *from)
{
    enum { POWER_TOKENS = 4 }; /* ^ ( 2 ) */
    uint64_t order = 0;
    do {
        rg_emit(lexer, RG_TOKEN_COMMA, from);
        size_t first = lexer->queue.length;
        rg_latex_balanced(lexer);
        if (rg_latex_accept(lexer, "^")) {
            lexer->next--;
            rg_latex_item(lexer);
        }
        rg_token *end = lexer->queue.items + lexer->queue.length;
        bool has_order = lexer->queue.length > first + POWER_TOKENS &&
                         end[-POWER_TOKENS].kind == RG_TOKEN_POWER &&
                         end[-2].kind == RG_TOKEN_NUMBER;
        if (has_order)
            end[-POWER_TOKENS].kind = RG_TOKEN_COMMA;
        order += has_order ? end[-2].number.digits : 1;
    } while (!rg_log_failed(lexer->log) && rg_latex_accept(lexer, "\\partial"));
    rg_latex_expect(lexer, "}");
    return order;
}

/* \partial_{1}^{2} a, a derivative by the place of an argument, is the name a_d1_d1. */
static void scan_derivative_by_place(rg_lexer *lexer, const char *from)
{
    rg_buffer places = {0};
    do {
        uint64_t place = take_count(lexer, "_");
        for (uint64_t order = take_count(lexer, "^"); order; order--)
            rg_put_format(&places, "_d%u", (unsigned)place);
    } while (rg_latex_accept(lexer, "\\partial"));
    bool after_space = lexer->after_space;
    rg_latex_skip(lexer);
    lexer->after_space = after_space;
    size_t first = lexer->queue.length;
    if (rg_latex_name(lexer, true) && lexer->queue.items[first].kind == RG_TOKEN_NAME) {
        rg_name *name = &lexer->queue.items[first].name;
        rg_buffer text = {0};
        rg_put_format(&text, "%s%s", rg_plain_row(lexer->names, *name)->text,
                      rg_buffer_text(&places));
        *name = rg_intern(lexer->names, text.bytes, text.length);
        rg_name_row_of(lexer->names, *name)->declared = RG_DECLARED_FUNCTION;
        rg_buffer_clear(&text);
    }
    const char *end = lexer->next;
    rg_latex_skip(lexer);
    if (lexer->queue.length != first + 1 || !at_bracket(lexer))
        rg_log_error(lexer->log, rg_span_between(lexer, from, end),
                     "expected a function with its arguments\nwrite \\partial_{1} a(2 x, y)");
    rg_buffer_clear(&places);
}

static void scan_derivative(rg_lexer *lexer, const char *function, const char *variable,
                            const char *from)
{
    take_differential(lexer);
    uint64_t order = take_count(lexer, "^");
    if (order != 1 && strcmp(function, "\\partial") != 0)
        rg_scan_error(lexer, from,
                      "a higher derivative is read only with \\partial\n"
                      "write diff(f, x, 2) outside the $ signs");
    rg_emit_name(lexer, function, from);
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from);
    bool is_operator = rg_latex_accept(lexer, "}");
    if (!is_operator)
        rg_latex_rest_of_group(lexer);
    lexer->next = past_group(variable);
    if (is_operator) {
        rg_latex_skip(lexer);
        bool is_bracketed = at_bracket(lexer);
        rg_latex_balanced(lexer);
        is_bracketed |=
            lexer->previous == RG_TOKEN_CLOSE_ROUND && rg_starts_with(lexer->next - 2, ")}");
        if (rg_latex_accept(lexer, "^") || (!is_bracketed && !argument_is_over(lexer, false)))
            rg_scan_error(lexer, from,
                          "the derivative either ends here or takes in what follows\nput "
                          "parentheses round what is differentiated, or round the derivative");
    }
    const char *end = lexer->next;
    lexer->next = variable;
    if (order == 1) {
        rg_emit(lexer, RG_TOKEN_COMMA, from);
        rg_latex_rest_of_group(lexer);
    } else if (scan_variables(lexer, from) != order) {
        rg_scan_error(lexer, from, "the orders above and below this derivative differ");
    }
    lexer->next = end;
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, from);
}

static void scan_fraction(rg_lexer *lexer, const char *from)
{
    const char *function;
    const char *variable = find_variable(lexer, &function);
    if (variable) {
        scan_derivative(lexer, function, variable, from);
        return;
    }
    const char *end = lexer->next + strspn(lexer->next, "{} 0123456789");
    if (lexer->previous == RG_TOKEN_NUMBER && end - lexer->next >= 2 &&
        (*lexer->next != '{' || end[-1 - (end[-1] == ' ')] == '}'))
        rg_scan_error(lexer, from,
                      "a fraction after a number is either added or multiplied\nwrite + or \\cdot "
                      "between them");
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from)->is_group = true;
    rg_latex_argument(lexer);
    rg_emit(lexer, RG_TOKEN_DIVIDE, from);
    rg_latex_argument(lexer);
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, from);
}

static void scan_root(rg_lexer *lexer, const char *from)
{
    const char *degree = rg_latex_accept(lexer, "[") ? lexer->next : NULL;
    rg_emit_name(lexer, degree ? "\\root" : "sqrt", from);
    rg_emit(lexer, RG_TOKEN_OPEN_ROUND, from);
    if (degree) {
        lexer->next += strcspn(degree, "]");
        rg_latex_expect(lexer, "]");
    }
    rg_latex_argument(lexer);
    if (degree) {
        const char *end = lexer->next;
        rg_emit(lexer, RG_TOKEN_COMMA, from);
        lexer->next = degree - 1;
        rg_latex_balanced(lexer);
        lexer->next = end;
    }
    rg_emit(lexer, RG_TOKEN_CLOSE_ROUND, from);
}

bool rg_latex_function(rg_lexer *lexer)
{
    const char *from = lexer->next;
    rg_command command = rg_command_at(from);
    rg_command function = function_at(from);
    if (strcmp(command.word, "partial") == 0 && *command.end == '_') {
        lexer->next = command.end;
        scan_derivative_by_place(lexer, from);
        return true;
    }
    bool is_root = strcmp(command.word, "sqrt") == 0;
    if (!*function.word && !is_root && !rg_is_among(command.word, fractions))
        return false;
    lexer->next = command.end;
    if (!rg_latex_enter(lexer))
        return true;
    if (*function.word)
        scan_call(lexer, function, from);
    else if (is_root)
        scan_root(lexer, from);
    else
        scan_fraction(lexer, from);
    rg_latex_leave(lexer);
    return true;
}
