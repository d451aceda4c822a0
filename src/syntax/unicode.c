#include "syntax/unicode.h"

#include <stdio.h>

#include "syntax/encoding.h"
#include "syntax/scan.h"

enum { DOT_ABOVE = 0x307, TWO_DOTS_ABOVE = 0x308, DOT_AFTER = 0x2D9 };

size_t rg_blank_length(const char *at)
{
    if (rg_is_ascii(*at))
        return *at == ' ' || *at == '\t' || *at == '\f' || *at == '\v';
    uint32_t code;
    size_t length = rg_decode(at, &code);
    bool is_blank = code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F ||
                    code == 0x205F || code == 0x2061 || code == 0x3000;
    return is_blank ? length : 0;
}

/* In Unicode's order, which has a final sigma. */
static const char *const greek[RG_GREEK_LETTERS] = {
    "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta",    "eta",  "theta", "iota",
    "kappa", "lambda", "mu",      "nu",    "xi",      "omicron", "pi",   "rho",   "varsigma",
    "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",     "omega"};

/* Other codes for a letter. A second form has a shape of its own. */
static const struct {
    uint32_t code, usual;
    bool is_second_form;
} lookalikes[] = {
    {0xB5, 0x3BC, false},   {0x2126, 0x3A9, false}, {0x2206, 0x394, false}, {0x210E, 'h', false},
    {0x3F5, 0x3B5, true},   {0x3D1, 0x3B8, true},   {0x3D5, 0x3C6, true},   {0x3F1, 0x3C1, true},
    {0x1D716, 0x3B5, true}, {0x1D717, 0x3B8, true}, {0x1D719, 0x3C6, true}, {0x1D71A, 0x3C1, true},
};

/* The italic alphabets, which a PDF gives for the letters of a formula. */
static const struct {
    uint32_t first, usual, count;
} italics[] = {{0x1D434, 'A', 26}, {0x1D44E, 'a', 26}, {0x1D6E2, 0x391, 25}, {0x1D6FC, 0x3B1, 25}};

static const struct {
    uint16_t code;
    char letter;
    uint8_t dots;
} dotted[] = {
    {0x00FF, 'y', 2}, {0x010A, 'C', 1}, {0x010B, 'c', 1}, {0x0116, 'E', 1}, {0x0117, 'e', 1},
    {0x0120, 'G', 1}, {0x0121, 'g', 1}, {0x0130, 'I', 1}, {0x017B, 'Z', 1}, {0x017C, 'z', 1},
    {0x0226, 'A', 1}, {0x0227, 'a', 1}, {0x022E, 'O', 1}, {0x022F, 'o', 1}, {0x1E02, 'B', 1},
    {0x1E03, 'b', 1}, {0x1E0A, 'D', 1}, {0x1E0B, 'd', 1}, {0x1E1E, 'F', 1}, {0x1E1F, 'f', 1},
    {0x1E22, 'H', 1}, {0x1E23, 'h', 1}, {0x1E40, 'M', 1}, {0x1E41, 'm', 1}, {0x1E44, 'N', 1},
    {0x1E45, 'n', 1}, {0x1E56, 'P', 1}, {0x1E57, 'p', 1}, {0x1E58, 'R', 1}, {0x1E59, 'r', 1},
    {0x1E60, 'S', 1}, {0x1E61, 's', 1}, {0x1E6A, 'T', 1}, {0x1E6B, 't', 1}, {0x1E85, 'w', 2},
    {0x1E86, 'W', 1}, {0x1E87, 'w', 1}, {0x1E8A, 'X', 1}, {0x1E8B, 'x', 1}, {0x1E8D, 'x', 2},
    {0x1E8E, 'Y', 1}, {0x1E8F, 'y', 1},
};

/* The bits of a letter: two for its forms in Unicode, two for LaTeX, one for a name like varphi. */
enum { LATEX_FORMS = 2, NAMED_FORM = 4 };

void rg_refuse_two_forms(rg_lexer *lexer, const char *from, const char *letter)
{
    rg_scan_error(lexer, from,
                  "the model has two forms of the letter %s, which are one name\n"
                  "keep to one form, or rename one if they are meant to differ",
                  letter);
}

static void spell_greek(rg_lexer *lexer, size_t index, bool is_capital, unsigned form,
                        const char *from, rg_letter *letter)
{
    (void)snprintf(letter->text, sizeof letter->text, "%s", greek[index]);
    if (is_capital) {
        letter->text[0] ^= 'a' ^ 'A';
        /* Pi is how Maple and Mathematica write the number. */
        if (strcmp(letter->text, "Pi") == 0)
            letter->text[2] = '_';
        return;
    }
    lexer->names->greek_forms[index] |= 1U << form;
    if (lexer->names->greek_forms[index] & 1U << (form ^ 1))
        rg_refuse_two_forms(lexer, from, greek[index]);
}

static size_t greek_index(const char *word)
{
    size_t index = 0;
    while (index < RG_GREEK_LETTERS && !rg_same_letters(word, greek[index]))
        index++;
    return index;
}

bool rg_is_greek_name(const char *word)
{
    return greek_index(word) < RG_GREEK_LETTERS;
}

void rg_note_second_form(rg_names *names, const char *name)
{
    for (size_t k = 0; k < RG_GREEK_LETTERS && rg_starts_with(name, "var"); k++)
        if (rg_starts_with(name + strlen("var"), greek[k]))
            names->greek_forms[k] |= 1U << NAMED_FORM;
}

bool rg_prefers_second_form(const rg_names *names, const char *letter)
{
    unsigned seen = names->greek_forms[greek_index(letter)];
    return !(seen & 1U << LATEX_FORMS) && seen >> (LATEX_FORMS + 1);
}

bool rg_greek_named(rg_lexer *lexer, const char *word, const char *from, rg_letter *letter)
{
    bool is_second_form =
        rg_starts_with(word, "var") && !rg_is_greek_name(word) && strcmp(word, "varpi") != 0;
    if (is_second_form)
        word += strlen("var");
    if (!rg_is_greek_name(word))
        return false;
    *letter = (rg_letter){0};
    spell_greek(lexer, greek_index(word), *word < 'a', LATEX_FORMS + is_second_form, from, letter);
    return true;
}

static uint32_t usual_code(uint32_t code, bool *is_second_form, unsigned *dots)
{
    for (size_t k = 0; k < RG_COUNT(lookalikes); k++) {
        if (code == lookalikes[k].code) {
            *is_second_form = lookalikes[k].is_second_form;
            return lookalikes[k].usual;
        }
    }
    for (size_t k = 0; k < RG_COUNT(italics); k++)
        if (code - italics[k].first < italics[k].count)
            return code - italics[k].first + italics[k].usual;
    for (size_t k = 0; k < RG_COUNT(dotted); k++) {
        if (code == dotted[k].code) {
            *dots = dotted[k].dots;
            return (uint32_t)dotted[k].letter;
        }
    }
    return code;
}

/* Mathematica's \[Theta], \[CapitalOmega] and \[CurlyPhi]. */
static bool take_long_name(rg_lexer *lexer, rg_letter *letter)
{
    const char *from = lexer->next;
    if (!rg_starts_with(from, "\\["))
        return false;
    const char *at = from + 2;
    bool is_capital = rg_starts_with(at, "Capital");
    bool is_curly = rg_starts_with(at, "Curly");
    at += is_capital * strlen("Capital") + is_curly * strlen("Curly");
    *letter = (rg_letter){0};
    for (size_t k = 0; k + 1 < sizeof letter->text && rg_is_letter(*at); k++)
        letter->text[k] = *at++;
    if (*at != ']' || !rg_is_greek_name(letter->text))
        return false;
    lexer->next = at + 1;
    spell_greek(lexer, greek_index(letter->text), is_capital, is_curly, from, letter);
    return true;
}

bool rg_take_letter(rg_lexer *lexer, rg_letter *letter)
{
    if (take_long_name(lexer, letter))
        return true;
    const char *from = lexer->next;
    uint32_t code;
    size_t length = rg_decode(from, &code);
    bool is_second_form = false;
    *letter = (rg_letter){0};
    if (length > 1)
        code = usual_code(code, &is_second_form, &letter->dots);
    bool is_capital = code - 0x391 < RG_GREEK_LETTERS;
    bool is_greek = is_capital || code - 0x3B1 < RG_GREEK_LETTERS;
    if (!is_greek && (code >= 0x80 || !rg_is_letter((char)code)))
        return false;

    lexer->next += length;
    if (is_greek)
        spell_greek(lexer, code - (is_capital ? 0x391 : 0x3B1), is_capital, is_second_form, from,
                    letter);
    else
        letter->text[0] = (char)code;
    length = rg_decode(lexer->next, &code);
    if (code == DOT_ABOVE || code == DOT_AFTER || code == TWO_DOTS_ABOVE) {
        letter->dots += code == TWO_DOTS_ABOVE ? 2 : 1;
        lexer->next += length;
    }
    return true;
}

char rg_take_subscript(rg_lexer *lexer)
{
    static const struct {
        uint32_t first;
        const char *plain;
    } runs[] = {{0x2080, "0123456789"},
                {0x2090, "aeox"},
                {0x2095, "hklmnpst"},
                {0x1D62, "iruv"},
                {0x2C7C, "j"}};
    uint32_t code;
    size_t length = rg_decode(lexer->next, &code);
    for (size_t k = 0; length > 1 && k < RG_COUNT(runs); k++) {
        if (code - runs[k].first < strlen(runs[k].plain)) {
            lexer->next += length;
            return runs[k].plain[code - runs[k].first];
        }
    }
    return 0;
}
