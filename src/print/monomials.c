/* Long sums in plain syntax. Printing is most of the time that a large split takes, so each atom
 * is spelt once, and each term is then copied together. */
#include <pthread.h>

#include "expr/terms.h"
#include "print/plain.h"

/* Short spellings are copied as one chunk of this size, and the excess is written over. */
enum { CHUNK = 16, EXPONENT_ROOM = 12, KEPT_FACTORS = 8, KEPT_BYTES = 48, WORD_ROOM = 21 };

typedef struct {
    size_t start, length; /* in the text of all spellings; it opens with '*' or '/' */

} spelling;

typedef struct {
    rg_atoms atoms;
    spelling *spellings; /* by atom, from the first of them */
    rg_buffer text;
    size_t longest;
    rg_atom first_coefficient; /* the velocities before it are written last */
    struct {
        rg_factor factors[KEPT_FACTORS];
        char text[KEPT_BYTES];
        size_t count, length;
    } last;
} speller;

static void spell_atoms(speller *s, rg_display *d, rg_expr e)
{
    rg_context *cx = d->cx;
    s->atoms = rg_atoms_of(cx, e);
    s->spellings = rg_scratch(cx, s->atoms.length, sizeof(spelling));
    for (size_t k = 0; k < s->atoms.length; k++) {
        const rg_atom_info *info = rg_info(cx, s->atoms.items[k]);
        bool divides = info->kind == RG_RECIPROCAL;
        size_t start = s->text.length;
        rg_put(&s->text, divides ? "/" : "*");
        if (info->kind == RG_SYMBOL)
            rg_put(&s->text, info->name);
        else
            rg_write_plain_base(&s->text, d,
                                rg_display_inner(d, divides ? info->arguments[0] : info->self));
        if (info->kind != RG_SYMBOL || info->role != RG_VELOCITY)
            s->first_coefficient = FLINT_MIN(s->first_coefficient, s->atoms.items[k]);
        s->spellings[k] = (spelling){start, s->text.length - start};
        s->longest = FLINT_MAX(s->longest, s->text.length - start);
    }
    memset(rg_buffer_reserve(&s->text, CHUNK), 0, CHUNK);
}

static const spelling *spelling_of(const speller *s, rg_atom atom)
{
    size_t guess = atom - s->atoms.items[0];
    bool hit = guess < s->atoms.length && s->atoms.items[guess] == atom;
    return &s->spellings[hit ? guess : (size_t)rg_atoms_find(s->atoms, atom)];
}

static char *put_word(char *at, ulong n)
{
    if (n < 100) {
        at[0] = (char)('0' + n / 10);
        at += n >= 10;
        at[0] = (char)('0' + n % 10);
        return at + 1;
    }
    size_t digits = 1;
    for (ulong rest = n; rest >= 10; rest /= 10)
        digits++;
    for (size_t k = digits; k-- > 0; n /= 10)
        at[k] = (char)('0' + n % 10);
    return at + digits;
}

static char *put_magnitude(char *at, const fmpz_t n)
{
    if (!COEFF_IS_MPZ(*n))
        return put_word(at, (ulong)FLINT_ABS(*n));
    mpz_t magnitude;
    mpz_srcptr z = COEFF_TO_PTR(*n);
    mpz_get_str(at, 10, mpz_roinit_n(magnitude, mpz_limbs_read(z), (mp_size_t)mpz_size(z)));
    return at + strlen(at);
}

static size_t room_for(const fmpz_t n)
{
    return COEFF_IS_MPZ(*n) ? fmpz_sizeinbase(n, 10) + 2 : WORD_ROOM;
}

static size_t room_for_factors(const speller *s, size_t count)
{
    return KEPT_BYTES + EXPONENT_ROOM + count * (s->longest + EXPONENT_ROOM);
}

static char *put_factors(char *at, const speller *s, const rg_factor *f, const rg_factor *end)
{
    const speller local = {
        .atoms = s->atoms,
        .spellings = s->spellings,
        .text.bytes = s->text.bytes}; /* so that the compiler knows the output cannot change it */
    for (; f < end; f++) {
        spelling own = *spelling_of(&local, f->atom);
        uint32_t exponent = f->exponent;
        if (own.length <= CHUNK)
            memcpy(at, local.text.bytes + own.start, CHUNK);
        else
            memcpy(at, local.text.bytes + own.start, own.length);
        at += own.length;
        if (exponent < 10) {
            at[0] = '^';
            at[1] = (char)('0' + exponent);
            at += (size_t)(exponent > 1) * 2;
        } else {
            *at = '^';
            at = put_word(at + 1, f->exponent);
        }
    }
    return at;
}

/* Terms come in runs with the same velocities, so the last spelling of those is kept. */
static char *put_velocities(char *at, speller *s, const rg_factor *factors, size_t count)
{
    bool same = count == s->last.count;
    for (size_t k = 0; same && k < count; k++)
        same = factors[k].atom == s->last.factors[k].atom &&
               factors[k].exponent == s->last.factors[k].exponent;
    if (same)
        return (char *)memcpy(at, s->last.text, KEPT_BYTES) + s->last.length;
    char *end = put_factors(at, s, factors, factors + count);
    if (count <= KEPT_FACTORS && end - at <= KEPT_BYTES) {
        s->last.count = count;
        s->last.length = (size_t)(end - at);
        memcpy(s->last.factors, factors, count * sizeof *factors);
        memcpy(s->last.text, at, s->last.length);
    }
    return end;
}

static void write_term(rg_buffer *out, speller *s, const rg_term *term, const fmpq_t c, bool first)
{
    size_t room =
        room_for(fmpq_numref(c)) + room_for(fmpq_denref(c)) + room_for_factors(s, term->count);
    char *start = rg_buffer_reserve(out, room);
    char *at = start;
    bool negative = fmpq_sgn(c) < 0;
    if (!first)
        at = (char *)memcpy(at, negative ? " - " : " + ", 4) + 3;
    else if (negative)
        *at++ = '-';
    char *number = at;
    at = put_magnitude(at, fmpq_numref(c));
    const rg_factor *end = term->factors + term->count;
    const rg_factor *coefficient = term->factors;
    while (coefficient < end && coefficient->atom < s->first_coefficient)
        coefficient++;
    at = put_velocities(put_factors(at, s, coefficient, end), s, term->factors,
                        (size_t)(coefficient - term->factors));
    if (term->count && number[0] == '1' && number[1] == '*') {
        at -= 2;
        memmove(number, number + 2, (size_t)(at - number));
    }
    if (!fmpz_is_one(fmpq_denref(c))) {
        *at = '/';
        at = put_magnitude(at + 1, fmpq_denref(c));
    }
    out->length += (size_t)(at - start);
}

/* The next `count` terms of a cursor. */
typedef struct {
    speller speller;
    rg_term term;
    rg_buffer *out;
    size_t count;
    bool opens_sum;
} stretch;

static void *write_stretch(void *data)
{
    stretch *s = data;
    fmpq_t coefficient;
    fmpq_init(coefficient);
    for (size_t k = 0; k < s->count && !s->out->refused && rg_term_next(&s->term); k++) {
        rg_term_coefficient(coefficient, &s->term);
        write_term(s->out, &s->speller, &s->term, coefficient, s->opens_sum);
        s->opens_sum = false;
    }
    fmpq_clear(coefficient);
    return NULL;
}

/* A second thread spells the longer stretch of each round, while this one hands on the last and
 * spells the shorter. The second allocates nothing, so no memory hook need be thread-safe.
 * Returns how many terms are left. */
static size_t write_in_rounds(rg_context *cx, stretch *own, rg_expr e)
{
    enum { OWN = 4096, OTHER = 12288, MOST_ROOM = 2048 };
    size_t left = rg_term_count(e);
    size_t room =
        2 * (size_t)WORD_ROOM + room_for_factors(&own->speller, own->speller.atoms.length);
    if (left <= OWN + OTHER || room > MOST_ROOM || !rg_has_small_coefficients(e))
        return left;
    rg_buffer texts[2] = {0};
    stretch other = {.speller = own->speller, .count = OTHER};
    rg_term_start(cx, &other.term, e);
    own->count = OWN;
    size_t round = 0;
    for (; left > OWN + OTHER && !own->out->refused; left -= OWN + OTHER, round ^= 1) {
        other.out = &texts[round];
        rg_buffer_reserve(other.out, OTHER * room);
        rg_term_skip(&other.term, OWN);
        pthread_t thread;
        bool started = pthread_create(&thread, NULL, write_stretch, &other) == 0;
        rg_buffer_move(own->out, &texts[round ^ 1]);
        write_stretch(own);
        rg_term_skip(&own->term, OTHER);
        if (started)
            pthread_join(thread, NULL);
        else
            write_stretch(&other);
    }
    rg_buffer_move(own->out, &texts[round ^ 1]);
    rg_buffer_clear(&texts[0]);
    rg_buffer_clear(&texts[1]);
    return left;
}

void rg_write_monomials(rg_buffer *out, rg_display *d, rg_expr e)
{
    rg_scope scope = rg_enter(d->cx);
    stretch all = {.speller.first_coefficient = UINT32_MAX, .out = out, .opens_sum = true};
    spell_atoms(&all.speller, d, e);
    rg_term_start(d->cx, &all.term, e);
    all.count = d->threads > 1 ? write_in_rounds(d->cx, &all, e) : rg_term_count(e);
    write_stretch(&all);
    rg_buffer_clear(&all.speller.text);
    rg_leave(d->cx, scope, NULL);
}
