"""Seeded forces in the default names. As a program, prints one: workloads.py NAME SIZE."""

import argparse
import random
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations_with_replacement, groupby
from typing import NamedTuple

SEED = 2014

Force = list[str]


def monomials(letter: str, n: int, degree: int) -> list[str]:
    """All monomials up to a total degree, as suffixes like `*v1^2*v3`."""
    result = []
    for d in range(degree + 1):
        for indices in combinations_with_replacement(range(1, n + 1), d):
            powers = [(i, len(list(run))) for i, run in groupby(indices)]
            result.append("".join(f"*{letter}{i}" + (f"^{e}" if e > 1 else "") for i, e in powers))
    return result


def expanded(size: int, coefficient: Callable[[random.Random], object]) -> Force:
    """`size` distinct shuffled terms in 6 components, of degree up to 4 in q and 6 in v."""
    n, rng = 6, random.Random(SEED)
    in_q, in_v = monomials("q", n, 4), monomials("v", n, 6)
    terms: list[list[str]] = [[] for _ in range(n)]
    for index in rng.sample(range(n * len(in_q) * len(in_v)), size):
        rest, k = divmod(index, n)
        i, j = divmod(rest, len(in_v))
        terms[k].append(f"{rng.choice('+-')} {coefficient(rng)}{in_q[i]}{in_v[j]}")
    return [" ".join(component).removeprefix("+ ") or "0" for component in terms]


def dense(size: int) -> Force:
    """Small fractions, with denominators up to 12."""
    return expanded(size, lambda rng: Fraction(rng.randint(1, 99), rng.randint(1, 12)))


def decimal(size: int) -> Force:
    """Decimals of 15 digits, such as 1.23456789012345e-3."""
    return expanded(
        size, lambda rng: f"{rng.randint(1, 9)}.{rng.randrange(10**14):014}e{rng.randint(-6, 2)}"
    )


def coprime(size: int) -> Force:
    """Denominators up to a million, so that the common denominator is huge."""
    return expanded(size, lambda rng: Fraction(rng.randint(1, 99), rng.randint(1, 10**6)))


def chain(n: int) -> Force:
    """n masses with cubic damping and gyroscopic coupling between neighbours, unexpanded."""
    force = []
    for k in range(1, n + 1):
        text = f"-1/10*v{k}"
        if k > 1:
            text += f" - (1+q{k}^2)*(v{k}-v{k - 1})^3 - q{k - 1}*v{k - 1}"
        if k < n:
            text += f" - (1+q{k}^2)*(v{k}-v{k + 1})^3 + q{k}*v{k + 1}"
        force.append(text)
    return force


def power(exponent: int) -> Force:
    """Four powers of a sum of nine terms, unexpanded."""
    base = "(1+q1+q2+q3+q4+v1+v2+v3+v4)"
    return [base.replace(f"v{k}", f"{k}*v{k}") + f"^{exponent}" for k in range(1, 5)]


class Workload(NamedTuple):
    make: Callable[[int], Force]
    size: int
    quick: int


WORKLOADS = {
    "dense": Workload(dense, size=10**6, quick=3000),
    "decimal": Workload(decimal, size=10**6, quick=3000),
    "coprime": Workload(coprime, size=10**4, quick=200),
    "chain": Workload(chain, size=1000, quick=12),
    "power": Workload(power, size=12, quick=3),
}


def as_model(force: Force) -> str:
    return "".join(f"F{k} = {component}\n" for k, component in enumerate(force, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=WORKLOADS)
    parser.add_argument("size", type=int)
    arguments = parser.parse_args()
    print(as_model(WORKLOADS[arguments.name].make(arguments.size)), end="")


if __name__ == "__main__":
    main()
