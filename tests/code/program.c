/* Value numbering, literals, and which steps need a guard. */
#include <criterion/criterion.h>
#include <stdlib.h>

#include "code/formula.h"
#include "code/lower.h"

static rg_step *velocity(rg_program *p, rg_atom symbol)
{
    return rg_step_like(
        p, (rg_step){.op = RG_SYMBOL, .symbol = symbol, .traits = RG_MOVING | RG_ZERO_AT_REST});
}

Test(code, equal_computations_are_one_step)
{
    rg_program *p = &(rg_program){0};
    rg_step *first = CALL(RG_SIN, SUBTRACT(velocity(p, 0), velocity(p, 1)));
    cr_expect_eq(first, CALL(RG_SIN, ADD(velocity(p, 0), NEGATE(velocity(p, 1)))));
    cr_expect_neq(first, CALL(RG_SIN, SUBTRACT(velocity(p, 1), velocity(p, 0))));
    rg_program_clear(p);
}

Test(code, only_what_may_cancel_near_rest_is_delicate)
{
    rg_program *p = &(rg_program){0};
    rg_step *u = velocity(p, 0);
    rg_step *v = velocity(p, 1);
    cr_expect_not(DIVIDE(MULTIPLY(u, ABS(SUBTRACT(u, v))), NUMBER(3))->traits & RG_DELICATE);
    cr_expect(ABS(SUBTRACT(u, NUMBER(1)))->traits & RG_DELICATE);
    cr_expect(DIVIDE(u, v)->traits & RG_DELICATE);
    rg_program_clear(p);
}

Test(code, a_literal_reads_back_as_its_rational)
{
    rg_program *p = &(rg_program){0};
    fmpq_t value;
    fmpq_init(value);
    for (slong exponent = -300; exponent <= 300; exponent++) {
        fmpq_set_si(value, 10, 1);
        fmpq_pow_si(value, value, exponent);
        fmpq_mul_si(value, value, 1001 + exponent);
        fmpq_div_2exp(value, value, (ulong)(exponent & 7));
        double read = strtod(rg_lower_decimal(p, value)->text, NULL);
        cr_expect_float_eq(read / fmpq_get_d(value), 1, 5e-16, "at 10^%ld", (long)exponent);
    }
    fmpq_clear(value);
    rg_program_clear(p);
}
