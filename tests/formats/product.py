"""Running the program under test, and the real models that every format must carry."""

import json
import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("RAYGYRO", str(ROOT / "build" / "raygyro"))
MODELS = sorted((ROOT / "bench" / "models").glob("*.force"))


def attempt(*arguments):
    return subprocess.run(
        [PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False
    )


def raygyro(*arguments):
    """The output of a run that must succeed."""
    done = attempt(*arguments)
    assert done.returncode == 0, f"raygyro {arguments}: {done.stderr}"
    return done.stdout


def report(*arguments):
    return json.loads(raygyro(*arguments, "-f", "json"))


def point_of(model):
    """The names and values on the model's `# at` line."""
    line = re.search(r"^# at (.*)$", model.read_text(), re.MULTILINE).group(1)
    return dict(map(str.strip, pair.split("=")) for pair in line.split(","))


def at(point):
    return ", ".join(f"{name}={value}" for name, value in point.items())
