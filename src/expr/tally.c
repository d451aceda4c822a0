#include "expr/tally.h"

#include "expr/block.h"
#include "expr/kernel.h"

enum { WORDS = 4, HIGHEST_DEGREE = (1 << (MPOLY_MIN_BITS - 1)) - 1 };

/* A monomial of the ring. No exponent can overflow its field while the degree does not. */
typedef struct {
    ulong words[WORDS];
    uint64_t degree;
} packed;

struct rg_tally {
    rg_context *cx;
    rg_block block;
    size_t words;
    ulong denominator; /* of all the coefficients so far */
    bool fits;
    packed term, monomials[];
};

static bool is_monic(rg_expr e)
{
    return e->terms == 1 && fmpq_is_one(e->blocks->poly->content);
}

static packed pack(rg_context *cx, const rg_block *block, rg_expr monomial)
{
    packed result = {0};
    rg_term term;
    RG_EACH_TERM (cx, term, monomial) {
        for (const rg_factor *f = term.factors; f < term.factors + term.count; f++) {
            rg_field field = rg_block_field(block, (size_t)rg_atoms_find(block->atoms, f->atom));
            result.words[field.word] += (ulong)f->exponent << field.shift;
            result.degree += f->exponent;
        }
    }
    result.degree = FLINT_MIN(result.degree, HIGHEST_DEGREE + 1);
    return result;
}

rg_tally *rg_tally_start(rg_context *cx, const rg_expr *monomials, size_t count)
{
    for (size_t k = 0; k < count; k++)
        if (!is_monic(monomials[k]))
            return NULL;
    rg_atom_set set = {.cx = cx};
    for (size_t k = 0; k < count; k++)
        rg_atom_set_add_all(&set, monomials[k]);
    rg_atoms atoms = rg_atom_set_finish(&set);
    if (atoms.length > (size_t)WORDS * (FLINT_BITS / MPOLY_MIN_BITS))
        return NULL;

    rg_tally *tally = rg_allocate(1, sizeof *tally + count * sizeof(packed));
    *tally = (rg_tally){.cx = cx, .denominator = 1, .fits = true};
    rg_block_init(cx, &tally->block, atoms);
    rg_block_resize(&tally->block, 1, HIGHEST_DEGREE);
    tally->block.poly->zpoly->length = 0;
    tally->words = (size_t)rg_block_words(&tally->block);
    for (size_t k = 0; k < count; k++)
        tally->monomials[k] = pack(cx, &tally->block, monomials[k]);
    return tally;
}

void rg_tally_multiply(rg_tally *tally, size_t monomial, uint32_t exponent)
{
    const packed *base = &tally->monomials[monomial];
    for (size_t w = 0; w < tally->words; w++)
        tally->term.words[w] += exponent * base->words[w];
    tally->term.degree += exponent * base->degree;
}

static bool multiply_within_word(ulong *product, uint64_t a, uint64_t b)
{
    return !__builtin_mul_overflow(a, b, product) && *product <= COEFF_MAX;
}

/* The common denominator at least doubles, so this is rare. */
static bool widen_denominator(rg_tally *tally, ulong denominator)
{
    ulong factor = denominator / n_gcd(tally->denominator, denominator);
    fmpz_mpoly_struct *z = tally->block.poly->zpoly;
    _fmpz_vec_scalar_mul_ui(z->coeffs, z->coeffs, z->length, factor);
    return multiply_within_word(&tally->denominator, tally->denominator, factor);
}

bool rg_tally_add(rg_tally *tally, bool negative, uint64_t numerator, uint64_t denominator,
                  int32_t scale)
{
    uint64_t *scaled = scale > 0 ? &numerator : &denominator;
    for (int32_t k = 0; k < FLINT_ABS(scale) && tally->fits; k++)
        tally->fits = !__builtin_mul_overflow(*scaled, 10, scaled);
    ulong magnitude = 0;
    tally->fits =
        tally->fits && tally->term.degree <= HIGHEST_DEGREE && denominator <= COEFF_MAX &&
        (tally->denominator % denominator == 0 || widen_denominator(tally, (ulong)denominator)) &&
        multiply_within_word(&magnitude, numerator, tally->denominator / denominator);
    if (!tally->fits)
        return false;
    fmpz_mpoly_struct *z = tally->block.poly->zpoly;
    if (z->length == z->alloc)
        fmpz_mpoly_fit_length(z, z->length + 1, tally->block.ring->zctx);
    for (size_t w = 0; w < tally->words; w++)
        z->exps[(size_t)z->length * tally->words + w] = tally->term.words[w];
    z->coeffs[z->length++] = negative ? -(slong)magnitude : (slong)magnitude;
    tally->term = (packed){0};
    return true;
}

rg_expr rg_tally_finish(rg_tally *tally)
{
    rg_block *block = &tally->block;
    rg_expr total = NULL;
    if (tally->fits) {
        fmpq_set_ui(block->poly->content, 1, tally->denominator);
        rg_block_normalise(block);
        total = rg_reduce(tally->cx, rg_from_blocks(tally->cx, block, 1));
    } else {
        rg_block_clear(block);
    }
    rg_free(tally);
    return total;
}
