"""Values in play, and how they look to a player and to a program.

A number is an `int`, a yes or no a `bool`, a text or an enum member a `str`, and a list a `tuple`.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from dsl import limits, nodes, symbols, types
from dsl.wording import spaced

Value = Any
Json = Any

_CHARACTERS_IN_AN_ITEM = 100  # so that a list of long texts counts as a long list


class Record:
    """`values` are in the order of the type's fields."""

    __slots__ = ("type", "values")

    def __init__(self, type: types.Record, values: tuple[Value, ...]) -> None:
        self.type = type
        self.values = values

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and self.values == other.values

    def __hash__(self) -> int:
        return hash(self.values)


class Card:
    """Like a record, but equal to no other card. `home` is the slot of the table that says where it lies."""

    __slots__ = ("cards", "home", "id", "type", "values")
    values: tuple[Value, ...]  # set once all cards exist, because they may name each other

    def __init__(self, cards: symbols.Data, id: int | str, home: int) -> None:
        self.cards = cards
        self.type = cards.record
        self.id = id
        self.home = home


@dataclass(frozen=True)
class Action:
    """An action with its arguments, or a chain: then `title` is the operator and `links` are not empty."""

    run: Callable[[Any, Any], Any] = field(compare=False)  # compiled code that needs no frame
    title: str
    arguments: tuple[Value, ...] = ()
    links: tuple[Action, ...] = ()
    node: nodes.Node | None = field(default=None, compare=False)
    rule: symbols.Symbol | None = None  # two actions may share a title

    def __str__(self) -> str:
        shown = ""
        for link in self.links:
            shown += f" {self.title} " * bool(shown) + (f"({link})" if link.links else str(link))
            if len(shown) > 300:
                return shown[:300] + "…"
        return shown or self.title


def exported(value: Value) -> Json:
    """Cards as their ids, records as objects, actions as their words."""
    kind = type(value)
    if kind is tuple:
        return [exported(item) for item in value]
    if kind is Card:
        return value.id
    if kind is Record:
        return dict(zip(value.type.fields, map(exported, value.values), strict=True))
    return str(value) if kind is Action else value


def size(value: Value) -> int:
    """How many items a value holds at every depth, counted no further than the limit."""
    total, pending = 0, [value]
    while pending and total <= limits.LIST_ITEMS:
        current = pending.pop()
        inner = current.values if type(current) is Record else current
        if type(inner) is Action:
            inner = inner.links or inner.arguments
        if type(inner) is tuple:
            total += len(inner)
            pending += inner
        elif type(inner) is str:
            total += len(inner) // _CHARACTERS_IN_AN_ITEM
    return total


def shown(value: Value, type: types.Type) -> str:
    """The value in a text."""
    type = types.present(type)
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str):
        return value if type is types.TEXT else spaced(value)
    if isinstance(value, tuple):
        item = type.item if isinstance(type, types.List) else types.UNKNOWN
        return ", ".join(shown(each, item) for each in value) if value else "none"
    if isinstance(value, Record):
        return ", ".join(f"{spaced(name)} {text}" for name, text in fields_shown(value).items())
    return spaced(value.id) if isinstance(value, Card) else str(value)


def fields_shown(record: Record | Card) -> dict[str, str]:
    """The fields that hold something."""
    pairs = zip(record.type.fields.values(), record.values, strict=True)
    return {field.name: shown(value, field.type) for field, value in pairs if value not in (None, (), "")}
