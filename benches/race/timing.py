"""Whole processes, timed in shuffled rounds with a file on standard input."""
import os
import random
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]


class Job(NamedTuple):
    command: list[str]
    stdin: Path


def build_twincheck() -> str:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "twincheck")


def answer(job: Job) -> bytes:
    with job.stdin.open("rb") as stdin:
        return subprocess.run(job.command, stdin=stdin, stdout=subprocess.PIPE, check=True).stdout


def seconds(job: Job) -> float:
    files = [(os.POSIX_SPAWN_OPEN, 0, str(job.stdin), os.O_RDONLY, 0),
             (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    child = os.posix_spawn(job.command[0], job.command, {"LC_ALL": "C"}, file_actions=files)
    _, status = os.waitpid(child, 0)
    took = time.perf_counter() - start
    if status:
        sys.exit(f"{shlex.join(job.command)} failed on {job.stdin.name}")
    return took


def race(jobs: dict[str, Job], rounds: int) -> dict[str, list[float]]:
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name in random.sample(list(jobs), len(jobs)):
            times[name].append(seconds(jobs[name]))
    return times


def ratio(ours: list[float], theirs: list[float]) -> float:
    """The median of the per-round ratios, which cancels the machine's drift."""
    return statistics.median(a / b for a, b in zip(ours, theirs))
