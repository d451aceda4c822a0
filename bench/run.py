"""Runs raygyro beside its peers, text in to text out, and prints Markdown tables."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from fingerprint import fingerprint
from measure import Cost, Job
from peers import PEERS, Peer, with_fractions
from workloads import WORKLOADS, Force, as_model


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def show(cost: Cost) -> str:
    return f"{cost.seconds:.3g} s, {cost.megabytes:.0f} MB"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def processor() -> str:
    match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return match[1] if match else os.uname().machine


@dataclass
class Bench:
    program: Path
    peers: list[Peer]
    folder: Path
    timeout: float

    def job(self, command: list[str], file: str, text: str) -> Job:
        (self.folder / file).write_text(text)
        return Job([*command, file], self.folder, self.timeout)

    def our_job(self, force: Force) -> Job:
        return self.job([str(self.program), "split"], "job.force", as_model(force))

    def agreeing_peer(self, peer: Peer, force: Force, expected: dict[str, int]) -> Cost | None:
        """None if the peer runs out of time."""
        note(f"  {peer.title}")
        job = self.job(peer.command, peer.file, peer.translate(force))
        try:
            first = job.run()
        except TimeoutError:
            return None
        values = fingerprint(job.output())
        if differing := [label for label in expected if values[label] != expected[label]]:
            raise ValueError(f"raygyro and {peer.title} disagree on {', '.join(differing)}")
        return job.best(first)

    def compare(self, name: str, size: int) -> tuple[Cost, list[str]]:
        """raygyro's cost, and a row of the first table."""
        note(f"{name} {size}")
        force = WORKLOADS[name].make(size)
        job = self.our_job(force)
        ours = job.best(job.run())
        expected = fingerprint(job.output())
        force = with_fractions(force)
        costs = [self.agreeing_peer(peer, force, expected) for peer in self.peers]
        if not any(costs):
            raise TimeoutError(f"no peer finished {name} {size}, so the result is unchecked")
        fastest = min(filter(None, costs))
        return ours, [
            f"{name} {size}",
            show(ours),
            *(show(cost) if cost else f"over {self.timeout:g} s" for cost in costs),
            f"{fastest.seconds / ours.seconds:.1f}",
            f"{ours.megabytes / fastest.megabytes:.2f}",
        ]

    def scaling(self, name: str, large: Cost) -> list[str]:
        """A row of the second table."""
        workload = WORKLOADS[name]
        job = self.our_job(workload.make(workload.tenth))
        small = job.best(job.run())
        return [
            f"{name} {workload.tenth} to {workload.size}",
            show(small),
            show(large),
            f"{large.seconds / small.seconds:.1f}",
            f"{large.megabytes / small.megabytes:.1f}",
        ]

    def report(self, sizes: list[tuple[str, int]]) -> None:
        comparisons, scalings = [], []
        for name, size in sizes:
            ours, row = self.compare(name, size)
            comparisons.append(row)
            if size == WORKLOADS[name].size:
                scalings.append(self.scaling(name, ours))
        version = subprocess.check_output([self.program, "--version"], text=True).strip()
        print(f"{version} on {processor()}, {os.cpu_count()} cores. All results agree.\n")
        header = ["workload", "raygyro", *(peer.title for peer in self.peers)]
        print(table([*header, "times faster", "memory ratio"], comparisons))
        if scalings:
            header = ["ten times the terms", "from", "to", "time ratio", "memory ratio"]
            print(table(header, scalings))


def workload_and_size(word: str) -> tuple[str, int | None]:
    name, _, size = word.partition("=")
    if name not in WORKLOADS:
        raise argparse.ArgumentTypeError(f"choose from {', '.join(WORKLOADS)}")
    return name, int(size) if size else None


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the raygyro to run")
    parser.add_argument(
        "--workloads",
        nargs="+",
        type=workload_and_size,
        default=[(name, None) for name in WORKLOADS],
        metavar="NAME[=SIZE]",
        help=f"of {', '.join(WORKLOADS)}",
    )
    parser.add_argument("--peers", nargs="+", choices=PEERS, help="default: all that are installed")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one run")
    parser.add_argument("--quick", action="store_true", help="small sizes, to check agreement")
    return parser.parse_args()


def installed_peers(chosen: list[str] | None) -> list[Peer]:
    """A peer that was asked for by name must be there."""
    peers = [PEERS[name] for name in chosen or PEERS]
    if missing := [peer.title for peer in peers if not peer.installed]:
        note(f"Missing peers: {', '.join(missing)}. `make setup bench` installs them.")
        if chosen or len(missing) == len(peers):
            sys.exit(1)
    return [peer for peer in peers if peer.installed]


def main() -> None:
    arguments = parse_arguments()
    peers = installed_peers(arguments.peers)
    sizes = [
        (name, size or (WORKLOADS[name].quick if arguments.quick else WORKLOADS[name].size))
        for name, size in arguments.workloads
    ]
    with tempfile.TemporaryDirectory() as folder:
        try:
            Bench(arguments.program.resolve(), peers, Path(folder), arguments.timeout).report(sizes)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            sys.exit(f"bench: {error}")


if __name__ == "__main__":
    main()
