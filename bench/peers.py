"""How each peer is asked for R, dR/dv and G, and to check that <G,v> = 0."""

import re
import shutil
import sys
from collections.abc import Callable
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from workloads import Force

HERE = Path(__file__).resolve().parent


def with_fractions(force: Force) -> Force:
    """No peer reads a decimal exactly."""
    decimal = re.compile(r"\d+\.\d+(e-?\d+)?")
    return [decimal.sub(lambda match: str(Fraction(match[0])), text) for text in force]


def names(letter: str, n: int) -> str:
    return ",".join(f"{letter}{k}" for k in range(1, n + 1))


def singular_script(force: Force) -> str:
    """Peels the power <F,v> apart by its degree in v."""
    n = len(force)
    components = "\n".join(f"F[{k}] = {text};" for k, text in enumerate(force, 1))
    return f"""ring r = 0, ({names("q", n)},{names("v", n)}), lp; short = 0;
int n = {n}; int k; ideal F, D, G; ideal V = {names("v", n)}; intvec w = 0:n, 1:n;
{components}
poly W = (matrix(F,1,n) * transpose(matrix(V)))[1,1]; poly R, h;
for (k = 1; W != 0; k++) {{ h = jet(W, k, w); W = W - h; R = R + h/k; }}
for (k = n; k > 0; k--) {{ D[k] = diff(R, V[k]); G[k] = F[k] - D[k]; }}
if ((matrix(G,1,n) * transpose(matrix(V)))[1,1] != 0) {{ ERROR("check"); }}
link o = ":w /dev/stdout"; open(o); write(o, "R = " + string(R));
for (k = 1; k <= n; k++) {{ write(o, "dR/dv" + string(k) + " = " + string(D[k])); }}
for (k = 1; k <= n; k++) {{ write(o, "G" + string(k) + " = " + string(G[k])); }}
close(o); quit;
"""


def form_gradient(n: int) -> str:
    """One pass, driven by the marker t. A rule per velocity is the faster way for a few."""
    if n > 10:
        return (
            "repeat id t*x?vs[k]^m?pos_ = t*f(x,m) + e(k)*m*x^(m-1); id t = 0; id f(x?,m?) = x^m;"
        )
    rules = (f"id t*v{k}^m?pos_ = t*v{k}^m + e({k})*m*v{k}^(m-1);" for k in range(1, n + 1))
    return " ".join(rules) + " id t = 0;"


def form_script(force: Force) -> str:
    """A vector is a sum over the markers e(k)."""
    n = len(force)
    term_per_line = [text.replace(" + ", "\n+").replace(" - ", "\n-") for text in force]
    components = "\n".join(f"L F{k} = {text};" for k, text in enumerate(term_per_line, 1))
    return f"""#: MaxTermSize 20K
#: WorkSpace 200M
#-
Off statistics; Format nospaces; Format 255;
S {names("q", n)},{names("v", n)},x,m,k,t; CF e,f; Set vs:{names("v", n)};
{components}
.sort
Drop; L F = <e(1)*F1>+...+<e({n})*F{n}>;
.sort
Hide; L R = F; id e(k?) = vs[k];
.sort
$d = count_(<v1,1>,...,<v{n},1>); Multiply 1/$d;
.sort
Hide; L D = R; Multiply t; {form_gradient(n)} B e;
.sort
Hide; L G = F - D; B e;
.sort
Hide; L Z = G; id e(k?) = vs[k];
.sort
#if termsin(Z) != 0
#terminate 3
#endif
#write "R = %E;",R
#write "dR/dv = %E;",D
#write "G = %E;",G
.end
"""


def component_lines(force: Force) -> str:
    return "\n".join(force)


class Peer(NamedTuple):
    title: str
    installed: bool
    command: list[str]
    file: str  # the command's last argument
    translate: Callable[[Force], str]  # makes that file, from a force with no decimals


PEERS = {
    "singular": Peer(
        "Singular",
        shutil.which("Singular") is not None,
        ["Singular", "-q", "--no-rc", "--no-stdlib", "-t"],
        "job.sing",
        singular_script,
    ),
    "form": Peer("FORM", shutil.which("form") is not None, ["form", "-q"], "job.frm", form_script),
    "python-flint": Peer(
        "python-flint",
        find_spec("flint") is not None,
        [sys.executable, str(HERE / "split_with_flint.py")],
        "job.txt",
        component_lines,
    ),
    "sympy": Peer(
        "SymPy",
        find_spec("sympy") is not None,
        ["env", "SYMPY_GROUND_TYPES=gmpy", sys.executable, str(HERE / "split_with_sympy.py")],
        "job.txt",
        component_lines,
    ),
}
