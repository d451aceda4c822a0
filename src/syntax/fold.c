/* The code of a term is a run of numbers, seven bits to a byte:
 *     { 2*(factor + 1) | 2*(factor + 1) + 1, exponent }  0  numerator  denominator  scale-and-sign
 */
#include "syntax/fold.h"

#include <stdlib.h>

enum {
    NUMBER_BYTES = 10,
    LARGEST_SCALE = 400, /* enough for any double */
    SHORT_PRODUCT = 16   /* a longer one in parentheses stays one factor */
};

typedef struct {
    rg_fold *fold;
    rg_fold_coefficient coefficient;
    bool holds_children;
} packer;

void rg_fold_free(rg_fold *fold)
{
    rg_free(fold->factors.items);
    rg_table_clear(&fold->index);
    rg_free(fold->code.items);
    rg_free(fold);
}

static inline void put_number(rg_fold *fold, uint64_t number)
{
    RG_RESERVE(fold->code, NUMBER_BYTES);
    uint8_t *at = fold->code.items + fold->code.length;
    for (; number >= 0x80; number >>= 7)
        *at++ = (uint8_t)(number | 0x80);
    *at++ = (uint8_t)number;
    fold->code.length = (size_t)(at - fold->code.items);
}

static inline uint64_t take_number(const uint8_t **at)
{
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *(*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}

static const char *text_of(const rg_node *node)
{
    return node->span.source->text + node->span.offset;
}

static bool same_factor(const rg_node *a, const rg_node *b)
{
    if (a->kind != b->kind)
        return false;
    if (a->kind == RG_NODE_NAME)
        return a->name == b->name;
    return a->span.length == b->span.length && memcmp(text_of(a), text_of(b), a->span.length) == 0;
}

static uint32_t intern_factor(packer *pack, const rg_node *node, rg_token_kind joint)
{
    rg_fold *fold = pack->fold;
    uint64_t key =
        node->kind == RG_NODE_NAME ? node->name : rg_hash_bytes(text_of(node), node->span.length);
    uint64_t hash = rg_hash_word(0, 2 * key + (joint == RG_TOKEN_DIVIDE));
    for (rg_probe p = rg_table_probe(&fold->index, hash); rg_probe_next(&p);) {
        const rg_node *known = &fold->factors.items[p.item];
        if (known->joint == joint && same_factor(known, node))
            return p.item;
    }

    uint32_t factor = (uint32_t)fold->factors.length;
    RG_PUSH(fold->factors, *node);
    fold->factors.items[factor].joint = joint;
    if (node->joint != joint)
        fold->factors.items[factor].joint_offset = node->span.offset;
    rg_table_insert(&fold->index, hash, factor);
    pack->holds_children |= node->count > 0;
    return factor;
}

/* False if the coefficient has no room for the number, or would be divided by zero. */
static bool absorb_number(rg_fold_coefficient *coefficient, rg_decimal number, bool divides)
{
    uint64_t *part = divides ? &coefficient->denominator : &coefficient->numerator;
    int32_t scale = coefficient->scale + (divides ? -number.scale : number.scale);
    uint64_t product;
    if (number.is_long || (divides && !number.digits) || abs(scale) > LARGEST_SCALE ||
        __builtin_mul_overflow(*part, number.digits, &product))
        return false;
    *part = product;
    coefficient->scale = scale;
    return true;
}

static bool has_small_exponent(const rg_node *node)
{
    if (node->kind != RG_NODE_POWER || !rg_node_is_natural(&node->children[1]))
        return false;
    uint64_t exponent = node->children[1].number.digits;
    return exponent > 0 && exponent <= UINT32_MAX;
}

/* Parentheses are opened one level deep, which is enough for (3/4)*x and (-2*x*y). */
static void pack_factors(packer *pack, const rg_node *factors, size_t count, bool open_products)
{
    for (size_t k = 0; k < count; k++) {
        const rg_node *node = &factors[k];
        bool divides = node->joint == RG_TOKEN_DIVIDE;
        for (; node->kind == RG_NODE_NEGATE; node = node->children)
            pack->coefficient.negative = !pack->coefficient.negative;

        if (node->kind == RG_NODE_NUMBER &&
            absorb_number(&pack->coefficient, node->number, divides))
            continue;
        if (node->kind == RG_NODE_PRODUCT && open_products && !divides &&
            node->count <= SHORT_PRODUCT) {
            pack_factors(pack, node->children, node->count, false);
            continue;
        }
        bool raised = has_small_exponent(node);
        uint64_t factor = intern_factor(pack, raised ? node->children : node,
                                        divides ? RG_TOKEN_DIVIDE : RG_TOKEN_TIMES);
        put_number(pack->fold, 2 * (factor + 1) + raised);
        if (raised)
            put_number(pack->fold, node->children[1].number.digits);
    }
}

bool rg_fold_add(rg_fold *fold, bool subtract, const rg_node *factors, size_t count)
{
    packer pack = {fold, {subtract, 1, 1, 0}, false};
    pack_factors(&pack, factors, count, true);
    put_number(fold, 0);
    put_number(fold, pack.coefficient.numerator);
    put_number(fold, pack.coefficient.denominator);
    put_number(fold,
               2 * (uint64_t)(pack.coefficient.scale + LARGEST_SCALE) + pack.coefficient.negative);
    return pack.holds_children;
}

bool rg_fold_next(const rg_fold *fold, rg_fold_term *term)
{
    if (term->position == fold->code.length) {
        rg_free(term->powers.items);
        return false;
    }
    const uint8_t *at = fold->code.items + term->position;
    term->powers.length = 0;
    for (uint64_t head = take_number(&at); head; head = take_number(&at)) {
        uint32_t exponent = head % 2 ? (uint32_t)take_number(&at) : 1;
        RG_PUSH(term->powers, (rg_fold_power){(uint32_t)(head / 2 - 1), exponent});
    }
    term->coefficient.numerator = take_number(&at);
    term->coefficient.denominator = take_number(&at);
    uint64_t tail = take_number(&at);
    term->coefficient.negative = tail % 2;
    term->coefficient.scale = (int32_t)(tail / 2) - LARGEST_SCALE;
    term->position = (size_t)(at - fold->code.items);
    return true;
}
