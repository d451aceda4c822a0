"""The benchmark's check of agreement must see through notation, and through nothing else."""

import unittest

from fingerprint import fingerprint

PLAIN = """# a comment
R = -1/2*v1^2 + v1*v2 - 1/2*v2^2
dR/dv1 = -v1 + v2
dR/dv2 = v1 - v2
G1 = q1*v2
G2 = -q1*v1
"""


class Fingerprint(unittest.TestCase):
    def test_brackets_change_nothing(self):
        factored = PLAIN.replace("-1/2*v1^2 + v1*v2 - 1/2*v2^2", "-(v1 - (v2))^2/2")
        self.assertEqual(fingerprint(factored), fingerprint(PLAIN))

    def test_the_notation_of_form_changes_nothing(self):
        form = """R = -1/2*v1^2+v1*v2
            -1/2*v2^2;
            dR/dv = +e(1)*(v2-v1)+e(2)*(v1-v2);
            G = +e(1)*(q1*v2)+e(2)*(-q1*v1);"""
        self.assertEqual(fingerprint(form), fingerprint(PLAIN))

    def test_any_slip_shows(self):
        slips = [("1/2*v2", "1/3*v2"), ("v1^2", "v1^3"), ("-q1", "q1"), ("G1", "G2"), ("q1", "q2")]
        for right, wrong in slips:
            with self.subTest(wrong):
                self.assertNotEqual(fingerprint(PLAIN.replace(right, wrong)), fingerprint(PLAIN))

    def test_an_output_cut_short_is_an_error(self):
        with self.assertRaises(ValueError):
            fingerprint(PLAIN.partition("G1")[0])
