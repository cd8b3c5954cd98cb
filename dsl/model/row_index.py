"""Finds the row of a table by several keys, of which the numbers may be ranges."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from dsl import limits

Key = Any  # of a row: a `range` in a column of numbers, and one value in any other


@dataclass
class Bands:
    """A column of numbers, cut wherever a row starts or stops. Each part runs up to the next start."""

    starts: list[int]
    parts: list[Branch | None]


Branch = int | dict[Hashable, Any] | Bands  # a row's position, or what the next key chooses between


class TooIntricate(Exception):
    """The ranges cut each other into more parts than the limit allows."""


class RowIndex:
    """A tree with one level for each key."""

    def __init__(self, rows: Sequence[tuple[Key, ...]], columns: Sequence[Collection[Key]]) -> None:
        """`columns` has the values that each key should cover; for numbers, a `range`."""
        self.columns = columns
        self.overlaps: dict[int, int] = {}  # for each row that has one, an earlier row
        self._placed = 0
        self._root = self._branch(rows, range(len(rows)), 0)

    def find(self, keys: Sequence[Hashable]) -> int | None:
        branch: Any = self._root
        for key in keys:
            if type(branch) is Bands:
                at = bisect_right(branch.starts, key) if type(key) is int else 0
                branch = branch.parts[at - 1] if at else None
            elif branch is not None:
                branch = branch.get(key)
        return branch if type(branch) is int else None

    def gaps(self) -> Iterator[tuple[Key, ...]]:
        """The keys without a row. Where the first keys have none at all, the rest are left out."""

        def under(branch: Branch | None, before: tuple[Key, ...]) -> Iterator[tuple[Key, ...]]:
            if branch is None:
                yield before
            elif isinstance(branch, dict):
                for key in self.columns[len(before)]:
                    yield from under(branch.get(key), (*before, key))
            elif isinstance(branch, Bands):
                whole = self.columns[len(before)]
                assert isinstance(whole, range)
                edges = pairwise([whole.start, *branch.starts, whole.stop])
                for (start, stop), part in zip(edges, [None, *branch.parts], strict=True):
                    if numbers := range(max(start, whole.start), min(stop, whole.stop)):
                        yield from under(part, (*before, numbers))

        return under(self._root, ())

    def _branch(self, rows: Sequence[tuple[Key, ...]], among: Sequence[int], level: int) -> Branch | None:
        if not among:
            return None
        if level == len(self.columns):
            self.overlaps |= dict.fromkeys(among[1:], among[0])
            return among[0]
        groups: dict[Hashable, list[int]] = {}
        if not isinstance(self.columns[level], range):
            for row in among:
                groups.setdefault(rows[row][level], []).append(row)
            return {key: self._branch(rows, group, level + 1) for key, group in groups.items()}
        starts = sorted({edge for row in among for edge in (rows[row][level].start, rows[row][level].stop)})
        for row in among:
            numbers = rows[row][level]
            covered = starts[bisect_left(starts, numbers.start) : bisect_left(starts, numbers.stop)]
            self._placed += len(covered)
            if self._placed > limits.KEY_BANDS:
                raise TooIntricate
            for start in covered:
                groups.setdefault(start, []).append(row)
        return Bands(starts, [self._branch(rows, groups.get(start, ()), level + 1) for start in starts])


def spelled(key: Key) -> str:
    """As the rules write it."""
    if isinstance(key, range):
        return (
            str(key.start) if len(key) == 1 else f"{key.start}..{key[-1] if key[-1] < limits.NUMBER else ''}"
        )
    return {True: "yes", False: "no", None: "none"}[key] if isinstance(key, bool | None) else str(key)
