#include <criterion/criterion.h>

#include "support/known_split.h"

#include "raygyro_flint.h"

enum { N = 3 };

typedef struct {
    fmpq_mpoly_struct F[N], dR[N], G[N], R[1];
} arguments;

/* The outputs start as q1, to show whether they change. */
static void arguments_init(arguments *a, ring *r, const poly *F)
{
    for (slong k = 0; k < N; k++) {
        fmpq_mpoly_init(a->F + k, r->ctx);
        fmpq_mpoly_init(a->dR + k, r->ctx);
        fmpq_mpoly_init(a->G + k, r->ctx);
        fmpq_mpoly_set(a->F + k, F[k], r->ctx);
        fmpq_mpoly_gen(a->dR + k, N, r->ctx);
        fmpq_mpoly_gen(a->G + k, N, r->ctx);
    }
    fmpq_mpoly_init(a->R, r->ctx);
    fmpq_mpoly_gen(a->R, N, r->ctx);
}

static void arguments_clear(arguments *a, ring *r)
{
    for (slong k = 0; k < N; k++) {
        fmpq_mpoly_clear(a->F + k, r->ctx);
        fmpq_mpoly_clear(a->dR + k, r->ctx);
        fmpq_mpoly_clear(a->G + k, r->ctx);
    }
    fmpq_mpoly_clear(a->R, r->ctx);
}

static void expect_canonical(ring *r, poly result, poly wanted)
{
    cr_expect(fmpq_mpoly_is_canonical(result, r->ctx));
    expect_same_poly(r, result, wanted);
}

Test(api_flint, a_known_split_is_found_in_every_order_and_in_place)
{
    static const ordering_t orders[] = {ORD_LEX, ORD_DEGLEX, ORD_DEGREVLEX};
    static const slong velocities[N] = {2, 0, 1};
    rng random = {81};
    for (uint64_t round = 0; round < rounds(48); round++) {
        ring *r = ring_new(N, round % 16 ? 2 : 90, orders[round % 3]);
        known_split s = random_known_split(r, &random, N, (poly_shape){round % 48, 4, 3, 1000}, 0);
        arguments a;
        arguments_init(&a, r, (poly[]){s.F[2], s.F[0], s.F[1]});
        poly R = round % 4 == 1 ? a.F : a.R;
        poly dR = round % 4 == 2 ? a.F : a.dR;
        poly G = round % 4 == 3 ? a.F : a.G;
        cr_assert_eq(raygyro_split_fmpq_mpoly(R, dR, G, a.F, velocities, N, r->ctx), RAYGYRO_OK);
        expect_canonical(r, R, s.R);
        for (slong k = 0; k < N; k++) {
            expect_canonical(r, dR + k, s.dR[velocities[k]]);
            expect_canonical(r, G + k, s.G[velocities[k]]);
        }
        arguments_clear(&a, r);
        ring_free(r);
    }
}

static void expect_status(const char *last, const slong *velocities, slong n, raygyro_status wanted)
{
    ring *r = ring_new(N, 1, ORD_DEGREVLEX);
    arguments a;
    arguments_init(&a, r, (poly[]){poly_read(r, "v2"), poly_zero(r), poly_read(r, last)});
    cr_expect_eq(raygyro_split_fmpq_mpoly(a.R, a.dR, a.G, a.F, velocities, n, r->ctx), wanted, "%s",
                 last);
    bool untouched = fmpq_mpoly_is_gen(a.R, N, r->ctx) && fmpq_mpoly_is_gen(a.dR, N, r->ctx) &&
                     fmpq_mpoly_is_gen(a.G, N, r->ctx);
    cr_expect_eq(untouched, wanted != RAYGYRO_OK);
    arguments_clear(&a, r);
    ring_free(r);
}

Test(api_flint, bad_velocities_are_refused_and_change_nothing)
{
    expect_status("v1", (slong[]){0, 1, 2}, 0, RAYGYRO_INVALID);
    expect_status("v1", (slong[]){0, 1, 2}, -1, RAYGYRO_INVALID);
    expect_status("v1", (slong[]){0, 1, 1}, N, RAYGYRO_INVALID);
    expect_status("v1", (slong[]){0, -1, 2}, N, RAYGYRO_INVALID);
    expect_status("v1", (slong[]){0, 1, 4}, N, RAYGYRO_INVALID);
}

Test(api_flint, exponents_end_at_two_to_the_thirty)
{
    static const slong velocities[N] = {0, 1, 2};
    expect_status("q1^1073741824", velocities, N, RAYGYRO_OK);
    expect_status("q1^1073741825", velocities, N, RAYGYRO_LIMIT);
    expect_status("v3^1073741823", velocities, N, RAYGYRO_OK);
    expect_status("v3^1073741824", velocities, N, RAYGYRO_LIMIT);
    expect_status("v1^4294967297", velocities, N, RAYGYRO_LIMIT);
    expect_status("v1^100000000000000000000000", velocities, N, RAYGYRO_LIMIT);
}
