"""The generated C, NumPy and MATLAB give the values that `raygyro eval` certifies."""

import functools
import random
import sys
import unittest

import numpy as np
from numeric import RESULTS, Case, computed
from product import MODELS, point_of, report


def around(velocity):
    """The point, rest, near rest, far out, and each velocity zero in turn."""
    points = [[scale * x for x in velocity] for scale in (1, 0, 1e-3, 1e-8, 1e-30, -1e3)]
    zeroed = [[*velocity[:k], 0, *velocity[k + 1 :]] for k in range(len(velocity))]
    return points + (zeroed[:3] if len(velocity) > 1 else [])


def real_case(model):
    point = point_of(model)
    names = report("split", model)["velocities"]
    return Case(model.read_text(), around([float(point.pop(name, 0.5)) for name in names]), point)


def random_case(rng):
    shapes = ["sin(%s)", "cos(%s)", "tanh(%s)", "exp(-(%s)^2)", "atan(%s)", "abs(%s)", "(%s)^2"]
    shapes += ["sqrt(1 + (%s)^2)", "1/(1 + (%s)^2)", "max(0, %s - 1)", "sgn(%s - 1)", "erf(%s)"]

    def term():
        inner = rng.choice(["v1", "v2", "v1 - v2", "3*v1 + v2", "q1*v2"])
        factor = rng.choice(["1", "v1", "v2", "q2"])
        return f"{rng.randint(1, 9)}/{rng.randint(1, 9)}*{factor}*{rng.choice(shapes) % inner}"

    text = f"F = [{term()} - {term()}, {term()}]"
    return Case(text, around([rng.uniform(0.5, 3), rng.uniform(-3, 3)]))


def error_beside_force(exact, values, key, velocity):
    size = np.abs(exact["F"]).max() * (np.abs(velocity).max() if key == "R" else 1)
    size = max(size, np.abs(exact[key]).max(), sys.float_info.min)
    return np.abs(values[key] - exact[key]).max() / size


def error_of_each_entry(exact, values, key, _velocity):
    size = np.maximum(np.abs(exact[key]), sys.float_info.min)
    return (np.abs(values[key] - exact[key]) / size).max()


class Values(unittest.TestCase):
    def agree(self, cases, tolerance, measure=error_beside_force, share_with_values=1.0):
        exact_at = functools.cache(lambda k, velocity: cases[k].exact(velocity))
        errors, tried = [], 0
        for language, case, velocity, values in computed(cases):
            exact = exact_at(cases.index(case), tuple(velocity))
            tried += len(RESULTS)
            for key in RESULTS if exact else []:
                errors.append(measure(exact, values, key, velocity))
                with self.subTest(f"{language} {key} at {velocity}: {case.text[-90:]!r}"):
                    self.assertLessEqual(errors[-1], tolerance, (values[key], exact[key]))
        self.assertGreaterEqual(len(errors), share_with_values * tried)
        print(f"\n{self.id()}: worst of {len(errors)} is {max(errors):.1e}", file=sys.stderr)

    def test_real_models_agree_at_rest_near_it_and_far_out(self):
        self.agree([real_case(model) for model in MODELS], 1e-11, share_with_values=0.9)

    def test_random_forces_agree(self):
        rng = random.Random(5)
        self.agree([random_case(rng) for _ in range(12)], 1e-11, share_with_values=0.9)

    def test_small_entries_keep_their_digits(self):
        small = [[x] for x in (0, 1e-30, 1e-8, -1e-3, 0.05, 0.4, 2)]
        pairs = [[1.5, x] for (x,) in small]
        cases = [
            Case("F = [cos(v2), 0]", pairs),
            Case("F = [v2*exp(-v2^2), 0]", pairs),
            Case("F = [(sin(v) - v*cos(v))/v^2]", small),
            Case("F = [(1 - exp(-v^2))/v]", small),
            Case("F = [(1 - cos(v))/v^2]", small),
            Case("F = [tanh(v)]", small),
        ]
        self.agree(cases, 1e-10, error_of_each_entry, share_with_values=0.95)

    def test_exponentials_do_not_overflow(self):
        far = [[1000], [-1000], [30]]
        pairs = [[1000, 2], [-1000, 2], [3, 800]]
        cases = [
            Case("F = [tanh(v)]", far),
            Case("F = [1/(1 + exp(-v))]", far),
            Case("F = [log(1 + exp(v))]", far),
            Case("F = [v/(1 + exp(v))]", far),
            Case("F = [exp(-v)*cosh(v)]", [[1000], [30]]),
            Case("F = [v2/(1 + exp(v1)), v1/cosh(v2)]", pairs),
        ]
        self.agree(cases, 1e-11)

    def test_quadrature_meets_layers_jumps_and_singular_ends(self):
        pairs = [[2, 0.7], [0.4, -1], [-3, 2], [40, 1]]
        cases = [
            Case("F = [v1, tanh(10000*(v1 - 1))/(1 + v2^2)]", pairs),
            Case("F = [v1 + v2 + exp(-(1000*(v1 - 1))^2)*cos(v2), 1]", pairs),
            Case("F = [sgn(v1^3 + v1*v2 - 1)*v2, v1]", pairs),
            Case("F = [0, sgn(sin(sgn(v1 - 1) + v1/10))]", pairs),
            Case("F = [cos(v)/abs(v)^(3/4)]", [[2], [-1e-3]]),
            Case("F = [log(abs(v))*exp(-v^2)]", [[2], [-1e-3]]),
        ]
        self.agree(cases, 1e-10, share_with_values=0.85)

    def test_limits_are_taken_at_rest_and_on_switches(self):
        cases = [
            Case("F = [0, v1^2*v2/sqrt(v1^2 + v2^2)]", [[0, 0], [0, 1], [1e-200, 1e-200]]),
            Case("F = [abs(v1 - 1)*v2, max(v1, v2)*(v1 - v2)]", [[1, 2], [2, 2], [0, 0]]),
            Case("F = [sin(v2)/v2, 0]", [[1, 0], [0, 0]]),
            Case("F = [sin(k*v)]", [[2]], {"k": 0}),
        ]
        self.agree(cases, 1e-11, share_with_values=0.85)

    def test_huge_rationals_become_doubles(self):
        cases = [
            Case("F = [v2/3 + (10^400 + 1)/10^400*v1^2, 2^70*v1/7]", [[1.5, 2]]),
            Case("F = [v2/10^400 + v1*v2, (1/3)^50*v1]", [[1.5, 2]]),
        ]
        self.agree(cases, 1e-14, error_of_each_entry)

    def test_a_jump_gives_the_mean_of_its_sides(self):
        cases = [
            Case("F = [-sgn(v)]", [[0]]),
            Case("F = -[v1, v2]/sqrt(v1^2 + v2^2)", [[0, 0]]),
            Case("F = [-sgn(v - 1)]", [[1]]),
        ]
        for language, case, _, values in computed(cases):
            self.assertFalse(values["dR"].any(), (language, case.text, values))

    def test_what_has_no_value_is_nan(self):
        cases = [
            Case("F = [exp(-v^2)/abs(v - 1)]", [[2]]),
            Case("F = [sin(v^3)/(2 + cos(v))]", [[1000]]),
            Case("F = [sqrt(1 - v^2)]", [[2]]),
        ]
        for language, case, _, values in computed(cases):
            self.assertTrue(np.isnan(values["R"]).all(), (language, case.text, values))
