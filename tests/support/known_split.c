#include "support/known_split.h"

known_split random_known_split(ring *r, rng *random, slong n, poly_shape shape, slong first_in_S)
{
    known_split s = {.R = poly_zero(r)};
    for (slong i = 0; i < n; i++) {
        /* The factor v_i makes R vanish at rest. */
        s.R = poly_add(r, s.R, poly_mul(r, poly_generator(r, i), poly_random(r, random, shape, 0)));
        s.S[i][i] = poly_zero(r);
        for (slong j = 0; j < i; j++) {
            s.S[i][j] = poly_random(r, random, shape, first_in_S);
            s.S[j][i] = poly_sub(r, poly_zero(r), s.S[i][j]);
        }
    }
    for (slong i = 0; i < n; i++) {
        s.dR[i] = poly_derivative(r, s.R, i);
        s.G[i] = poly_zero(r);
        for (slong j = 0; j < n; j++)
            s.G[i] = poly_add(r, s.G[i], poly_mul(r, s.S[i][j], poly_generator(r, j)));
        s.F[i] = poly_add(r, s.dR[i], s.G[i]);
    }
    return s;
}
