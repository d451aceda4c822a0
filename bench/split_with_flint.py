"""The split in python-flint: split_with_flint.py FILE, with a component on each line."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from flint import fmpq_mpoly, fmpq_mpoly_ctx


def dot(a: Sequence[fmpq_mpoly], b: Sequence[fmpq_mpoly]) -> fmpq_mpoly:
    """Adds in pairs, since a running sum would be copied once for each component."""
    if len(a) == 1:
        return a[0] * b[0]
    half = len(a) // 2
    return dot(a[:half], b[:half]) + dot(a[half:], b[half:])


def main() -> None:
    gc.disable()  # there are millions of tuples, and no cycles
    lines = Path(sys.argv[1]).read_text().splitlines()
    n = len(lines)
    ring = fmpq_mpoly_ctx.get([f"{letter}{k}" for letter in "qv" for k in range(1, n + 1)], "lex")
    v = ring.gens()[n:]
    F = [fmpq_mpoly(line, ring) for line in lines]
    R = ring.from_dict({monomial: c / sum(monomial[n:]) for monomial, c in dot(F, v).terms()})
    dR = [R.derivative(n + k) for k in range(n)]
    G = [F[k] - dR[k] for k in range(n)]
    if not dot(G, v).is_zero():
        sys.exit("<G,v> is not 0")
    print("R =", R)
    for label, vector in (("dR/dv", dR), ("G", G)):
        for k, entry in enumerate(vector, 1):
            print(f"{label}{k} =", entry)


if __name__ == "__main__":
    main()
