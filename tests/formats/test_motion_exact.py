"""Equations of motion for SymPy and Mathematica, solved by SymPy and compared with `eom --at`."""

import re
import unittest

import numpy as np
import sympy as sp
from product import at
from systems import motions
from test_exact import read_mathematica


def module(motion, *options):
    names = {}
    exec(motion.output("-f", "sympy", *options), names)
    return names


def value_at(expression, point, defaults):
    expression = expression.subs(defaults).subs(defaults)
    given = {s: sp.Float(point[s.name], 30) for s in expression.free_symbols if s.name in point}
    return expression.xreplace(given).evalf(30)


def solution_of(names, motion):
    """The state and the unknowns by name, with the motion's point."""
    point, defaults = motion.point, names["defaults"]
    state = value_at(names["state_values"], point, defaults)
    point |= {symbol.name: x for symbol, x in zip(names["state"], state, strict=True)}
    matrix, forcing = (value_at(names[key], point, defaults) for key in ("mass_matrix", "forcing"))
    solution = matrix.LUsolve(forcing, iszerofunc=lambda x: abs(x) < 1e-20)
    return point | {symbol.name: x for symbol, x in zip(names["unknowns"], solution, strict=True)}


def accelerations_of(names, point):
    """The kinematic equations, differentiated along the solution."""
    moving = names["coordinates"] + names["state"]
    rates = {"t": 1} | {symbol.name: point[symbol.name + "'"] for symbol in moving}
    kinematics = {equation.lhs: equation.rhs for equation in names["kinematics"]}
    for velocity in (kinematics.get(v, v) for v in names["velocities"]):
        rate = sp.Add(*(velocity.diff(s) * rates.get(s.name, 0) for s in velocity.free_symbols))
        yield float(value_at(rate, point, names["defaults"]))


class SymPy(unittest.TestCase):
    def test_the_linear_form_solves_the_equations_and_agrees_with_eom_at(self):
        for label, motion in motions().items():
            with self.subTest(label):
                names = module(motion)
                point = solution_of(names, motion)
                found = list(accelerations_of(names, point))
                np.testing.assert_allclose(found, motion.exact[0], rtol=1e-13, atol=1e-13)
                for equation in names["equations"] + names["constraints"]:
                    residual = value_at(equation.lhs - equation.rhs, point, names["defaults"])
                    self.assertLess(abs(residual), 1e-20)

    def test_one_state_gives_its_numbers(self):
        motion = motions()["sleigh_hamilton"]
        names = module(motion, "--at", at(motion.point))
        np.testing.assert_allclose([*map(float, names["accelerations"].values())], motion.exact[0])
        np.testing.assert_allclose([*map(float, names["multipliers"])], motion.exact[1])


class Mathematica(unittest.TestCase):
    def test_the_linear_form_agrees_with_eom_at(self):
        for method in "lagrange", "maggi":
            motion = motions()[f"sleigh_{method}"]
            text = motion.output("-f", "mathematica", "--only", "mass_matrix,forcing")
            names = read_mathematica(re.sub(r"method = .*", "", text))
            point = {name.replace("'", "dot"): x for name, x in motion.point.items()}
            point |= {"m": 2, "J": 0.6, "a": 1 / 3}
            matrix, forcing = (sp.Matrix(names[key]) for key in ("massMatrix", "forcing"))
            solution = value_at(matrix, point, {}).LUsolve(value_at(forcing, point, {}))
            np.testing.assert_allclose([*map(float, solution[:3])], motion.exact[0], 1e-13)

    def test_equations_stay_equations_in_symbols_that_are_assumed_real(self):
        for label, motion in motions().items():
            text = motion.output("-f", "mathematica")
            equations = re.search(r"^equations = (.*?);", text, re.S | re.M).group(1)
            self.assertEqual(equations.count(" == "), len(motion.results["unknowns"]), label)
            real = re.search(r"^assumptions = \{\s*Element\[\{(.*)\}, Reals\]", text, re.M).group(1)
            defined = re.findall(r"^(\w+) = ", text, re.M)
            used = set(re.findall(r"\b[A-Za-z]\w*\b(?!\[)", equations))
            self.assertLessEqual(used, {*real.split(", "), *defined}, label)


if __name__ == "__main__":
    unittest.main()
