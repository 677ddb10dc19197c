#!/usr/bin/env python3
"""Race `twincheck solve` against the C++ peers and `wc -l`, as whole processes.

It builds twincheck and the peers. A figure is twincheck's time over the other's,
so lower is better. It fails only when an answer differs.
"""
import argparse
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from chart import Bar, draw
from inputs import FAMILIES, make
from timing import Job, Seconds, answer, build_twincheck, race, ratio

PEERS = Path(__file__).resolve().parent / "peers"
SCALES = (1, 10)


def build_peer(problem: str, kind: str, folder: Path) -> list[str]:
    program = folder / f"{problem}_{kind}"
    flags = ["-O3", "-march=native"] if kind == "tuned" else ["-O2"]
    subprocess.run(["g++", *flags, "-o", program, PEERS / f"{program.name}.cpp"], check=True)
    return [str(program)]


def measure(args: argparse.Namespace) -> Iterator[tuple[str, str, int, dict[str, list[Seconds]]]]:
    twincheck = str(args.twincheck.resolve()) if args.twincheck else build_twincheck()
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "input.txt"
        for problem in args.problems:
            jobs = {
                "ours": Job([twincheck, "solve", problem], path),
                "typical": Job(build_peer(problem, "typical", Path(scratch)), path),
                "tuned": Job(build_peer(problem, "tuned", Path(scratch)), path),
                "wc": Job([shutil.which("wc") or "wc", "-l"], path),
            }
            for scale in [args.scale] if args.scale else SCALES:
                for family in FAMILIES[problem]:
                    path.write_bytes(make(problem, family, scale, args.seed))
                    if len({answer(jobs[who]) for who in ("ours", "typical", "tuned")}) > 1:
                        sys.exit(f"{problem}/{family}: the answers differ")
                    rounds = args.rounds if scale == 1 else args.rounds // 5 + 1
                    yield problem, family, scale, race(jobs, rounds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problems", nargs="*", default=list(FAMILIES))
    parser.add_argument("--scale", type=int, choices=SCALES, help="default: both")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=101)
    parser.add_argument("--chart", type=Path, metavar="SVG", help="also draw the results")
    parser.add_argument("--twincheck", type=Path, help="the binary; default: a fresh release build")
    args = parser.parse_args()
    if unknown := set(args.problems) - set(FAMILIES):
        parser.error(f"no problem {', '.join(unknown)}; choose from {', '.join(FAMILIES)}")

    bars = []
    print(f"{'input':28}{'ms':>7}{'CPU ms':>8}{'/typical':>10}{'/tuned':>8}{'/wc -l':>8}")
    for problem, family, scale, times in measure(args):
        name = f"{problem}/{family} x{scale}"
        over = {who: ratio(times["ours"], theirs) for who, theirs in times.items()}
        wall, cpu = (statistics.median(seconds) * 1e3 for seconds in zip(*times["ours"]))
        print(f"{name:28}{wall:7.2f}{cpu:8.2f}{over['typical']:10.2f}{over['tuned']:8.2f}{over['wc']:8.2f}",
              flush=True)
        bars.append(Bar(name, ours=over["tuned"], floor=ratio(times["wc"], times["tuned"])))
    if args.chart:
        args.chart.write_text(draw(bars), encoding="utf-8")


if __name__ == "__main__":
    main()
