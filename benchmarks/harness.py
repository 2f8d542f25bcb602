"""CPU time, time by the clock and peak memory of whole processes, on Linux and macOS."""

import os
import runpy
import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

REPOSITORY = Path(__file__).resolve().parents[1]
DATA = runpy.run_path(str(REPOSITORY / "tests" / "data_folder.py"))["DATA"]
ODRGEN = REPOSITORY / ".venv" / "bin" / "odrgen"
OUTPUT = "out"
"""Where commands write, under the scratch folder. It is removed before each run."""

_PEAK_UNITS_A_MEGABYTE = 1024 * 1024 if sys.platform == "darwin" else 1024
# A process starts with its parent's peak memory as its own, so each command gets a small parent.
_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.call(sys.argv[1:], stdout=sys.stderr)
clock_seconds, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, clock_seconds)
sys.exit(status)
"""


class Figure(NamedTuple):
    text: str
    met: bool


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    clock_seconds: float


class Comparison(NamedTuple):
    ours: Cost
    peer: Cost
    speed_up: float


def peer_command(name):
    """A program installed from the dependencies of run.py."""
    return Path(sys.executable).with_name(name)


def measure(command, scratch):
    """Run a command once. Python keeps its bytecode between runs, as it does for users, whatever the shell says."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    if not Path(command[0]).exists():
        sys.exit(f"{command[0]} is missing: run `uv sync`, then `uv run --script benchmarks/run.py`.")
    shutil.rmtree(scratch / OUTPUT, ignore_errors=True)
    done = subprocess.run(
        [sys.executable, "-c", _LAUNCHER, *command], cwd=scratch, env=environment, capture_output=True, check=False
    )
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{done.stderr.decode(errors='replace')[-2000:]}")
    seconds, peak, clock_seconds = map(float, done.stdout.split())
    return Cost(seconds, peak / _PEAK_UNITS_A_MEGABYTE, clock_seconds)


def compare(ours, peer, scratch, rounds):
    """Run the two by turns, so that both meet the same load. The first turn only warms caches."""
    pairs = [(measure(ours, scratch), measure(peer, scratch)) for _ in range(rounds + 1)][1:]
    speed_up = statistics.median(theirs.seconds / mine.seconds for mine, theirs in pairs)
    return Comparison(*map(_typical, zip(*pairs, strict=True)), speed_up)


def typical_cost(command, scratch, rounds):
    """The first run only warms caches."""
    return _typical([measure(command, scratch) for _ in range(rounds + 1)][1:])


def _typical(costs):
    seconds, megabytes, clock_seconds = zip(*costs, strict=True)
    return Cost(statistics.median(seconds), max(megabytes), statistics.median(clock_seconds))
