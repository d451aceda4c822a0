#include "expr/terms.h"

#include "expr/polynomial.h"
#include "expr/words.h"

static size_t widest_block(rg_expr e)
{
    size_t widest = 0;
    for (size_t k = 0; k < e->count; k++)
        widest = FLINT_MAX(widest, e->blocks[k].atoms.length);
    return widest;
}

/* Returns memory for the caller to free, or NULL. */
static void *start(rg_term *term, rg_expr e)
{
    size_t width = widest_block(e);
    void *memory = width > RG_INLINE_FACTORS ? rg_allocate(width + 1, sizeof(rg_factor)) : NULL;
    term->factors = memory ? memory : term->storage;
    term->count = 0;
    term->owner = e;
    term->block = e->blocks;
    term->index = -1;
    return memory;
}

void rg_term_start(rg_context *cx, rg_term *term, rg_expr e)
{
    void *memory = start(term, e);
    if (memory)
        RG_PUSH(cx->scratch, memory);
}

/* The first generator has the highest field of the last word. */
static void unpack(rg_term *term)
{
    const rg_block *block = term->block;
    const rg_atom *atom = block->atoms.items;
    rg_factor *factor = term->factors;
    slong bits = (slong)block->poly->zpoly->bits;
    slong per_word = (slong)(FLINT_BITS / (uint8_t)bits);
    slong words = rg_block_words(block);
    const ulong *exps = block->poly->zpoly->exps + term->index * words;
    ulong mask = rg_block_mask(block);

    slong fields = (slong)block->atoms.length - (words - 1) * per_word;
    for (slong w = words - 1; w >= 0; w--, fields = per_word) {
        if (!exps[w]) {
            atom += block->atoms.length ? fields : 0;
            continue;
        }
        for (slong shift = (fields - 1) * bits; shift >= 0; shift -= bits) {
            *factor = (rg_factor){*atom++, (uint32_t)((exps[w] >> shift) & mask)};
            factor += factor->exponent != 0;
        }
    }
    term->count = (size_t)(factor - term->factors);
}

bool rg_term_next(rg_term *term)
{
    const rg_block *end = term->owner->blocks + term->owner->count;
    if (term->block < end && ++term->index == rg_block_length(term->block)) {
        term->block++;
        term->index = 0;
    }
    if (term->block == end)
        return false;
    unpack(term);
    return true;
}

void rg_term_skip(rg_term *term, size_t count)
{
    term->index += (slong)count;
    while (term->index >= rg_block_length(term->block))
        term->index -= rg_block_length(term->block++);
}

bool rg_has_small_coefficients(rg_expr e)
{
    for (const rg_block *block = e->blocks; block < e->blocks + e->count; block++) {
        const fmpq *content = block->poly->content;
        slong bits = rg_coefficient_bits(block->poly);
        if (COEFF_IS_MPZ(content->den) || bits + (slong)fmpz_bits(&content->num) > FLINT_BITS - 2)
            return false;
    }
    return true;
}

/* Stein's, for a > 0. FLINT's goes through GMP, whose call costs more than these few steps. */
static ulong word_gcd(ulong a, ulong b)
{
    if (!b)
        return a;
    int twos = __builtin_ctzl(a | b);
    a >>= __builtin_ctzl(a);
    b >>= __builtin_ctzl(b);
    while (a != b) {
        ulong difference = a > b ? a - b : b - a;
        a = FLINT_MIN(a, b);
        b = difference >> __builtin_ctzl(difference);
    }
    return a << twos;
}

/* The content is in lowest terms, so only the integer can share a factor with its denominator. */
void rg_term_coefficient(fmpq_t coefficient, const rg_term *term)
{
    const fmpq_mpoly_struct *poly = term->block->poly;
    fmpz z = poly->zpoly->coeffs[term->index];
    fmpz top = *fmpq_numref(poly->content);
    fmpz bottom = *fmpq_denref(poly->content);
    slong product;
    if (COEFF_IS_MPZ(z) || COEFF_IS_MPZ(top) || COEFF_IS_MPZ(bottom) ||
        __builtin_mul_overflow(z, top, &product)) {
        fmpq_mul_fmpz(coefficient, poly->content, poly->zpoly->coeffs + term->index);
        return;
    }
    slong common =
        bottom == 1 ? 1 : (slong)word_gcd((ulong)bottom, (ulong)FLINT_ABS(z) % (ulong)bottom);
    fmpz_set_si(fmpq_numref(coefficient), product / common);
    fmpz_set_si(fmpq_denref(coefficient), bottom / common);
}

int rg_term_sign(const rg_term *term)
{
    const fmpq_mpoly_struct *poly = term->block->poly;
    return fmpq_sgn(poly->content) * fmpz_sgn(poly->zpoly->coeffs + term->index);
}

void rg_sum_add_like(rg_sum *sum, const rg_term *term, const rg_factor *factors, size_t count)
{
    fmpq_t coefficient;
    fmpq_init(coefficient);
    rg_term_coefficient(coefficient, term);
    rg_sum_add_term(sum, coefficient, factors, count);
    fmpq_clear(coefficient);
}

rg_expr rg_term_value(rg_context *cx, const rg_term *term)
{
    rg_sum sum = {0};
    rg_sum_add_like(&sum, term, term->factors, term->count);
    return rg_free_sum(cx, &sum);
}

rg_expr rg_monomial(rg_context *cx, const rg_factor *factors, size_t count)
{
    if (count == 1 && factors->exponent == 1)
        return rg_from_atom(cx, factors->atom);
    const fmpq_t one = {{1, 1}};
    rg_sum sum = {0};
    rg_sum_add_term(&sum, one, factors, count);
    return rg_free_sum(cx, &sum);
}

/* Term by term, since equal expressions may be cut into blocks differently. */
bool rg_equal(rg_expr a, rg_expr b)
{
    if (a == b || a->terms != b->terms)
        return a == b;
    if (a->count == 1 && b->count == 1)
        return a->blocks->atoms.length == b->blocks->atoms.length &&
               (!a->blocks->atoms.length ||
                memcmp(a->blocks->atoms.items, b->blocks->atoms.items,
                       a->blocks->atoms.length * sizeof(rg_atom)) == 0) &&
               fmpq_mpoly_equal(a->blocks->poly, b->blocks->poly, a->blocks->ring);
    rg_term s;
    rg_term t;
    void *memory[] = {start(&s, a), start(&t, b)};
    fmpq_t c;
    fmpq_t d;
    fmpq_init(c);
    fmpq_init(d);
    bool equal = true;
    while (equal && rg_term_next(&s) && rg_term_next(&t)) {
        rg_term_coefficient(c, &s);
        rg_term_coefficient(d, &t);
        equal = fmpq_equal(c, d) && s.count == t.count &&
                memcmp(s.factors, t.factors, s.count * sizeof(rg_factor)) == 0;
    }
    fmpq_clear(c);
    fmpq_clear(d);
    rg_free(memory[0]);
    rg_free(memory[1]);
    return equal;
}

uint64_t rg_hash_factors(uint64_t hash, const rg_factor *factors, size_t count)
{
    for (size_t k = 0; k < count; k++)
        hash = rg_hash_word(hash, (uint64_t)factors[k].atom << 32 | factors[k].exponent);
    return hash;
}

uint64_t rg_hash(rg_expr e)
{
    const ulong prime = 4294967291U;
    rg_term term;
    void *memory = start(&term, e);
    fmpq_t c;
    fmpq_init(c);
    uint64_t hash = 0;
    while (rg_term_next(&term)) {
        rg_term_coefficient(c, &term);
        hash = rg_hash_word(hash, fmpz_fdiv_ui(fmpq_numref(c), prime));
        hash = rg_hash_word(hash, fmpz_fdiv_ui(fmpq_denref(c), prime));
        hash = rg_hash_factors(hash, term.factors, term.count);
    }
    fmpq_clear(c);
    rg_free(memory);
    return hash;
}
