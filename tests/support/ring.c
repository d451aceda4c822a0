#include "support/ring.h"

#include <criterion/criterion.h>

ring *ring_new(slong n, slong m, ordering_t order)
{
    ring *r = rg_allocate(1, sizeof *r);
    r->width = n + m;
    fmpq_mpoly_ctx_init(r->ctx, r->width, order);
    r->names = rg_arena_allocate(&r->arena, (size_t)r->width, sizeof(char *));
    for (slong k = 0; k < r->width; k++) {
        char name[32];
        int length =
            snprintf(name, sizeof name, "%c%ld", k < n ? 'v' : 'q', (long)(k < n ? k : k - n) + 1);
        r->names[k] = rg_arena_text(&r->arena, name, (size_t)length);
    }
    return r;
}

void ring_free(ring *r)
{
    for (size_t k = 0; k < r->polys.length; k++)
        fmpq_mpoly_clear(r->polys.items[k], r->ctx);
    rg_free(r->polys.items);
    rg_arena_clear(&r->arena);
    fmpq_mpoly_ctx_clear(r->ctx);
    rg_free(r);
}

poly poly_zero(ring *r)
{
    poly p = rg_arena_allocate(&r->arena, 1, sizeof *p);
    fmpq_mpoly_init(p, r->ctx);
    RG_PUSH(r->polys, p);
    return p;
}

poly poly_generator(ring *r, slong k)
{
    poly p = poly_zero(r);
    fmpq_mpoly_gen(p, k, r->ctx);
    return p;
}

poly poly_add(ring *r, poly a, poly b)
{
    poly p = poly_zero(r);
    fmpq_mpoly_add(p, a, b, r->ctx);
    return p;
}

poly poly_sub(ring *r, poly a, poly b)
{
    poly p = poly_zero(r);
    fmpq_mpoly_sub(p, a, b, r->ctx);
    return p;
}

poly poly_mul(ring *r, poly a, poly b)
{
    poly p = poly_zero(r);
    fmpq_mpoly_mul(p, a, b, r->ctx);
    return p;
}

poly poly_derivative(ring *r, poly a, slong k)
{
    poly p = poly_zero(r);
    fmpq_mpoly_derivative(p, a, k, r->ctx);
    return p;
}

poly poly_read(ring *r, const char *text)
{
    cr_assert_not_null(text);
    poly p = poly_zero(r);
    cr_assert_eq(fmpq_mpoly_set_str_pretty(p, text, r->names, r->ctx), 0, "%.300s", text);
    return p;
}

const char *poly_text(ring *r, poly a)
{
    char *text = fmpq_mpoly_get_str_pretty(a, r->names, r->ctx);
    const char *copy = rg_arena_text(&r->arena, text, strlen(text));
    flint_free(text);
    return copy;
}

poly poly_random(ring *r, rng *random, poly_shape shape, slong first)
{
    poly p = poly_zero(r);
    ulong *exponents = rg_arena_allocate(&r->arena, (size_t)r->width, sizeof *exponents);
    fmpq_t coefficient;
    fmpq_init(coefficient);
    for (size_t i = 0; i < shape.terms; i++) {
        memset(exponents, 0, (size_t)r->width * sizeof *exponents);
        for (size_t left = random_below(random, shape.factors + 1); left; left--) {
            long k = random_between(random, first, r->width - 1);
            exponents[k] = 1 + random_below(random, shape.exponent);
        }
        slong numerator = random_between(random, -9, 9);
        fmpq_set_si(coefficient, numerator, 1 + random_below(random, shape.denominator));
        fmpq_mpoly_push_term_fmpq_ui(p, coefficient, exponents, r->ctx);
    }
    fmpq_clear(coefficient);
    fmpq_mpoly_sort_terms(p, r->ctx);
    fmpq_mpoly_combine_like_terms(p, r->ctx);
    return p;
}
