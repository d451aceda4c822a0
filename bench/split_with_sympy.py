"""The split in SymPy's sparse ring: split_with_sympy.py FILE, with a component on each line.

It brings its own reader and printer, since SymPy's go through expression trees, which is far
slower than all the algebra.
"""
# mypy: disable-error-code="import-untyped"

import gc
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import compress
from pathlib import Path
from typing import Any

from sympy import QQ
from sympy.polys.rings import PolyElement, PolyRing

Monomial = tuple[int, ...]
Term = tuple[Monomial, Any]


def collect(ring: PolyRing, terms: Iterable[Term]) -> PolyElement:
    total = ring.zero.copy()
    for monomial, c in terms:
        total[monomial] = total.get(monomial, 0) + c
    total.strip_zero()
    return total


def read_terms(text: str, names: list[str]) -> Iterator[Term]:
    """For an expanded sum in which each term starts with its coefficient."""
    position = {name: k for k, name in enumerate(names)}
    for term in text.replace(" - ", " + -").replace("- ", "-").split(" + "):
        number, *factors = term.split("*")
        exponents = [0] * len(names)
        for factor in factors:
            name, _, exponent = factor.partition("^")
            exponents[position[name]] += int(exponent or 1)
        yield tuple(exponents), QQ.dtype(*map(int, number.split("/")))


def read(text: str, ring: PolyRing, generators: dict[str, PolyElement]) -> PolyElement:
    if "(" not in text:
        return collect(ring, read_terms(text, list(generators)))
    python = re.sub(r"(\d+)/(\d+)", r"QQ(\1,\2)", text.replace("^", "**"))
    return eval(python, {"QQ": QQ}, generators)


def show(polynomial: PolyElement, names: list[str]) -> str:
    def factors(monomial: Monomial) -> str:
        present = zip(compress(names, monomial), filter(None, monomial), strict=True)
        return "".join([f"*{name}^{e}" if e > 1 else f"*{name}" for name, e in present])

    text = " + ".join([f"{c}{factors(monomial)}" for monomial, c in polynomial.items()])
    return text.replace("+ -", "- ") or "0"


def shifted(monomial: Monomial, index: int, step: int) -> Monomial:
    return (*monomial[:index], monomial[index] + step, *monomial[index + 1 :])


def dot_with_velocities(vector: list[PolyElement]) -> PolyElement:
    terms = (
        (shifted(monomial, index, 1), c)
        for index, entry in enumerate(vector, len(vector))
        for monomial, c in entry.items()
    )
    return collect(vector[0].ring, terms)


def gradient(R: PolyElement, n: int) -> list[PolyElement]:
    """One pass over R, where `diff` would take n."""
    entries = [R.ring.zero.copy() for _ in range(n)]
    for monomial, c in R.items():
        for k in compress(range(n), monomial[n:]):
            entries[k][shifted(monomial, n + k, -1)] = c * monomial[n + k]
    return entries


def main() -> None:
    gc.disable()  # there are millions of tuples, and no cycles
    lines = Path(sys.argv[1]).read_text().splitlines()
    n = len(lines)
    names = [f"{letter}{k}" for letter in "qv" for k in range(1, n + 1)]
    ring = PolyRing(names, QQ)
    generators = dict(zip(names, ring.gens, strict=True))
    F = [read(line, ring, generators) for line in lines]
    power = dot_with_velocities(F)
    R = power.new({monomial: c / sum(monomial[n:]) for monomial, c in power.items()})
    dR = gradient(R, n)
    G = [F[k] - dR[k] for k in range(n)]
    if dot_with_velocities(G):
        sys.exit("<G,v> is not 0")
    print("R =", show(R, names))
    for label, vector in (("dR/dv", dR), ("G", G)):
        for k, entry in enumerate(vector, 1):
            print(f"{label}{k} =", show(entry, names))


if __name__ == "__main__":
    main()
