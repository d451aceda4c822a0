/* An oracle for polynomials: one plain FLINT ring, with FLINT's own parser and printer. */
#ifndef RG_TESTS_SUPPORT_RING_H
#define RG_TESTS_SUPPORT_RING_H

#include "base/buffer.h"
#include "base/flint.h"
#include "base/memory.h"
#include "support/random.h"

typedef fmpq_mpoly_struct *poly;

/* It owns the polynomials made in it. */
typedef struct {
    fmpq_mpoly_ctx_t ctx;
    slong width;
    const char **names;
    rg_arena arena;
    RG_ARRAY(poly) polys;
} ring;

/* The generators are v1..vn and then q1..qm. */
ring *ring_new(slong n, slong m, ordering_t order);
void ring_free(ring *r);

poly poly_zero(ring *r);
poly poly_generator(ring *r, slong k);
poly poly_add(ring *r, poly a, poly b);
poly poly_sub(ring *r, poly a, poly b);
poly poly_mul(ring *r, poly a, poly b);
poly poly_derivative(ring *r, poly a, slong k);

/* Fails the test if FLINT cannot read it. */
poly poly_read(ring *r, const char *text);
const char *poly_text(ring *r, poly a);

/* Upper bounds. */
typedef struct {
    size_t terms, factors;
    ulong exponent, denominator;
} poly_shape;

/* In the generators from `first` on. */
poly poly_random(ring *r, rng *random, poly_shape shape, slong first);

#define expect_same_poly(r, a, b)                                                                  \
    do {                                                                                           \
        poly found_ = (a);                                                                         \
        poly wanted_ = (b);                                                                        \
        if (!fmpq_mpoly_equal(found_, wanted_, (r)->ctx))                                          \
            cr_expect_fail("%.300s\nis not\n%.300s", poly_text(r, found_), poly_text(r, wanted_)); \
    } while (0)

#endif
