"""Shuffles and picks, built on `Random.random()`: the only stream that every Python keeps the same."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import Any

Stream = Callable[[], float]

LARGEST_SEED = 2**63 - 1


def game_stream(seed: int) -> Stream:
    return Random(seed).random


def assumption_stream(seed: int, entries_so_far: int) -> Stream:
    """Apart from the game's own, so that replaying assumed answers gives the same shuffles."""
    return Random(seed + ((entries_so_far + 1) << 64)).random


def pick(stream: Stream, items: Sequence[Any]) -> Any:
    return items[floor(stream() * len(items))]


def shuffle(stream: Stream, items: list[Any]) -> None:
    for last in range(len(items) - 1, 0, -1):
        other = floor(stream() * (last + 1))
        items[last], items[other] = items[other], items[last]
