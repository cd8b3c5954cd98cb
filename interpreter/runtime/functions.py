"""The built-in functions and list operators that take more than one Python operation."""

from collections.abc import Sequence
from itertools import chain

from dsl import limits
from dsl.model import types
from dsl.source import Span
from interpreter.runtime.checks import measure
from interpreter.runtime.errors import out_of_range, play_error, too_large
from interpreter.runtime.machine import SCORES, Machine
from interpreter.runtime.templates import Joined
from interpreter.runtime.values import Text, Value, Words, shown

Items = tuple[Value, ...]


def numbers(m: Machine, first: int, last: int, span: Span) -> Items:
    if last - first >= limits.LIST_ITEMS:
        raise too_large("list", limits.LIST_ITEMS, span)
    found = tuple(range(first, last + 1))
    m.steps -= len(found)  # which also bounds the memory that such lists can fill
    return found


def concatenated(m: Machine, span: Span, *lists: Items) -> Items:
    length = sum(map(len, lists))
    if length > limits.LIST_ITEMS:
        raise too_large("list", limits.LIST_ITEMS, span)
    m.steps -= length >> 2
    return lists[0] if len(lists) == 1 else tuple(chain(*lists))


def joined(m: Machine, template: Joined, items: Items, separator: Words, span: Span) -> Text:
    text = Text(template, (items, separator))
    m.steps -= len(items) + measure(text, span) // 8
    return text


def share(percent: int, span: Span) -> float:
    if not 0 <= percent <= 100:
        raise out_of_range(percent, span, "a chance is within 0..100")
    return percent / 100


def backwards(items: Sequence[Value]) -> Items:
    return tuple(items[::-1])


def last(count: int, items: Sequence[Value]) -> Sequence[Value]:
    return items[-count:] if count else ()


def position(item: Value, items: Sequence[Value], missing: Value = None) -> Value:
    return items.index(item) + 1 if item in items else missing


def rotated(span: Span, items: Items, first: Value) -> Items:
    if first not in items:
        raise play_error(f"the list cannot start at {shown(first, types.UNKNOWN)}, which is not in it", span)
    start = items.index(first)
    return items[start:] + items[:start]


def seats(m: Machine) -> Items:
    return tuple(range(1, len(m.states) + 1))


def score(m: Machine, label: Words | None, span: Span) -> int:
    """The points under a label, or all of them."""
    lines = m.state[SCORES]
    m.steps -= len(lines)
    total: int = sum([points for name, points in lines if label is None or name == label])
    if abs(total) > limits.NUMBER:
        raise too_large("number", limits.NUMBER, span)
    return total
