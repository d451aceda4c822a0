"""How SymPy and Maxima are asked for the split of a model, and for the value of their R."""

import json
import shutil
import sys
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from translate import Model, spell

HERE = Path(__file__).resolve().parent
SYMPY_WORDS = {"abs": "Abs", "sgn": "sign", "min": "Min", "max": "Max"}
MAXIMA_WORDS = {"sgn": "signum", "pi": "%pi"}


def sympy_task(model: Model, **request: object) -> str:
    values = {name: str(value) for name, value in model.values.items()}
    return json.dumps({"values": values, "positive": model.positive, **request})


def sympy_split(model: Model) -> str:
    force = [spell(component, SYMPY_WORDS) for component in model.force]
    return sympy_task(model, F=force, velocities=model.velocities)


def maxima_task(model: Model, request: str) -> str:
    point = ", ".join(f"{name} = {value}" for name, value in model.values.items())
    assumptions = "".join(f"assume({name} > 0)$\n" for name in model.positive)
    files = (HERE / f"integrate_with_maxima.{suffix}" for suffix in ("lisp", "mac"))
    procedures = "".join(f'load("{file}")$\n' for file in files)
    return f"{procedures}point: [{point}]$\n{assumptions}{request}$\n"


def maxima_split(model: Model) -> str:
    force = ", ".join(spell(component, MAXIMA_WORDS) for component in model.force)
    request = f"split_force([{force}], [{', '.join(model.velocities)}])"
    return maxima_task(model, f'(start: now(), {request}, say("seconds", now() - start))')


class Integrator(NamedTuple):
    """Its last two fields make the file that is the command's last argument."""

    title: str
    installed: bool
    command: list[str]
    split: Callable[[Model], str]  # prints lines `kind = ...`, and R, dR, G and seconds likewise
    value: Callable[[Model, str], str]  # prints `real = ` and `imaginary = ` for that R


INTEGRATORS = {
    "sympy": Integrator(
        "SymPy",
        find_spec("sympy") is not None,
        [sys.executable, str(HERE / "integrate_with_sympy.py")],
        sympy_split,
        lambda model, formula: sympy_task(model, R=formula),
    ),
    "maxima": Integrator(
        "Maxima",
        shutil.which("maxima") is not None,
        ["maxima", "--very-quiet", "--batch"],
        maxima_split,
        lambda model, formula: maxima_task(model, f"value({formula})"),
    ),
}
