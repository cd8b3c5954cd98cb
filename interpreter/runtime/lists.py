"""New lists from old ones. Each function charges its steps, as even a short list takes a while."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from operator import itemgetter

from dsl import limits
from dsl.source import Span
from interpreter.runtime import chance
from interpreter.runtime.errors import out_of_steps, too_large
from interpreter.runtime.functions import Items
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Record, Value, size

Weigh = Callable[[Sequence[Value]], int]  # the work of going through a list once

_STEPS_OF_A_CALL = 6
_MOST_SEARCHES = 8
_KEY, _ITEM = itemgetter(0), itemgetter(1)


def deep_weight(items: Sequence[Value]) -> int:
    """The weight of a list of records, texts, actions or lists, which are slow to compare."""
    return 3 * size(tuple(items))


def _charge(m: Machine, weight: int) -> None:
    m.steps -= _STEPS_OF_A_CALL + 2 * weight


def in_order(m: Machine, items: Sequence[Value], ranks: Mapping[Value, int] | None) -> Items:
    _charge(m, len(items))
    return tuple(sorted(items, key=ranks.__getitem__) if ranks else sorted(items))


def by_keys(m: Machine, pairs: Sequence[tuple[Value, Value]]) -> Items:
    _charge(m, 3 * len(pairs))
    return tuple(map(_ITEM, sorted(pairs, key=_KEY)))


def shuffled(m: Machine, items: Sequence[Value], stream: chance.Stream) -> Items:
    _charge(m, len(items))
    copy = list(items)
    chance.shuffle(stream, copy)
    return tuple(copy)


def distinct(m: Machine, items: Sequence[Value], weigh: Weigh) -> Items:
    _charge(m, weigh(items))
    return tuple(dict.fromkeys(items))


def without(m: Machine, items: Items, keys: Items, unwanted: Items, weigh: Weigh) -> Items:
    """Leaves out one item for each that is unwanted. `keys` are the items as they are compared."""
    _charge(m, _STEPS_OF_A_CALL + weigh(items) + 2 * weigh(unwanted))
    owed, kept = Counter(unwanted), []
    for item, key in zip(items, keys, strict=True):
        if owed.get(key):
            owed[key] -= 1
        else:
            kept.append(item)
    return tuple(kept)


def without_simple(m: Machine, items: Items, unwanted: Items) -> Items:
    """Like `without`, for items so quick to compare that a search for each beats counting them."""
    if len(unwanted) > _MOST_SEARCHES:
        return without(m, items, items, unwanted, len)
    m.steps -= 3 * _STEPS_OF_A_CALL + 2 * len(items) + 4 * len(unwanted)
    kept = list(items)
    for item in unwanted:
        if item in kept:
            kept.remove(item)
    return tuple(kept)


def without_copies(m: Machine, items: Items, unwanted: Items, weigh: Weigh, span: Span) -> Items:
    """Like `without`, where a card that is given by its id stands for any copy."""
    kept = list(without(m, items, items, unwanted, weigh))
    for item in without(m, unwanted, unwanted, items, weigh):
        m.steps -= weigh(kept) >> 2
        if m.steps < 0:
            raise out_of_steps(span)
        if item in kept:
            kept.remove(item)
    return tuple(kept)


def within_limit(m: Machine, whole: Value, span: Span) -> Value:
    """Holds a list or a record to the limit on size, after a part of it has been replaced."""
    items = size(whole)
    if items > limits.LIST_ITEMS:
        raise too_large("list", limits.LIST_ITEMS, span)
    _charge(m, items)
    return whole


def with_item(m: Machine, items: Items, position: int, value: Value) -> Items:
    m.steps -= _STEPS_OF_A_CALL + (len(items) >> 2)
    return (*items[:position], value, *items[position + 1 :])


def with_field(m: Machine, record: Record, position: int, value: Value) -> Record:
    return Record(record.type, with_item(m, record.values, position, value))
