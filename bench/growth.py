"""How raygyro's own time and memory grow when a model has ten times as much of one thing."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measure import Cost, Job
from report import note, setting, table
from workloads import WORKLOADS, as_model

QUICK_SIZES = (1, 10)
ROUNDS = 9


def definitions(n: int) -> str:
    """A chain of definitions, each made from the last."""
    steps = "".join(f"d{k} = {k}*q1*v2^2 + v1^3/{k % 9 + 1} - d{k - 1}\n" for k in range(1, n + 1))
    return f"d0 = v1\n{steps}F = [d{n}, d{n // 2}]\n"


def parameters(n: int) -> str:
    """A term for each declared parameter."""
    names = ", ".join(f"p{k}" for k in range(n))
    terms = " + ".join(f"p{k}*v1^{k % 3}*v2^{k % 4}" for k in range(n))
    return f"parameters {names}\nF = [{terms}, v1]\n"


def kernels(n: int) -> str:
    """A term for each of n different functions of the coordinates."""
    functions = ["sin", "exp", "atan", "tanh"]
    terms = " + ".join(f"{functions[k % 4]}(q1 + {k + 1}*q2^2)*v1^{k % 3}*v2" for k in range(n))
    return f"F = [{terms}, v1]\n"


def claims(n: int) -> str:
    """True identities, all different."""
    lines = (f"expect (v1 + {k}*v2)*(v1 - {k}*v2) == v1^2 - {k * k}*v2^2\n" for k in range(n))
    return "F = [q1*v2, v1*v2]\n" + "".join(lines)


class Growth(NamedTuple):
    make: Callable[[int], str]
    sizes: tuple[int, int]
    command: str = "split"


def of_workload(name: str, sizes: tuple[int, int]) -> Growth:
    return Growth(lambda size: as_model(WORKLOADS[name].make(size)), sizes)


GROWTHS = {
    "dense": of_workload("dense", (10**5, 10**6)),
    "decimal": of_workload("decimal", (10**5, 10**6)),
    "coprime": of_workload("coprime", (10**4, 10**5)),
    "chain": of_workload("chain", (1000, 10**4)),
    "power": of_workload("power", (8, 12)),
    "definitions": Growth(definitions, (10**4, 10**5)),
    "parameters": Growth(parameters, (10**4, 10**5)),
    "kernels": Growth(kernels, (10**4, 10**5)),
    "claims": Growth(claims, (10**4, 10**5), "check"),
}


class GrowthBench(NamedTuple):
    program: Path
    folder: Path
    timeout: float

    def job(self, growth: Growth, size: int) -> Job:
        model = f"{size}.force"
        (self.folder / model).write_text(growth.make(size))
        return Job([str(self.program), growth.command, model], self.folder, self.timeout)

    def costs(self, growth: Growth, sizes: tuple[int, int]) -> list[Cost]:
        """Medians of runs in turn: on a machine that drifts, a best time favours short runs."""
        jobs = [self.job(growth, size) for size in sizes]
        rounds = [[job.run() for job in jobs] for _ in range(ROUNDS)]
        return [sorted(runs)[ROUNDS // 2] for runs in zip(*rounds, strict=True)]

    def row(self, name: str, sizes: tuple[int, int]) -> list[str]:
        note(f"growth of {name}")
        small, large = self.costs(GROWTHS[name], sizes)
        return [
            f"{name} {sizes[0]} to {sizes[1]}",
            str(small),
            str(large),
            f"{large.seconds / small.seconds:.1f}",
            f"{large.megabytes / small.megabytes:.1f}",
        ]

    def report(self, names: list[str], quick: bool) -> None:
        rows = [self.row(name, QUICK_SIZES if quick else GROWTHS[name].sizes) for name in names]
        print(f"{setting(self.program)}\n")
        print(table(["ten times as many", "from", "to", "time ratio", "memory ratio"], rows))
