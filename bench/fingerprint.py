"""Evaluates printed results at a seeded point modulo a prime, with no algebra system.

Two different polynomials of degree d agree at a random point with probability at most d / PRIME.
"""

import random
import re
from math import prod

PRIME = 2**61 - 1
LABEL = re.compile(r"^ *(R|dR/dv|G)(\d*) *=", re.MULTILINE)
INNERMOST_BRACKET = re.compile(r"\(([^()]*)\)")


class Factors(dict[str, int]):
    """The values of factors such as `12`, `/7` and `v2^3`, each computed once."""

    def __missing__(self, factor: str) -> int:
        base, caret, exponent = factor.partition("^")
        if factor.startswith("/"):
            value = pow(self[factor[1:]], -1, PRIME)
        elif caret:
            value = pow(self[base], int(exponent), PRIME)
        elif re.fullmatch(r"[qve]\d+", factor):
            value = random.Random(factor).randrange(PRIME)
        else:
            # Numerators seldom repeat, so keeping them would only fill the memory.
            return int(factor) % PRIME
        self[factor] = value
        return value


def evaluate_sum(text: str, factors: Factors) -> int:
    terms = text.replace("-", "+-1*").replace("/", "*/").removeprefix("+").split("+")
    return sum(prod(map(factors.__getitem__, term.split("*"))) for term in terms) % PRIME


def evaluate(text: str, factors: Factors) -> int:
    # FORM wraps its lines, ends in a semicolon, and marks entry k of a vector with e(k).
    text = re.sub(r"e\((\d+)\)", r"e\1", text.translate(str.maketrans("", "", " \n\\;")))
    replaced = 1
    while replaced:
        text, replaced = INNERMOST_BRACKET.subn(lambda m: str(evaluate_sum(m[1], factors)), text)
    return evaluate_sum(text, factors)


def fingerprint(output: str) -> dict[str, int]:
    """The values of R, and of dR/dv and G with entry k weighted by a random e_k."""
    _, *parts = LABEL.split(re.sub(r"#.*", "", output))
    factors = Factors()
    values: dict[str, int] = {}
    for label, index, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        weight = factors[f"e{index}"] if index else 1
        values[label] = (values.get(label, 0) + weight * evaluate(text, factors)) % PRIME
    if values.keys() != {"R", "dR/dv", "G"}:
        raise ValueError(f"the output lacks R, dR/dv or G: {output[:200]!r}")
    return values
