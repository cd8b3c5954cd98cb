"""Shuffles and picks, built on `Random.random()`: the only stream that every Python keeps the same."""

from _random import Random  # the core of `random.Random`, which is quicker to seed
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import floor
from typing import Any

Stream = Callable[[], float]

LARGEST_SEED = 2**63 - 1


def game_stream(seed: int) -> Stream:
    return Random(seed).random


def assumption_stream(seed: int, entries_so_far: int) -> Stream:
    """Apart from the game's own, so that replaying assumed answers gives the same shuffles."""
    return Random(seed + ((entries_so_far + 1) << 64)).random


def trial_stream(seed: int, place: int) -> Stream:
    return Random(seed + (place << 128)).random


def pick(stream: Stream, items: Sequence[Any]) -> Any:
    return items[floor(stream() * len(items))]


def shuffle(stream: Stream, items: list[Any]) -> None:
    for last, count in _turns(len(items)):
        other = floor(stream() * count)
        items[last], items[other] = items[other], items[last]


@lru_cache(maxsize=16)
def _turns(length: int) -> tuple[tuple[int, float], ...]:
    """Each position to fill, with how many items are left for it. A product of two floats is quicker."""
    return tuple((last, last + 1.0) for last in range(length - 1, 0, -1))
