"""Mechanical systems, a state of each, and their motion there according to `eom --at`."""

import functools
import json
from dataclasses import dataclass

from product import ROOT, at, attempt, raygyro, report

METHODS = ["lagrange", "maggi", "voronets", "chaplygin", "hamel", "volterra", "appell"]
METHODS += ["hamilton", "canonical", "chaplygin-canonical"]
TIME = 0.375


def example(name):
    return (ROOT / "docs" / "examples" / f"{name}.force").read_text()


# Time, a definition, friction, speeds, an affine constraint, and names that the code uses itself.
DRIVEN = """
coordinates x, y, z
parameters solution = 2, unknowns = 3*solution, forcing = 0.25
slip = x' - t*y'
kinetic solution*(slip^2 + (2 + sin(x))*y'^2 + (z' + t*x)^2)/2
potential unknowns*x*z
F = [-forcing*slip*abs(slip), -sgn(y'), -tanh(z') + cos(t)]
constraint z' = y*x' + t*z*y' + t
speed u = x' + z*y'
speed w = (1 + t^2)*y'
"""
BEAD = """
coordinates x, y
particle 2 at [x, y]
potential 3*y
F = [-x', -y']*sqrt(x'^2 + y'^2)
constraint y = x^2
"""
# The coordinates, and velocities that keep the constraints at TIME. All are exact as doubles.
STATES = {
    "sleigh": (example("sleigh"), [0.5, -0.25, 0], [1.5, 0, -0.75]),
    "block": (example("block"), [0.5], [-1.25]),
    "body": (example("rigid_body"), [0.5, 0.75, -1.25], [1.5, -0.5, 0.25]),
    "driven": (DRIVEN, [0.25, 0.5, -2], [1.5, -0.5, 1.5]),
    "bead": (BEAD, [0.5, 0.25], [1.5, 1.5]),
}


@dataclass
class Motion:
    text: str
    pos: list
    vel: list
    method: str = "lagrange"

    def output(self, *options):
        return raygyro("eom", "-e", self.text, "--method", self.method, *options)

    @functools.cached_property
    def results(self):
        return json.loads(self.output("-f", "json"))

    @property
    def point(self):
        names = self.results["coordinates"] + self.results["velocities"]
        return dict(zip(names, self.pos + self.vel, strict=True)) | {"t": TIME}

    @functools.cached_property
    def exact(self):
        """The accelerations and the multipliers."""
        found = report("eom", "-e", self.text, "--method", self.method, "--at", at(self.point))
        accelerations = [float(x) for x in found["accelerations"].values()]
        return accelerations, [float(x) for x in found["multipliers"]]


@functools.cache
def motions():
    """Each system by each method; only Chaplygin's may be refused."""
    found = {}
    for name, (text, pos, vel) in STATES.items():
        for method in METHODS:
            if (
                "chaplygin" not in method
                or not attempt("eom", "-e", text, "--method", method).returncode
            ):
                found[f"{name}_{method.replace('-', '_')}"] = Motion(text, pos, vel, method)
    assert {motion.method for motion in found.values()} == set(METHODS)
    return found
