"""The report of `analyze` in each format."""

import unittest

import sympy as sp
from product import ROOT, attempt, raygyro
from test_latex import NARROW, complaints, joined

CHANG = (ROOT / "docs" / "examples" / "chang_stability.force",)
FEEDING = ("-e", "F = [-k*q1 + p*q2 - a*v1 + b*v2, -sin(q2) - v2*abs(v2)]")
CONDITIONAL = ("-e", "F = [-a*v1 + b*v2, -d*v2]")
DAMPERS = ("-e", "F = [-v1 - v2 - tanh(v1), -v1 - 2*v2 - sgn(v2)]")


class Analysis(unittest.TestCase):
    def test_pdflatex_sets_it_within_the_margins(self):
        for width in (), NARROW:
            documents = [
                raygyro("analyze", *model, "-f", "latex", "--standalone", *width)
                for model in (CHANG, FEEDING, CONDITIONAL, DAMPERS)
            ]
            self.assertEqual(complaints(joined(documents)), [])

    def test_sympy_finds_the_power_positive_at_the_witness(self):
        names = {}
        exec(raygyro("analyze", *FEEDING, "-f", "sympy"), names)
        power, witness = names["power"], names["dissipative_witness"]
        self.assertGreater(power.subs({s: witness[s.name] for s in power.free_symbols}), 0)
        self.assertEqual(sp.expand(sum(names["power_by_degree"].values()) - power), 0)

    def test_the_code_formats_are_refused(self):
        for name in "c", "numpy", "matlab":
            done = attempt("analyze", *DAMPERS, "-f", name)
            self.assertEqual((done.returncode, done.stdout), (2, ""))
            self.assertIn(f"analyze has no format '{name}'", done.stderr)
