"""What the benchmark's tables share."""

import os
import re
import subprocess
import sys
from pathlib import Path


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def processor() -> str:
    match = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return match[1] if match else os.uname().machine


def setting(program: Path) -> str:
    version = subprocess.check_output([program, "--version"], text=True).strip()
    return f"{version} on {processor()}, {os.cpu_count()} cores."
