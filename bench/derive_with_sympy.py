"""Equations of motion by sympy.physics.mechanics: derive_with_sympy.py METHOD SYSTEM [simplify].

METHOD is lagrange or kane. SYSTEM is disk, or the number of links on a cart. Prints JSON with the
keys that raygyro uses, and the seconds since the imports.
"""
# mypy: disable-error-code="import-untyped"

import json
import sys
import time
from typing import Any, NamedTuple

from sympy import Expr, Matrix, cos, factor_terms, sin, symbols, tan
from sympy.physics.mechanics import (
    KanesMethod,
    LagrangesMethod,
    Lagrangian,
    Particle,
    Point,
    ReferenceFrame,
    RigidBody,
    dynamicsymbols,
    find_dynamicsymbols,
    inertia,
    msprint,
)
from sympy.simplify.fu import TR10i

N = ReferenceFrame("N")
t = dynamicsymbols._t
g = symbols("g")


class Equations(NamedTuple):
    unknowns: list[Any]
    mass_matrix: Matrix
    forcing: Matrix


def by_lagrange(lagrangian: Expr, q: list[Expr], **options: Any) -> Equations:
    method = LagrangesMethod(lagrangian, q, **options)
    method.form_lagranges_equations()
    unknowns = [*(x.diff(t, 2) for x in q), *method.lam_vec]
    if not method.lam_vec:
        return Equations(unknowns, method.mass_matrix, method.forcing)
    n = len(q)
    return Equations(unknowns, method.mass_matrix_full[n:, n:], method.forcing_full[n:, :])


def by_kane(speeds: dict[Expr, Expr], u: list[Expr], bodies: Any, loads: Any) -> Equations:
    """`speeds` gives the rate of each coordinate."""
    kinematics = [x.diff(t) - rate for x, rate in speeds.items()]
    method = KanesMethod(N, list(speeds), u, kinematics)
    method.kanes_equations(bodies, loads)
    return Equations([x.diff(t) for x in u], method.mass_matrix, method.forcing)


def cart(links: int, kane: bool) -> Equations:
    names = ["x", *(f"a{k}" for k in range(1, links + 1))]
    q = [dynamicsymbols(name) for name in names]
    # Kane's speeds are the velocities, and print like them.
    u = [dynamicsymbols(f"{name}'") for name in names] if kane else [x.diff(t) for x in q]
    point = Point("P0")
    point.set_vel(N, u[0] * N.x)
    particles = [Particle("cart", point, symbols("m0"))]
    loads = [(point, symbols("f") * N.x)]
    height = 0
    for k in range(1, links + 1):
        mass, length = symbols(f"m{k} l{k}")
        link = N.orientnew(f"B{k}", "Axis", (q[k], N.z))
        link.set_ang_vel(N, u[k] * N.z)
        joint, point = point, point.locatenew(f"P{k}", -length * link.y)
        point.v2pt_theory(joint, N, link)
        particles.append(Particle(f"bob{k}", point, mass))
        height -= length * cos(q[k])
        particles[-1].potential_energy = mass * g * height
        loads.append((point, -mass * g * N.y))
    if kane:
        return by_kane(dict(zip(q, u, strict=True)), u, particles, loads)
    return by_lagrange(Lagrangian(N, *particles), q, forcelist=loads[:1], frame=N)


def disk(kane: bool) -> Equations:
    """Kane's speeds, the angular velocity in the leaning frame, leave no constraint."""
    x, y, phi, theta, psi = q = dynamicsymbols("x y phi theta psi")
    m, r, Jd, Ja = symbols("m r Jd Ja")
    heading = N.orientnew("Y", "Axis", (phi, N.z))
    leaning = heading.orientnew("L", "Axis", (theta, heading.x))
    spinning = leaning.orientnew("R", "Axis", (psi, leaning.y))
    contact = Point("C")
    centre = contact.locatenew("G", r * leaning.z)
    body = RigidBody("disk", centre, spinning, m, (inertia(leaning, Jd, Ja, Jd), centre))
    if kane:
        u1, u2, u3 = u = dynamicsymbols("u1:4")
        leaning.set_ang_vel(N, u1 * leaning.x + u3 * tan(theta) * leaning.y + u3 * leaning.z)
        spinning.set_ang_vel(N, u1 * leaning.x + u2 * leaning.y + u3 * leaning.z)
        contact.set_vel(N, 0)
        centre.v2pt_theory(contact, N, spinning)
        speeds = {phi: u3 / cos(theta), theta: u1, psi: u2 - u3 * tan(theta)}
        return by_kane(speeds, u, [body], [(centre, -m * g * N.z)])
    spinning.set_ang_vel(N, spinning.ang_vel_in(N).express(leaning))
    contact.set_vel(N, x.diff(t) * N.x + y.diff(t) * N.y)
    centre.v2pt_theory(contact, N, leaning)
    body.potential_energy = m * g * r * cos(theta)
    rolling = [x.diff(t) - r * cos(phi) * psi.diff(t), y.diff(t) - r * sin(phi) * psi.diff(t)]
    return by_lagrange(Lagrangian(N, body), q, nonhol_coneqs=rolling)


def shortened(e: Expr) -> Expr:
    """Collects by velocities and joins angles, as one would by hand for these systems."""
    e = e.expand()
    moving = [x for x in find_dynamicsymbols(e) if "'" in msprint(x)]
    return factor_terms(e.collect(sorted(moving, key=str), lambda c: TR10i(c.factor()).factor()))


def main(method: str, system: str, simplify: str = "") -> None:
    start = time.perf_counter()
    kane = method == "kane"
    unknowns, mass, forcing = disk(kane) if system == "disk" else cart(int(system), kane)
    if simplify:
        mass, forcing = mass.applyfunc(shortened), forcing.applyfunc(shortened)
    result = {
        "unknowns": list(map(msprint, unknowns)),
        "mass_matrix": [list(map(msprint, row)) for row in mass.tolist()],
        "forcing": list(map(msprint, forcing)),
    }
    print(json.dumps(result | {"seconds": time.perf_counter() - start}))


if __name__ == "__main__":
    main(*sys.argv[1:])
