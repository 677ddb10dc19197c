"""The race's results as an SVG bar chart."""
from typing import NamedTuple

WIDTH, LEFT, RIGHT, TOP, ROW = 720, 200, 30, 64, 24
INK, OURS, FLOOR = "#24292f", "#2f6fb5", "#d9730d"


class Bar(NamedTuple):
    """Times are fractions of the tuned peer's."""
    name: str
    ours: float
    floor: float


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = INK) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def draw(bars: list[Bar]) -> str:
    unit = (WIDTH - LEFT - RIGHT) / max(1.0, *(max(bar.ours, bar.floor) for bar in bars))
    bottom = TOP + ROW * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 12}"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 22, "Whole-process time, as a fraction of tuned C++ that validates nothing (shorter is faster)"),
        text(LEFT, TOP - 12, "■ twincheck", colour=OURS),
        text(LEFT + 110, TOP - 12, "● wc -l", colour=FLOOR),
        text(LEFT + unit, TOP - 12, "tuned C++", "end"),
        f'<path d="M{LEFT + unit:.0f} {TOP - 6}V{bottom}" stroke="{INK}" stroke-dasharray="4 3"/>',
    ]
    for row, bar in enumerate(bars):
        middle = TOP + ROW * row + ROW // 2
        parts += [
            text(LEFT - 10, middle + 4, bar.name, "end"),
            f'<rect x="{LEFT}" y="{middle - 8}" width="{bar.ours * unit:.0f}" height="16" fill="{OURS}"/>',
            f'<circle cx="{LEFT + bar.floor * unit:.0f}" cy="{middle}" r="5" fill="{FLOOR}" stroke="white"/>',
        ]
    return "\n".join([*parts, "</svg>\n"])
