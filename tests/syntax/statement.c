#include <criterion/criterion.h>

#include "parsing.h"

Test(statement, a_keyword_takes_any_case_and_a_colon)
{
    expect_tree("Coordinates: x, y; VELOCITIES x'\nparameters m = 2,\n c\nfunctions a(x)",
                "(q x) (q y) (v (' x)) (p m 2) (p c) (f (call a x))");
    expect_tree("F = parameters", "(= F parameters)");
}

Test(statement, a_chain_of_comparisons_gives_each_link)
{
    expect_tree("assume 0 < e <= 1, d != 0", "(if 0 <e) (if e <=1) (if d !=0)");
    expect_syntax_error("assume a, b > 0", "1:9:", "one of < <= > >= !=");
    expect_syntax_error("assume a = 0", "1:10:", "found '='");
}

Test(statement, a_line_goes_on_round_an_operator_and_nowhere_else)
{
    expect_tree("a = b +\n c\n\n # why\n - d", "(= a (+ b c -d))");
    expect_tree("a = b\n(c)", "(= a b) c");
    expect_tree("a = b\n[c]", "(= a b) (list c)");
}

Test(statement, a_malformed_statement_says_what_to_write)
{
    expect_syntax_error("coordinates x y", "1:15:", "comma is missing");
    expect_syntax_error("coordinates 2", "1:13:", "expected a name");
    expect_syntax_error("velocity u", "1:1:", "did you mean 'velocities'");
    expect_syntax_error("velocities = [u, w]", "1:1:", "velocities u, v");
    expect_syntax_error("parameters\nF = v", "1:1:", "expected a list");
    expect_syntax_error("F = a, b", "1:6:", "[a, b]");
    expect_syntax_error("a = b = c", "1:7:", "end of the statement");
}
