"""Where a map's places, names and arrows are drawn, in the units of its SVG."""

from collections.abc import Collection
from itertools import combinations
from math import ceil, cos, dist, sin, tau
from textwrap import wrap
from typing import NamedTuple

from automa.presentation.chips import Chip
from automa.web.pages.map_tokens import Token
from interpreter.runtime.graphs import Graph
from interpreter.runtime.values import Value

Point = tuple[float, float]

SPACING = 100  # between the two closest places
_NARROWEST = 310  # about a phone's width in pixels; a smaller map gets margins, and is not blown up
_SMALLEST_NAME = 12  # pixels; a map that would need smaller names scrolls
_LARGEST_NAME = 21
_ROOM_FOR_A_NAME = 140  # a line's letters times their size
_LONGEST_LINE = 12
_ROOM = 80  # across a place, and down it
_LETTER = 0.66  # of its size; a sign is as wide as it is high


class Frame(NamedTuple):
    box: tuple[float, float, float, float]
    least_width: int  # in pixels
    name_size: int
    letters: int  # in a line of a name


class Mark(NamedTuple):
    """A piece of text or a picture inside a place. `x` is its middle, and `y` its baseline."""

    x: float
    y: float
    size: int
    text: str
    picture: str | None = None
    colour: str | None = None


def points_of(graph: Graph) -> dict[Value, Point]:
    """Where the rules say, or else in a ring."""
    turn = tau / len(graph.places)
    ring = {place: (sin(index * turn), -cos(index * turn)) for index, place in enumerate(graph.places)}
    points: dict[Value, Point] = dict(graph.points) if len(set(graph.points.values())) == len(ring) else ring
    scale = SPACING / min((dist(*pair) for pair in combinations(points.values(), 2)), default=1)
    return {place: (round(x * scale, 1), round(y * scale, 1)) for place, (x, y) in points.items()}


def frame(points: Collection[Point], names: Collection[str]) -> Frame:
    """The longest name sets the size of them all: it should take two lines, with no word broken."""
    xs, ys = zip(*points, strict=True)
    needed = max(max([ceil(len(name) / 2), *map(len, name.split()), 1]) for name in names)
    size = min(_ROOM_FOR_A_NAME // min(needed, _LONGEST_LINE), _LARGEST_NAME)
    width = max(max(xs) - min(xs) + SPACING, min(_NARROWEST * size / _SMALLEST_NAME, _NARROWEST))
    box = (min(xs) + max(xs) - width) / 2, min(ys) - SPACING / 2, width, max(ys) - min(ys) + SPACING
    return Frame(box, ceil(width * _SMALLEST_NAME / size), size, _ROOM_FOR_A_NAME // size)


def inside(frame: Frame, name: str, kind: Chip | None, tokens: list[Token]) -> list[Mark]:
    """The name, and beneath it the sign of the place's kind and as many tokens as fit."""
    lines, high = wrap(name, frame.letters, max_lines=3, placeholder="…"), frame.name_size
    size = max(high - 3, min(high, 14))
    if kind and (kind.symbol or kind.picture):
        tokens = [*tokens, Token("", kind.symbol or "", kind.picture, kind.colour, "", "", None)]
    rows = _rows(tokens, size, max((_ROOM - len(lines) * high) // size, 1))
    y = high * 0.85 - (len(lines) * high + len(rows) * size) / 2
    marks = [Mark(0, round(y + number * high), high, line) for number, line in enumerate(lines)]
    for number, row in enumerate(rows, 1):
        x, baseline = -sum(map(_width, row)) * size / 2, round(y + (len(lines) - 1) * high + number * size)
        for token in row:
            width = _width(token) * size
            if token.picture:
                marks.append(
                    Mark(round(x + (width - size) / 2), baseline, size, token.amount, None, token.colour)
                )
                marks.append(Mark(round(x + width - size / 2), baseline, size, token.sign, token.picture))
            else:
                marks.append(
                    Mark(round(x + width / 2), baseline, size, token.amount + token.sign, None, token.colour)
                )
            x += width
    return [mark for mark in marks if mark.text or mark.picture]


def _width(token: Token) -> float:
    is_sign = token.picture or not token.sign.isascii()
    return (
        _LETTER * len(token.amount)
        + (1 if token.picture else len(token.sign) * (0.9 if is_sign else _LETTER))
        + 0.1
    )


def _rows(tokens: list[Token], size: int, most: int) -> list[list[Token]]:
    """If there are too many, the last one gives way to a count of the rest."""
    rows: list[list[Token]] = []
    for token in tokens:
        if not rows or sum(map(_width, [*rows[-1], token])) * size > _ROOM:
            rows.append([])
        rows[-1].append(token)
    if left_out := sum(map(len, rows[most:])):
        rows[most - 1][-1] = Token(f"+{left_out + 1}", "", None, None, "", "", None)
    return rows[:most]


def arrow(origin: Point, target: Point) -> tuple[Point, Point]:
    """From rim to rim, and to the right of the edge, so that the way back has room of its own."""
    x, y = ((end - start) / dist(origin, target) for start, end in zip(origin, target, strict=True))

    def beside(point: Point, along: float) -> Point:
        return round(point[0] + x * along - y * 15, 1), round(point[1] + y * along + x * 15, 1)

    return beside(origin, 39), beside(target, -33)
