"""Records what `random` returns to a generator, or makes it return other values.

Every function of that module comes down to a few draws. Each is known by its site, which is the
place in the generator that asked for it, and by its distance from the plainest value that it could
have had. Standard input has a site and a distance for each draw to replay. Each site takes its own
in order, and then real ones. At the end, the draws that were made go to standard output in the same
form, between two zero bytes.
"""

import atexit
import os
import random
import sys
from collections.abc import Callable
from typing import Any

# Recording more would slow a large generator down, and its cases are not shrunk this way.
MOST_DRAWS = 10_000
# A helper function's callers tell its uses apart.
SITE_DEPTH = 3
FRACTION_STEPS = 1 << 53


class Recorder:
    def __init__(self) -> None:
        self.draws: list[int] = []
        self.replayed: dict[int, list[int]] | None = None
        # Which of the next draw's values is nearest to 0, counted from the least.
        self.plainest = 0
        self.is_drawing = False

    def draw(self, count: int, real: Callable[[], int]) -> int:
        """One of so many values, from 0."""
        plainest, self.plainest = min(self.plainest, count - 1), 0
        if self.is_drawing:
            return real()
        if self.replayed is None:
            self.replayed = read_draws()
        if len(self.draws) > 2 * MOST_DRAWS:
            # A replay that gets here waits for a value that can no longer come.
            if self.replayed:
                os._exit(1)
            self.is_drawing = True
            return real()
        site = calling_site()
        distances = self.replayed.get(site)
        if distances:
            value = max(0, min(plainest + distances.pop(), count - 1))
        else:
            self.is_drawing = True
            try:
                value = real()
            finally:
                self.is_drawing = False
        self.draws += (site, value - plainest)
        return value

    def report(self) -> None:
        if 0 < len(self.draws) <= 2 * MOST_DRAWS and not sys.stdout.closed:
            sys.stdout.write("\0" + " ".join(map(str, self.draws)) + "\0")


def read_draws() -> "dict[int, list[int]]":
    """For each site its distances, the next one last."""
    numbers = [int(word) for word in sys.stdin.read().split()]
    by_site: dict[int, list[int]] = {}
    while numbers:
        distance = numbers.pop()
        by_site.setdefault(numbers.pop(), []).append(distance)
    return by_site


def calling_site() -> int:
    frame: Any = sys._getframe()
    places: list[tuple[int, int]] = []
    while frame and len(places) < SITE_DEPTH:
        if frame.f_globals.get("__name__") not in ("random", "runpy") and (
            frame.f_globals is not globals()
        ):
            places.append((frame.f_code.co_firstlineno, frame.f_lasti))
        frame = frame.f_back
    return hash(tuple(places))


def install(recorder: Recorder) -> None:
    source: Any = random.Random
    below, fraction = source._randbelow, source.random
    bits, randrange = source.getrandbits, source.randrange

    def new_below(self: Any, count: int) -> int:
        return recorder.draw(count, lambda: below(self, count))

    def new_fraction(self: Any) -> float:
        steps = recorder.draw(FRACTION_STEPS, lambda: int(fraction(self) * FRACTION_STEPS))
        return steps / FRACTION_STEPS

    def new_bits(self: Any, count: int) -> int:
        return recorder.draw(1 << count, lambda: bits(self, count))

    def new_randrange(self: Any, start: int, *rest: Any, **named: Any) -> Any:
        recorder.plainest = max(-int(start), 0) if len(rest) == 1 else 0
        return randrange(self, start, *rest, **named)

    source._randbelow, source.random = new_below, new_fraction
    source.getrandbits, source.randrange = new_bits, new_randrange
    # The module's functions were bound to the old methods.
    module = vars(random)
    for name in ("random", "getrandbits", "randrange"):
        module[name] = getattr(module["_inst"], name)
    atexit.register(recorder.report)


install(Recorder())
