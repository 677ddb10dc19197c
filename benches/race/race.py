#!/usr/bin/env python3
"""Race `twincheck solve` against the C++ peers and `wc -l`, as whole processes.

It builds twincheck and the peers. A figure is twincheck's time over the other's,
so lower is better. Exits 1 when an answer differs or a ratio is over its target.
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
from timing import Job, answer, build_twincheck, race, ratio

PEERS = Path(__file__).resolve().parent / "peers"
SCALES = (1, 10)

# (problem, family) -> for each scale, the peer and the most that twincheck / peer may be.
# A max-size chess-form run is nearly all process start-up, so it meets the tuned peer at scale 10.
TARGETS = {
    ("jury-bets", "random"): {1: ("tuned", 0.60), 10: ("tuned", 0.40)},
    ("jury-bets", "close"): {1: ("tuned", 0.60), 10: ("tuned", 0.40)},
    ("hiring", "all-pass"): {1: ("tuned", 0.95), 10: ("tuned", 0.80)},
    ("hiring", "ties"): {1: ("tuned", 1.00), 10: ("tuned", 0.85)},
    ("hiring", "mixed"): {1: ("tuned", 1.20), 10: ("tuned", 1.00)},
    ("chess-form", "random"): {1: ("typical", 0.55), 10: ("tuned", 1.25)},
    ("chess-form", "descending"): {1: ("typical", 0.55), 10: ("tuned", 1.25)},
}


def build_peer(problem: str, kind: str, folder: Path) -> list[str]:
    program = folder / f"{problem}_{kind}"
    flags = ["-O3", "-march=native"] if kind == "tuned" else ["-O2"]
    subprocess.run(["g++", *flags, "-o", program, PEERS / f"{program.name}.cpp"], check=True)
    return [str(program)]


def measure(args: argparse.Namespace) -> Iterator[tuple[str, str, int, dict[str, list[float]]]]:
    twincheck = build_twincheck()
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


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("problems", nargs="*", default=list(FAMILIES))
    parser.add_argument("--scale", type=int, choices=SCALES, help="default: both")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rounds", type=int, default=101)
    parser.add_argument("--chart", type=Path, metavar="SVG", help="also draw the results")
    args = parser.parse_args()
    if unknown := set(args.problems) - set(FAMILIES):
        parser.error(f"no problem {', '.join(unknown)}; choose from {', '.join(FAMILIES)}")

    missed, bars = [], []
    print(f"{'input':28}{'ms':>7}{'/typical':>10}{'/tuned':>8}{'/wc -l':>8}  target")
    for problem, family, scale, times in measure(args):
        name = f"{problem}/{family} x{scale}"
        over = {who: ratio(times["ours"], theirs) for who, theirs in times.items()}
        peer, most = TARGETS[problem, family][scale]
        print(f"{name:28}{statistics.median(times['ours']) * 1e3:7.2f}{over['typical']:10.2f}"
              f"{over['tuned']:8.2f}{over['wc']:8.2f}  {most:.2f} of {peer}", flush=True)
        bars.append(Bar(name, ours=over["tuned"], floor=ratio(times["wc"], times["tuned"])))
        if over[peer] > most:
            missed.append(f"{name} {over[peer]:.2f}>{most:.2f}")
    if args.chart:
        args.chart.write_text(draw(bars), encoding="utf-8")
    print("over target: " + ", ".join(missed) if missed else "every target met")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
