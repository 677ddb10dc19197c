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


class Seconds(NamedTuple):
    wall: float
    cpu: float


def build_twincheck() -> str:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "twincheck")


def answer(job: Job) -> bytes:
    with job.stdin.open("rb") as stdin:
        return subprocess.run(job.command, stdin=stdin, stdout=subprocess.PIPE, check=True).stdout


def seconds(job: Job) -> Seconds:
    files = [(os.POSIX_SPAWN_OPEN, 0, str(job.stdin), os.O_RDONLY, 0),
             (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    start = time.perf_counter()
    child = os.posix_spawn(job.command[0], job.command, {"LC_ALL": "C"}, file_actions=files)
    _, status, usage = os.wait4(child, 0)
    took = time.perf_counter() - start
    if status:
        sys.exit(f"{shlex.join(job.command)} failed on {job.stdin.name}")
    return Seconds(took, usage.ru_utime + usage.ru_stime)


def race(jobs: dict[str, Job], rounds: int) -> dict[str, list[Seconds]]:
    times: dict[str, list[Seconds]] = {name: [] for name in jobs}
    for _ in range(rounds):
        for name in random.sample(list(jobs), len(jobs)):
            times[name].append(seconds(jobs[name]))
    return times


def ratio(ours: list[Seconds], theirs: list[Seconds]) -> float:
    """The median of the per-round ratios of wall time, which cancels the machine's drift."""
    return statistics.median(a.wall / b.wall for a, b in zip(ours, theirs))
