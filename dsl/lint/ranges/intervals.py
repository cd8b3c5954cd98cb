"""Sets of integers as intervals. Every operation over-approximates."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from dsl import limits
from dsl.analysis.constants import ARITHMETIC

FAR = limits.NUMBER**3  # stands for infinity, even after a division
_MOST_RUNS = 32


@dataclass(slots=True)  # never changed, but a frozen one takes three times as long to make
class Intervals:
    runs: tuple[tuple[int, int], ...]  # inclusive bounds, sorted and disjoint

    def __bool__(self) -> bool:
        return bool(self.runs)

    @property
    def low(self) -> int:
        return self.runs[0][0]

    @property
    def high(self) -> int:
        return self.runs[-1][1]

    @property
    def only(self) -> int | None:
        return self.low if self and self.low == self.high else None

    def __or__(self, other: Intervals) -> Intervals:
        return _merged(self.runs + other.runs)

    def __and__(self, other: Intervals) -> Intervals:
        if other is ANY or self is ANY:
            return self if other is ANY else other
        if len(self.runs) == 1 == len(other.runs):
            (a, b), (c, d) = self.runs + other.runs
            return between(max(a, c), min(b, d))
        return _merged((max(a, c), min(b, d)) for a, b in self.runs for c, d in other.runs)

    def without(self, low: int, high: int) -> Intervals:
        return self & (between(-FAR, low - 1) | between(high + 1, FAR))


def _merged(runs: Iterable[tuple[int, int]]) -> Intervals:
    kept: list[tuple[int, int]] = []
    for low, high in sorted(run for run in runs if run[0] <= run[1]):
        if kept and low <= kept[-1][1] + 1:
            kept[-1] = (kept[-1][0], max(high, kept[-1][1]))
        else:
            kept.append((low, high))
    return Intervals(tuple(kept) if len(kept) <= _MOST_RUNS else ((kept[0][0], kept[-1][1]),))


def between(low: int, high: int) -> Intervals:
    return Intervals(((low, high),) if low <= high else ())


def exactly(number: int) -> Intervals:
    return between(number, number)


def union(sets: Iterable[Intervals]) -> Intervals:
    return _merged(run for each in sets for run in each.runs)


ANY = between(-FAR, FAR)
FROM_ZERO = between(0, FAR)


def calculated(left: Intervals, sign: str, right: Intervals) -> Intervals:
    if sign in ("/", "mod") and right.low <= 0 <= right.high:
        return ANY
    if sign == "mod" and None in (left.only, right.only):
        return between(0, right.high - 1) if right.low > 0 else between(right.low + 1, 0)
    corners = [ARITHMETIC[sign](a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    low, high = min(corners), max(corners)
    return between(
        -FAR if low < -limits.NUMBER else min(low, limits.NUMBER),
        FAR if high > limits.NUMBER else max(high, -limits.NUMBER),
    )


def negated(values: Intervals) -> Intervals:
    return calculated(exactly(0), "-", values)


def satisfying(left: Intervals, sign: str, right: Intervals) -> Intervals:
    """Those of `left` that stand in this relation to at least one of `right`."""
    if sign == "==":
        return left & right
    if sign == "!=":
        return left if right.only is None else left.without(right.low, right.low)
    strict = int(len(sign) == 1)
    return left & (between(-FAR, right.high - strict) if sign[0] == "<" else between(right.low + strict, FAR))
