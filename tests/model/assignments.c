#include <criterion/criterion.h>

#include "reading.h"

Test(set, substitutes_exactly)
{
    expect_force_with("a*v + b", "a=1/3, b=0.1", NULL, "1/3*v + 1/10");
    expect_force_with("parameters k, m; F = k*v", "k=2*m", NULL, "2*v*m");
    expect_force_with("a*v", "a=b, b=2", NULL, "2*v");
    expect_force_with("k = 3; F = k*v*q*t", "k=5, q=2, t=7", NULL, "70*v");
    expect_force_with("k1*v", "k[1]=2", NULL, "2*v");
}

Test(set, reaches_defaults_and_assumptions)
{
    reading *r = read_model("parameters m = 1, k = 2*m; F = k*v", "m=4", NULL);
    slong value = 0;
    cr_assert_eq(r->model->parameters.length, 1);
    cr_expect(rg_is_si(r->model->parameters.items[0].value, &value) && value == 8);
    free_reading(r);
    expect_refusal_with("assume m > 0; F = m*v", "m=-1", NULL, "1:8:", "assumption is false");
}

Test(set, refuses_what_it_cannot_mean)
{
    expect_refusal_with("damping*v", "dampnig=1", NULL, "1:1:", "did you mean 'damping'");
    expect_refusal_with("parameters c; F = c*v", "c=1, k=1", NULL, "1:6:", "unknown name 'k'");
    expect_refusal_with("parameters c; F = c*v", "c=k", NULL, "1:3:", "unknown name 'k'");
    expect_refusal_with("c*v", "c=1, c=2", NULL, "1:6:", "twice");
    expect_refusal_with("c*v", "c=2*c", NULL, "1:5:", "in terms of itself");
    expect_refusal_with("coordinates x; F = x'", "xdot=1", NULL, "1:1:", "a velocity, and cannot");
    expect_refusal_with("C = [1, 2]; F = v", "C=1", NULL, "1:1:", "cannot be set");
    expect_refusal_with("c*v", "c=[1, 2]", NULL, "1:3:", "must be a scalar");
    expect_refusal_with("c*v", "c", NULL, "1:2:", "'=' and a value");
    expect_refusal_with("c*v", "c=0,5", NULL, "1:5:", "expected a name");
    expect_refusal_with("c*v", "c+1=2", NULL, "1:1:", "expected a name");
}

/* `expected` is the bindings as text or, if `place` is given, words of the error. */
static void expect_bindings(const char *model, const char *text, const char *place,
                            const char *expected)
{
    reading *r = read_model(model, NULL, NULL);
    rg_bindings bindings = {0};
    rg_model_bind(r->model, r->cx, &bindings, "--at", text, false);
    rg_buffer out = {0};
    for (size_t k = 0; !place && k < bindings.length; k++) {
        rg_put_format(&out, "%s%s=", k ? " " : "", rg_symbol_name(r->cx, bindings.items[k].symbol));
        put_polynomial(&out, r->cx, bindings.items[k].value);
    }
    if (place)
        expect_diagnostic(r, place, expected);
    else
        cr_expect_str_eq(rg_buffer_text(&out), expected);
    rg_buffer_clear(&out);
    rg_free(bindings.items);
    free_reading(r);
}

Test(bind, takes_every_spelling_of_a_symbol)
{
    expect_bindings("coordinates x, y; F = [k1*x', 0]", "x'=2, y_dot=-1/3, k[1]=0.3, t=1, x=0",
                    NULL, "x'=2 y'=-1/3 k1=3/10 t=1 x=0");
    expect_bindings("-v1", "v=1, q_1=2", NULL, "v1=1 q1=2");
}

Test(bind, takes_only_constants_for_known_symbols_once)
{
    const char *model = "coordinates x; k = 2*mass; F = k*x'";
    expect_bindings(model, "x'=1, xdot=2", "1:7:", "twice");
    expect_bindings(model, "mas=1", "1:1:", "did you mean 'mass'");
    expect_bindings(model, "k=1", "1:1:", "is a definition");
    expect_bindings(model, "x=mass", "1:3:", "not a constant");
    expect_bindings(model, "x=z", "1:3:", "unknown name 'z'");
}
