#!/usr/bin/env python3
"""How many planted bugs each tool finds, how soon, and how small its failing input is.

The problems and their bugs were written by a model that had not seen the generators. twincheck gets
each problem's description; its peers get the plain gen.py that a contestant would write. Programs
are compiled before the clock starts.
"""

import argparse
import csv
import json
import os
import shlex
import shutil
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

PROBLEMS = Path(__file__).resolve().parent / "problems"
ROOT = PROBLEMS.parents[2]
NEAR_MINIMUM = 1.5
TIMEOUT = 2
# Exit codes of twincheck.
FINDING, ERROR = 1, 2


@dataclass(frozen=True)
class Bug:
    source: Path
    # The tokens of the smallest failing input that its author found, unless that is large.
    witness: int | None

    @property
    def name(self) -> str:
        return f"{self.source.parent.name}/{self.source.name}"


@dataclass(frozen=True)
class Setup:
    twincheck: str
    reference: str
    budget: float
    seed: int


# Given a bug and an empty folder, gets ready, and returns the hunt itself.
Tool = Callable[[Setup, Bug, Path], Callable[[], str | None]]


def bugs(problems: Path) -> list[Bug]:
    with (problems / "witnesses.tsv").open(encoding="utf-8") as file:
        rows = list(csv.reader(file, delimiter="\t"))[1:]
    return [Bug(problems / r[0] / r[1], int(r[2]) if r[2].isdigit() else None) for r in rows]


def command(source: Path, work: Path) -> str:
    if source.suffix == ".py":
        return shlex.join([sys.executable, str(source)])
    binary = work / source.stem
    subprocess.run(["g++", "-O2", "-std=gnu++20", "-o", binary, source], check=True)
    return shlex.quote(str(binary))


def run_for(budget: float, arguments: list[str], work: Path) -> None:
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        arguments, cwd=work, stdout=quiet, stderr=quiet, start_new_session=True
    ) as process:
        with suppress(subprocess.TimeoutExpired):
            process.wait(budget)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)


def stress(setup: Setup, bug: Bug, inputs: list[str]) -> Callable[[], str | None]:
    reference = str(bug.source.with_name(setup.reference))
    base = [setup.twincheck, "stress", *inputs, str(bug.source), "--reference", reference]
    warm_up = [*base, "--cases", "1", "--shrink-budget", "0.001"]
    subprocess.run(warm_up, capture_output=True, check=False)

    def hunt() -> str | None:
        flags = ["--json", "--seed", str(setup.seed), "--budget", str(setup.budget)]
        ran = subprocess.run([*base, *flags], stdout=subprocess.PIPE, check=False)
        if ran.returncode == ERROR:
            sys.exit(f"twincheck had trouble with {bug.source}")
        return str(json.loads(ran.stdout)["input"]) if ran.returncode == FINDING else None

    return hunt


def described(setup: Setup, bug: Bug, _: Path) -> Callable[[], str | None]:
    return stress(setup, bug, [str(bug.source.with_name("problem.twin"))])


def learned(setup: Setup, bug: Bug, _: Path) -> Callable[[], str | None]:
    return stress(setup, bug, ["--gen", str(bug.source.with_name("gen.py"))])


@cache
def suite_folder(setup: Setup, problem: Path) -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory()
    flags = ["--reference", str(problem / setup.reference), "--seed", str(setup.seed)]
    arguments = [setup.twincheck, "suite", str(problem / "problem.twin"), folder.name, *flags]
    subprocess.run(arguments, capture_output=True, check=True)
    return folder


def suite(setup: Setup, bug: Bug, work: Path) -> Callable[[], str | None]:
    """The tests of a suite that was told of no bug, run as a judge would."""
    tests = sorted(Path(suite_folder(setup, bug.source.parent).name).glob("*.in"))
    wrong = f"ulimit -s 262144; exec timeout {TIMEOUT} {command(bug.source, work)}"

    def fails(test: Path) -> bool:
        with test.open("rb") as file:
            ran = subprocess.run(
                ["bash", "-c", wrong], stdin=file, capture_output=True, check=False
            )
        expected = test.with_suffix(".out").read_bytes()
        return ran.returncode != 0 or ran.stdout.split() != expected.split()

    return lambda: next((test.read_text() for test in tests if fails(test)), None)


def commands(setup: Setup, bug: Bug, work: Path) -> list[str]:
    names = ["gen.py", setup.reference, bug.source.name]
    return [command(bug.source.with_name(name), work) for name in names]


def shell_loop(setup: Setup, bug: Bug, work: Path) -> Callable[[], str | None]:
    generator, reference, wrong = commands(setup, bug, work)
    script = f"""for ((seed = 1; ; seed++)); do
        {generator} $seed > in; {reference} < in > expected
        timeout {TIMEOUT} {wrong} < in > actual && diff -wq expected actual || break
    done; mv in found"""

    def hunt() -> str | None:
        run_for(setup.budget, ["bash", "-c", script], work)
        return next((path.read_text() for path in work.glob("found")), None)

    return hunt


def oj(setup: Setup, bug: Bug, work: Path) -> Callable[[], str | None]:
    generator, reference, wrong = commands(setup, bug, work)
    flags = ["--hack-expected", reference, "--hack", wrong, "--tle", str(TIMEOUT)]

    def hunt() -> str | None:
        run_for(setup.budget, ["oj", "generate-input", *flags, generator], work)
        return next((path.read_text() for path in work.glob("test/*.in")), None)

    return hunt


TOOLS: dict[str, Tool] = {
    "twincheck": described,
    "suite": suite,
    "gen": learned,
    "loop": shell_loop,
    "oj": oj,
}


def is_valid(setup: Setup, bug: Bug, text: str) -> bool:
    arguments = [setup.twincheck, "validate", str(bug.source.with_name("problem.twin"))]
    return not subprocess.run(
        arguments, input=text, text=True, capture_output=True, check=False
    ).returncode


def race(name: str, setup: Setup, chosen: list[Bug]) -> str:
    times, sizes, near, valid = [], [], [], 0
    for bug in chosen:
        with tempfile.TemporaryDirectory() as work:
            hunt = TOOLS[name](setup, bug, Path(work))
            start = time.perf_counter()
            found = hunt()
            seconds = time.perf_counter() - start
        result = "not found"
        if found is not None:
            tokens = len(found.split())
            times.append(seconds)
            sizes.append(tokens)
            valid += is_valid(setup, bug, found)
            if bug.witness:
                near.append(tokens <= NEAR_MINIMUM * bug.witness)
            result = f"{seconds:5.2f} s  {tokens} tokens (known: {bug.witness or 'large'})"
        print(f"{name:9}  {bug.name:58}  {result}", flush=True)
    if not times:
        return f"{name}: found none of {len(chosen)}"
    return (
        f"{name}: found {len(times)} of {len(chosen)}, {valid} of them valid; median "
        f"{statistics.median(times):.2f} s and {statistics.median(sizes):g} tokens; "
        f"{sum(near)} of {len(near)} within {NEAR_MINIMUM} times the smallest known"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=list(TOOLS))
    parser.add_argument("--reference", choices=["brute.py", "right.cpp"], default="brute.py")
    parser.add_argument("--budget", type=float, default=20, help="seconds for each bug")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="a part of a problem's or a bug's name")
    parser.add_argument(
        "--problems", type=Path, default=PROBLEMS, help="another set, laid out alike"
    )
    parser.add_argument("--twincheck", help="the binary [default: a fresh release build]")
    arguments = parser.parse_args()
    if not arguments.twincheck:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    binary = arguments.twincheck or str(ROOT / "target/release/twincheck")
    setup = Setup(binary, arguments.reference, arguments.budget, arguments.seed)
    chosen = [bug for bug in bugs(arguments.problems.resolve()) if arguments.only in bug.name]
    summaries = [
        "oj: skipped, since online-judge-tools is not installed"
        if name == "oj" and not shutil.which("oj")
        else race(name, setup, chosen)
        for name in arguments.tools
    ]
    print("", *summaries, sep="\n")


if __name__ == "__main__":
    main()
