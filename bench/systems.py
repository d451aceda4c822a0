"""The mechanical systems of the benchmark: systems.py NAME prints one as a model."""

import sys
from typing import NamedTuple


class System(NamedTuple):
    model: str
    for_sympy: str  # the argument SYSTEM of derive_with_sympy.py
    method: str
    free: list[str]  # names that may take any value
    speeds: dict[str, str]  # the speeds and their rates, from the coordinates' derivatives


def cart(links: int) -> System:
    """Point masses on rods, each at its angle from the vertical."""
    numbers = range(1, links + 1)
    lines = [
        f"coordinates x, {', '.join(f'a{k}' for k in numbers)}",
        "r0 = [x, 0]\nparticle m0 at r0\nforce [f, 0] at r0",
        *(
            f"r{k} = r{k - 1} + l{k}*[sin(a{k}), -cos(a{k})]\n"
            f"particle m{k} at r{k}\nforce [0, -m{k}*g] at r{k}"
            for k in numbers
        ),
    ]
    own = [name for k in numbers for name in (f"a{k}", f"a{k}'", f"l{k}", f"m{k}")]
    free = ["x", "x'", "m0", "f", "g", *own]
    return System("\n".join(lines) + "\n", str(links), "lagrange", free, {})


DISK = """coordinates x, y, phi, theta, psi
speed u1 = theta'
speed u2 = psi' + sin(theta)*phi'
speed u3 = cos(theta)*phi'
particle m at [x + r*sin(theta)*sin(phi), y - r*sin(theta)*cos(phi), r*cos(theta)]
kinetic (Jd*(u1^2 + u3^2) + Ja*u2^2)/2
potential m*g*r*cos(theta)
constraint x' = r*cos(phi)*psi'
constraint y' = r*sin(phi)*psi'
"""


def disk(method: str) -> System:
    """It touches the plane at (x, y), heads along phi, leans by theta, and has turned by psi."""
    free = ["phi", "theta", "psi", "phi'", "theta'", "psi'", "m", "r", "g", "Jd", "Ja"]
    speeds = {
        "u1": "theta'",
        "u2": "psi' + sin(theta)*phi'",
        "u3": "cos(theta)*phi'",
        "u1'": "theta''",
        "u2'": "psi'' + sin(theta)*phi'' + cos(theta)*theta'*phi'",
        "u3'": "cos(theta)*phi'' - sin(theta)*theta'*phi'",
        "x'": "r*cos(phi)*psi'",
        "y'": "r*sin(phi)*psi'",
    }
    return System(DISK, "disk", method, free, speeds)


SYSTEMS = {f"cart{n}": cart(n) for n in range(2, 11)} | {
    "disk": disk("lagrange"),
    "disk-hamel": disk("hamel"),
}
QUICK_SYSTEMS = ["cart2", "disk-hamel"]

if __name__ == "__main__":
    print(SYSTEMS[sys.argv[1]].model, end="")
