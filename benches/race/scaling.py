#!/usr/bin/env python3
"""What larger, untidier and more alike inputs cost `twincheck solve`, as whole processes.

Each time is a ratio to that of the plain max-size input.
"""
import random
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from inputs import FAMILIES, LOWER, make
from timing import Job, build_twincheck, race, ratio

ROUNDS = 41
WORD_LEN, VARYING = 20, 4
# Where the letters that tell words apart start.
PLACES = {"first": 0, "middle": 8, "last": 16}


def respelled(text: bytes, place: int | None) -> bytes:
    """Each word replaced by one of 20 letters: random, or the same as all others but at `place`."""
    rng = random.Random(0)
    codes = iter(rng.sample(range(len(LOWER) ** VARYING), 100_000))
    words: dict[str, str] = {}

    def new(word: str) -> str:
        if not any(map(str.isalpha, word)) or word == "QUERY":
            return word
        if word not in words:
            code = next(codes)
            mark = "".join(LOWER[code // len(LOWER) ** digit % len(LOWER)] for digit in range(VARYING))
            rest = "".join(rng.choices(LOWER if place is None else "q", k=WORD_LEN - VARYING))
            words[word] = rest[:place or 0] + mark + rest[place or 0:]
        return words[word]

    return "\n".join(" ".join(map(new, line.split(" "))) for line in text.decode().split("\n")).encode()


def peak_bytes(job: Job) -> int:
    """By GNU time, because a child of this process would start with this one's peak."""
    with job.stdin.open("rb") as stdin:
        run = subprocess.run(["time", "-f", "%M", *job.command], stdin=stdin, capture_output=True, check=True)
    return int(run.stderr) * 1024


def figures(command: list[str], problem: str, family: str, folder: Path) -> Iterator[tuple[str, float]]:
    plain = make(problem, family)
    texts = {"plain": plain, "x10": make(problem, family, 10), "crlf": plain.replace(b"\n", b"\r\n"),
             "random": respelled(plain, None), **{name: respelled(plain, at) for name, at in PLACES.items()}}
    jobs = {name: Job(command, folder / name) for name in texts}
    for name, text in texts.items():
        jobs[name].stdin.write_bytes(text)
    times = race(jobs, ROUNDS)
    yield "x10", ratio(times["x10"], times["plain"])
    yield "crlf", ratio(times["crlf"], times["plain"])
    yield "alike words", max(ratio(times[name], times["random"]) for name in PLACES)
    yield "x10 peak MiB", peak_bytes(jobs["x10"]) / 2**20


def main() -> None:
    twincheck = build_twincheck()
    with tempfile.TemporaryDirectory() as scratch:
        for problem, families in FAMILIES.items():
            for family in families:
                found = figures([twincheck, "solve", problem], problem, family, Path(scratch))
                cells = (f"{name} {value:5.1f}" for name, value in found)
                print(f"{problem + '/' + family:22}", *cells, sep="  ", flush=True)


if __name__ == "__main__":
    main()
