#include "print/digits.h"

#include "expr/ball.h"
#include "expr/zero.h"

enum { GUARD_BITS = 24, CLOSED_DOUBLINGS = 10, QUADRATURE_DOUBLINGS = 3 };

/* Whether e is a decimal of at most this many significant digits. */
static bool is_short_decimal(rg_expr e, slong digits)
{
    fmpq_t value;
    fmpz_t power;
    fmpq_init(value);
    fmpz_init(power);
    bool is_short = rg_is_rational(e, value);
    if (is_short) {
        fmpz_ui_pow_ui(power, 10, fmpz_bits(fmpq_denref(value)));
        fmpq_mul_fmpz(value, value, power);
        fmpz_remove(fmpq_numref(value), fmpq_numref(value), (fmpz_t){10});
        fmpz_ui_pow_ui(power, 10, (ulong)digits);
        is_short = fmpz_is_one(fmpq_denref(value)) && fmpz_cmpabs(fmpq_numref(value), power) < 0;
    }
    fmpq_clear(value);
    fmpz_clear(power);
    return is_short;
}

static void put_without_trailing_zeros(rg_buffer *out, const char *text)
{
    size_t mantissa = strcspn(text, "e");
    size_t kept = mantissa;
    while (memchr(text, '.', kept) && (text[kept - 1] == '0' || text[kept - 1] == '.'))
        kept--;
    rg_put_bytes(out, text, kept);
    rg_put(out, text + mantissa);
}

/* The digits of the ball's lower end; *agree tells whether the upper end has the same. */
static char *round_ends(const arb_t value, slong digits, slong precision, bool *agree)
{
    arb_t end;
    arb_init(end);
    arb_get_lbound_arf(arb_midref(end), value, precision);
    char *low = arb_get_str(end, digits, ARB_STR_NO_RADIUS);
    arb_get_ubound_arf(arb_midref(end), value, precision);
    char *high = arb_get_str(end, digits, ARB_STR_NO_RADIUS);
    *agree = strcmp(low, high) == 0;
    flint_free(high);
    arb_clear(end);
    return low;
}

static slong bits_for(slong digits)
{
    return digits * 10 / 3 + 4;
}

/* NULL unless the digits are certain. Halfway between two decimals, either is a right rounding. */
static char *certain_digits(const arb_t value, slong digits, slong precision)
{
    if (arb_contains_zero(value) || arb_rel_accuracy_bits(value) < bits_for(digits))
        return NULL;
    bool agree;
    char *text = round_ends(value, digits, precision, &agree);
    if (agree || arb_rel_accuracy_bits(value) >= 2 * bits_for(digits) + GUARD_BITS)
        return text;
    flint_free(text);
    return NULL;
}

bool rg_write_ball(rg_buffer *out, const arb_t value, slong digits, slong precision)
{
    char *text =
        arb_is_zero(value) ? rg_copy_text("0", 1) : certain_digits(value, digits, precision);
    bool certain = text != NULL;
    rg_put(out, certain ? text : "");
    rg_free(text);
    return certain;
}

static void refuse(rg_context *cx, const arb_t value, bool finite, const char *name)
{
    rg_log *log = rg_log_of(cx);
    char *ball = arb_get_str(value, 5, 0);
    if (!finite)
        rg_log_report(log, RAYGYRO_UNDECIDED, (rg_span){0},
                      "no digit of %s could be certified: no bound on it was found\n"
                      "the force may be singular, or not real, between rest and this velocity",
                      name);
    else if (arb_contains_zero(value))
        rg_log_report(log, RAYGYRO_UNDECIDED, (rg_span){0},
                      "no digit of %s could be certified: it lies in %s, but is not proved to be 0",
                      name, ball);
    else
        rg_log_report(
            log, RAYGYRO_UNDECIDED, (rg_span){0},
            "too few digits of %s could be certified: it lies in %s\nask for fewer with --digits",
            name, ball);
    flint_free(ball);
}

void rg_write_digits(rg_buffer *out, rg_context *cx, rg_expr constant, slong digits,
                     const char *name)
{
    bool costly = rg_kinds_of(cx, constant) & (RG_BIT(RG_INTEGRAL) | RG_BIT(RG_CROSSINGS));
    int doublings = costly ? QUADRATURE_DOUBLINGS : CLOSED_DOUBLINGS;
    arb_t value;
    arb_init(value);
    char *text = NULL;
    bool zero = rg_is_zero(constant);
    bool finite = true;
    for (int round = 0; round <= doublings && !text && !zero && (finite || !costly); round++) {
        slong precision = (bits_for(digits) + GUARD_BITS) << round;
        finite = rg_ball(cx, value, constant, NULL, precision);
        zero = finite && (arb_is_zero(value) ||
                          (round == 0 && arb_contains_zero(value) && rg_proves_zero(cx, constant)));
        text = finite && !zero ? certain_digits(value, digits, precision) : NULL;
    }
    if (zero)
        rg_put(out, "0");
    else if (!text)
        refuse(cx, value, finite, name);
    else if (is_short_decimal(constant, digits))
        put_without_trailing_zeros(out, text);
    else
        rg_put(out, text);
    rg_free(text);
    arb_clear(value);
}
