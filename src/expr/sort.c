/* Sorting the terms of a block. FLINT's sort takes one bit per pass, and is most of the time of
 * reading a long sum; exponents squeezed into one word need only a few passes. */
#include "expr/block.h"

enum { DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, SHORT = 256 };

/* Each entry is a key, above the place of its term. Returns the sorted one of the two arrays. */
static ulong *radix_sort(ulong *entries, ulong *spare, size_t length, size_t from_bit,
                         size_t to_bit)
{
    for (size_t shift = from_bit; shift < to_bit; shift += DIGIT_BITS) {
        uint32_t starts[DIGITS + 1] = {0};
        for (size_t i = 0; i < length; i++)
            starts[((entries[i] >> shift) & (DIGITS - 1)) + 1]++;
        for (size_t digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (size_t i = 0; i < length; i++)
            spare[starts[(entries[i] >> shift) & (DIGITS - 1)]++] = entries[i];
        ulong *sorted = spare;
        spare = entries;
        entries = sorted;
    }
    return entries;
}

/* Adds the exponents to the entries, from bit `used` up. Returns the bits now in use, which is
 * more than a word if they do not fit. */
static size_t add_keys(ulong *entries, const rg_block *block, size_t used)
{
    size_t length = (size_t)rg_block_length(block);
    size_t words = (size_t)rg_block_words(block);
    ulong mask = rg_block_mask(block);
    for (size_t k = block->atoms.length; k-- > 0 && used < FLINT_BITS;) {
        rg_field field = rg_block_field(block, k);
        const ulong *word = block->poly->zpoly->exps + field.word;
        ulong reach = 0;
        for (size_t i = 0; i < length; i++) {
            ulong exponent = (word[i * words] >> field.shift) & mask;
            entries[i] |= exponent << used;
            reach |= exponent;
        }
        used += FLINT_BIT_COUNT(reach);
    }
    return used;
}

/* The entries rise, and the terms must fall. */
static void permute(rg_block *block, const ulong *entries, ulong *spare, ulong place_mask)
{
    fmpz_mpoly_struct *z = block->poly->zpoly;
    size_t length = (size_t)z->length;
    size_t words = (size_t)rg_block_words(block);
    for (size_t w = 0; w < words; w++) {
        for (size_t i = 0; i < length; i++)
            spare[i] = z->exps[(entries[length - 1 - i] & place_mask) * words + w];
        for (size_t i = 0; i < length; i++)
            z->exps[i * words + w] = spare[i];
    }
    for (size_t i = 0; i < length; i++)
        spare[i] = (ulong)z->coeffs[entries[length - 1 - i] & place_mask];
    memcpy(z->coeffs, spare, length * sizeof(fmpz));
}

void rg_block_sort(rg_block *block)
{
    fmpz_mpoly_struct *z = block->poly->zpoly;
    size_t length = (size_t)z->length;
    if (mpoly_monomials_inorder_test(z->exps, z->length, z->bits, block->ring->zctx->minfo))
        return;
    if (length < SHORT || length > UINT32_MAX) {
        fmpz_mpoly_sort_terms(z, block->ring->zctx);
        return;
    }
    ulong *memory = rg_reallocate(NULL, 2 * length, sizeof *memory);
    for (size_t i = 0; i < length; i++)
        memory[i] = i;
    size_t place_bits = FLINT_BIT_COUNT(length);
    size_t bits = add_keys(memory, block, place_bits);
    if (bits < FLINT_BITS) {
        ulong *sorted = radix_sort(memory, memory + length, length, place_bits, bits);
        permute(block, sorted, sorted == memory ? memory + length : memory,
                (UWORD(1) << place_bits) - 1);
    } else {
        fmpz_mpoly_sort_terms(z, block->ring->zctx);
    }
    rg_free(memory);
}
