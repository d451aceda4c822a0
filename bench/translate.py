"""Reads the models of bench/models for the peers, with no help from raygyro.

It knows only what those files use: declarations, scalar definitions, `F = [...]`, and a comment
`# at u=1, ...` that gives a point.
"""

import ast
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
DECIMAL = re.compile(r"(?<![\w.])\d+\.\d+(e-?\d+)?")


class Model(NamedTuple):
    """Its names are those of `symbol`, and its definitions have been written out."""

    velocities: list[str]
    positive: list[str]
    force: list[ast.expr]
    at: str  # the point, as raygyro takes it
    values: dict[str, Fraction]  # the point, and the defaults of the parameters


def symbol(name: str) -> str:
    """A name that means nothing to any peer."""
    return "m_" + name.strip().replace("'", "_dot")


def parse(formula: str) -> ast.expr:
    exact = DECIMAL.sub(lambda match: f"({Fraction(match[0])})", formula)
    return ast.parse(exact.replace("^", "**").replace("'", "_dot").strip(), mode="eval").body


def assignments(text: str) -> dict[str, Fraction]:
    pairs = (item.split("=") for item in text.split(","))
    return {symbol(name): Fraction(value.strip()) for name, value in pairs}


def positive_name(assumption: str) -> str:
    match = re.fullmatch(r"\s*(\w+) > 0\s*", assumption)
    if not match:
        raise ValueError(f"cannot pass on the assumption '{assumption.strip()}'")
    return symbol(match[1])


class Inliner(ast.NodeTransformer):
    def __init__(self) -> None:
        self.definitions: dict[str, ast.expr] = {}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return self.definitions.get(node.id, node)


def read_model(text: str) -> Model:
    point = re.search(r"^# at (.*)", text, re.MULTILINE)
    if not point:
        raise ValueError("the model has no line '# at NAME=VALUE, ...'")
    velocities: list[str] = []
    positive: list[str] = []
    values = assignments(point[1])
    inliner = Inliner()
    statements = re.sub(r"\n +", " ", re.sub(r"#.*", "", text)).splitlines()
    for statement in filter(None, statements):
        word, _, rest = statement.partition(" ")
        if word == "velocities":
            velocities = [symbol(name) for name in rest.split(",")]
        elif word == "parameters":
            values = assignments(rest) | values
        elif word == "assume":
            positive += map(positive_name, rest.split(","))
        elif word != "coordinates":
            inliner.definitions[word] = inliner.visit(parse(rest.removeprefix("=")))
    force = inliner.definitions.get("F")
    if not isinstance(force, ast.List) or len(force.elts) != len(velocities):
        raise ValueError("F must be a list with one entry for each velocity")
    return Model(velocities, positive, force.elts, point[1], values)


def spell(node: ast.expr, words: Mapping[str, str]) -> str:
    """In full brackets. `words` has a peer's names for pi and the functions, where they differ."""
    match node:
        case ast.Constant(value=int(number)):
            return str(number)
        case ast.Name(id="pi"):
            return words.get("pi", "pi")
        case ast.Name(id=name):
            return symbol(name)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return f"(-{spell(operand, words)})"
        case ast.BinOp(left=left, op=operator, right=right) if type(operator) in OPERATORS:
            return f"({spell(left, words)}{OPERATORS[type(operator)]}{spell(right, words)})"
        case ast.Call(func=ast.Name(id=name), args=arguments):
            return f"{words.get(name, name)}({', '.join(spell(a, words) for a in arguments)})"
    raise ValueError(f"cannot translate {ast.unparse(node)}")
