/* A grammar. A capital letter stands for one of its patterns, and keeps its meaning within the
 * pattern that holds it; with primes, as in L', it is drawn anew. Patterns are separated by |. */
#include "split/forces.h"

#include <ctype.h>

/* A rule that holds itself has a second entry: what it means at the greatest depth. */
enum { USUAL, DEEPEST };
typedef const char *rule[2];

#define RULE(letter) [(letter) - 'A']

static const rule rules['Z' - 'A' + 1] = {
    /* A velocity, a parameter or number, a linear form, a monomial, and a norm. */
    RULE('V') = {"v1|v2|v3|v1|v2|v3|(-v1)|(-v2)"},
    RULE('P') = {"a|b|c|a|b|c|(-a)|(-b)|1|2|(-1)|(-1/2)|(3/2)|(a*b)|(c/2)"},
    RULE('L') = {"V|V|V|V|(v1 - v2)|(2*v1 + v3)|(v2 + a*v1)|(P*v1 - 3*v2)|(cos(q1)*V)"},
    RULE('M') = {"1|1|1|V|V|(V*V')|(V^2)"},
    RULE('N') = {"sqrt(v1^2 + v2^2)|sqrt(V^2 + P^2*V'^2)|sqrt(v1^2 + 2*v2^2 + v3^2)|abs(L)|"
                 "(abs(V) + abs(V'))"},

    /* A polynomial. */
    RULE('Y') = {"M*M'|L^2*M|(L - P)^3|(L + q1)*(L' - P)*M|q1^2*V^5*V'|(M + M' + P)^2|P|"
                 "(P*M - P'*M')^3|L^4/7 - 0.35*V|(V + V' + V'' + 1)^4"},

    /* A coefficient free of velocities, with a value almost everywhere. */
    RULE('C') = {"(C + C')|(C - C')|(C*C')|(C/(1 + C'^2))|(C/(a + b))|sin(C)|cos(C + q1)|tan(q1/2)|"
                 "exp(-C)|abs(C - q1)|sgn(C - q1)|sqrt(C^2)|sqrt(C^2 + q1^2)|max(0, C)^(3/2)|"
                 "min(C, C')|max(C, C')|atan2(C, q1)|log(1 + C^2)|tanh(C)|abs(q1)^C|atan(C/q1)",
                 "q1|q1|P|P"},

    /* A homogeneous term, and its parts of degree 1 and 0. */
    RULE('H') = {"abs(L)*M|sgn(L)*M|min(V, P*V')*M|max(0, L)*abs(V)|N*L|L/N|M*L^2/N^2|V^2/V'|"
                 "abs(L)^(1/2)*sgn(L)|abs(V)^(1/3)*M|abs(L)^(P^2)*V|abs(V)^(c/4)|N^(3/2)*sgn(V)|"
                 "sin(atan2(L, V) - P)*N^2|max(abs(V), abs(V'))*V|Z*L/sqrt(N)|"
                 "D|D|D*D'|Z|Z*M|Z*D|abs(D)^(2/3)*Z"},
    RULE('D') = {"(D + D')|(D - P*D')|abs(D)|min(D, D')|max(D, D')|max(0, D)|sqrt(D^2 + D'^2)|"
                 "sqrt(D^2)|sqrt(abs(D*D'))|(Z*D)|(D*D'/N)|L|N",
                 "L"},
    RULE('Z') = {"sgn(D)|(D/N)|atan2(D, L)|atan(D/L)|tanh(D/abs(V))|sin(P*Z)|exp(-Z^2)|abs(Z - P)|"
                 "sgn(Z - c)|min(P, Z)|cos(atan2(L, V) + P)",
                 "sgn(L)|(L/N)"},

    /* A family in one variable X, or in U, which may be shifted. */
    RULE('X') = {"L|L|V|(P*L)|(P*V)|(L/P)|abs(P*L)|(P*sqrt(v1^2 + v2^2))"},
    RULE('U') = {"L|V|(P*V)|(V - P)|(L + P)|(P*(V - P'))"},
    RULE('F') = {"sgn(L)*(a + (b - a)*exp(-(L/P)^2))|sgn(L)*exp(-abs(L/P))|"
                 "sgn(V)*exp(-sqrt(abs(V/P)))|M*exp(U)|L*exp(-P*abs(L))|M*exp(-U^2)|sin(U)*M|"
                 "cos(X)*sgn(L)|sin(X)*cos(X')|cos(U)^2*V|exp(-X)*sin(P*X)|sinh(X)*V|cosh(U)|"
                 "tanh(U)|tanh(X)*M|tanh(X)^2|tanh(N/P)*V/N|M/(1 + exp(U))|"
                 "atan(X)*M|atan(U)|log(1 + X^2)*M|log(1 + abs(X))|V*log(abs(L))|asinh(X)|erf(U)|"
                 "erf(X)*M|L/(1 + U^2)|M/(1 + X^2)^2|L/(1 + abs(X))|M/(3 + X)|"
                 "V/((1 + X^2)*(4 + X)^2)|U/sqrt(U^2 + P^2)|V/sqrt(v1^2 + v2^2 + P^2)|"
                 "M*sqrt(1 + X^2)|M/sqrt(9 - X^2)|V/(P^2 + X^2)^(3/2)|V*(1 + X^2)^(c/2)"},

    /* A switch away from rest. */
    RULE(
        'S') = {"sgn(L - P)*M|abs(L - P)*M|(L - P)*abs(L - P)|max(0, L - P)*M|max(-b, min(b, c*L))|"
                "min(1, max(-1, X))*M|sgn(L)*max(0, abs(L) - P)|max(0, q1)^(3/2)*max(0, 1 + X)|"
                "sgn(V - P)*sgn(V' - P')|min(V + P, V' - P')|sgn(V - P)*exp(-((V - P)/c)^2)|"
                "sgn(V - P)*exp(-abs(V - P))|V*min(1, P^2/abs(V))|max(0, V - P)^(3/2)|"
                "abs(V - P)^(1/2)*sgn(V - P)|sgn(abs(V - P) - P')|max(0, N - P)*V|"
                "sgn(V - P)*cos(L)|sgn(V*V' - P)*M|abs(V^2 - P)|max(P, V^3)|sgn(N - P)*V/N|"
                "abs(abs(L) - P)|max(U, min(U', P))|sgn(sqrt(abs(V)) - P)|sqrt((L - P)^2)"},

    /* A term for which no closed form is promised. */
    RULE('I') = {"sin(X)/X|sgn(L)*exp(-abs(X)^(3/2))|exp(sin(X))*M|sin(P*atan(X))|M/sqrt(1 + X^4)|"
                 "sgn(V^2 + V' - P)|abs(V*V' + L - P)|sgn(sin(2*U))*M|max(0, cos(U) - P/3)|"
                 "tanh(X)*tanh(U)|atan2(U, U')|cos(X^2)|L/(1 + X^4 + V^2)|log(2 + cos(U))|"
                 "tan(X/4)|cos(U)/sqrt(abs(V))|log(abs(V))*exp(X)|atan(X)*exp(-U)|"
                 "sin(P*atan(X - P'*(X - atan(X))))|min(exp(U), 2 + V)|(2 + sin(V))^U|atan(1/U)"},

    /* A term of any class above. */
    RULE('T') = {"Y|H|H|F|F|S|S|I"},

    /* Any expression. */
    RULE('E') = {"(E + E')|(E - E')|(E - P)|(E*E')|(E*L)|(E/E')|(E/(1 + E'^2))|(E/(1 + abs(E)))|"
                 "(E^2)|abs(E)|abs(E)|sgn(E)|sgn(E)|min(E, E')|max(E, E')|max(0, E)|"
                 "min(P, max(-P, E))|(E + abs(E))|(E*sgn(E'))|(1 + sgn(E))|sqrt(E)|sqrt(E^2)|"
                 "sqrt(abs(E))|sqrt(E^2 + E'^2)|sqrt(1 + E)|abs(E)^(1/3)|abs(E)^P|max(0, E)^(3/2)|"
                 "(2^E)|sin(E)|cos(E)|tan(E/2)|exp(E)|exp(-abs(E))|tanh(E)|cosh(E)|atan(E)|"
                 "atan2(E, E')|asin(E/3)|acos(E/3)|asinh(E)|atanh(E/3)|erf(E)|log(abs(E))|"
                 "log(2 + E)|U",
                 "L|L|V|U|U|P"}};

static const char *pick(rng *r, const char *patterns)
{
    const char *chosen = patterns;
    size_t count = 1;
    for (const char *c = strchr(patterns, '|'); c; c = strchr(c + 1, '|'))
        chosen = random_below(r, ++count) ? chosen : c + 1;
    return chosen;
}

/* With fewer than three velocities, the names wrap around. */
static void expand(rg_buffer *out, uint64_t seed, const char *pattern, size_t n, int depth)
{
    for (const char *c = pattern; *c && *c != '|'; c++) {
        if (*c == 'v') {
            rg_put_format(out, "v%zu", 1 + (size_t)(*++c - '1') % n);
        } else if (isupper((unsigned char)*c)) {
            const char *const *letter = rules[*c - 'A'];
            size_t primes = strspn(c + 1, "'");
            rng r = {seed + 8 * (uint64_t)*c + primes};
            const char *chosen = pick(&r, letter[letter[DEEPEST] && !depth ? DEEPEST : USUAL]);
            expand(out, random_word(&r), chosen, n, depth - (letter[DEEPEST] && depth));
            c += primes;
        } else {
            rg_put_char(out, *c);
        }
    }
}

void draw_force(random_force *force, rng *r, const char *pattern, size_t terms)
{
    static const size_t velocities[] = {1, 2, 2, 2, 2, 3};
    static const char *const factors[] = {"", "", "-", "c*", "-3/2*", "cos(q1)*"};
    static const int depths[] = {1, 2, 2, 2, 3};
    size_t n = RANDOM_ITEM(r, velocities);
    *force = (random_force){0};
    for (size_t term = 0; term < terms; term++) {
        rg_buffer *out = &force->components[random_below(r, n)];
        rg_put_format(out, "%s%s(", out->length ? " + " : "", RANDOM_ITEM(r, factors));
        int depth = RANDOM_ITEM(r, depths);
        expand(out, random_word(r), pattern, n, depth);
        rg_put_char(out, ')');
    }
    for (size_t k = 0; k < n; k++)
        force->typed.F[k] =
            force->components[k].length ? rg_buffer_text(&force->components[k]) : "0";
}

void clear_force(random_force *force)
{
    for (size_t k = 0; k < MOST_VELOCITIES; k++)
        rg_buffer_clear(&force->components[k]);
}
