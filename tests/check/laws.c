/* Claims built from forces whose R is known, each in several forms that are equal by an identity.
 */
#include <criterion/criterion.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "check/claims.h"
#include "support/random.h"

enum { FORMS = 3, MOST_TERMS = 3 };

typedef struct {
    const char *force, *forms[FORMS];
} law;

static const law laws[] = {
    {"v", {"v^2/2", "((v + 1)^2 - 2*v)/2", "abs(v)^2/2"}},
    {"sgn(v)", {"abs(v)", "sqrt(v^2)", "max(v, -v)"}},
    {"v*abs(v)", {"abs(v)^3/3", "v^3*sgn(v)/3", "(v^2)^(3/2)/3"}},
    {"sin(2*v)", {"-cos(2*v)/2", "sin(v)^2", "-cos(v)^2"}},
    {"tanh(v)", {"log(cosh(v))", "log(exp(v) + exp(-v))", "v + log(1 + exp(-2*v))"}},
    {"v/(1 + v^2)", {"log(1 + v^2)/2", "log(sqrt(1 + v^2))", "-log(cos(atan(v)))"}},
    {"max(0, v - 1)", {"max(0, v - 1)^2/2", "(v - 1)*max(v - 1, 0)/2", "(v - 1 + abs(1 - v))^2/8"}},
    {"v/sqrt(1 + v^2)", {"sqrt(1 + v^2)", "(1 + v^2)/sqrt(1 + v^2)", "cosh(asinh(v))"}},
};

static const char *const coefficients[][FORMS] = {
    {"c", "(c^2 + c)/(c + 1)", "c*(sin(q)^2 + cos(q)^2)"},
    {"sin(q + a)", "sin(q)*cos(a) + cos(q)*sin(a)", "cos(q + a - pi/2)"},
    {"(1 - cos(q))", "2*sin(q/2)^2", "sin(q)*tan(q/2)"},
    {"abs(a*q)", "abs(a)*abs(q)", "sqrt(a^2*q^2)"},
    {"1/(1 + a^2)", "(1 - a^2/(1 + a^2))", "cos(atan(a))^2"},
};

/* With `spoil`, one term of the claim gets a factor close to 1. */
static decision decide_random_claim(rng *r, bool spoil, rg_buffer *text)
{
    rg_buffer claim = {0};
    rg_put(text, "F = 0");
    size_t terms = 1 + random_below(r, MOST_TERMS);
    for (size_t k = 0; k < terms; k++) {
        const law *l = &RANDOM_ITEM(r, laws);
        const char *const *coefficient = RANDOM_ITEM(r, coefficients);
        long n = random_between(r, 1, 9);
        rg_put_format(text, " - %ld*(%s)*%s", n, coefficient[0], l->force);
        rg_put_format(&claim, " + %ld*(%s)*(%s)%s", n, coefficient[random_below(r, FORMS)],
                      RANDOM_ITEM(r, l->forms), spoil && !k ? "*1.000001" : "");
    }
    rg_put_format(text, "\nexpect D = exp(q)%s", rg_buffer_text(&claim));
    rg_buffer_clear(&claim);
    return decide(rg_buffer_text(text));
}

Test(claim_laws, a_claim_rewritten_by_true_identities_is_never_refuted)
{
    rng r = {41};
    uint64_t proved = 0;
    for (uint64_t round = 0; round < rounds(80); round++) {
        rg_buffer text = {0};
        decision found = decide_random_claim(&r, false, &text);
        cr_expect(found.status == RAYGYRO_OK || found.status == RAYGYRO_UNDECIDED, "%s\n%s",
                  text.bytes, found.notes);
        proved += found.status == RAYGYRO_OK;
        rg_buffer_clear(&text);
    }
    cr_expect_geq(proved, rounds(80) * 9 / 10, "only %lu proved", (unsigned long)proved);
}

Test(claim_laws, a_claim_with_a_changed_coefficient_is_refuted)
{
    rng r = {42};
    for (uint64_t round = 0; round < rounds(80); round++) {
        rg_buffer text = {0};
        decision found = decide_random_claim(&r, true, &text);
        cr_expect_eq(found.status, RAYGYRO_REFUTED, "%s\n%s", text.bytes, found.notes);
        rg_buffer_clear(&text);
    }
}
