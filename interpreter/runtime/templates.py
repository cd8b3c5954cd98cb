"""The ways in which a text is made of words and values. Each gives its pieces in the current language."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from dsl.model import messages, nodes, types
from dsl.text import i18n


class Insert(NamedTuple):
    """A value among the words."""

    value: Any
    type: types.Type


Piece = str | Insert


class Template:
    length = 0  # of the words that it is sure to have

    def pieces(self, values: tuple[Any, ...]) -> Iterable[Piece]:
        raise NotImplementedError


class Written(Template):
    """A text of the rules. It has a value for each pair of braces."""

    def __init__(self, node: nodes.Text, value_types: Sequence[types.Type]) -> None:
        self.node = node
        self.types = value_types
        self.braces = [part for part in node.parts if not isinstance(part, str)]
        self.length = sum(len(part) for part in node.parts if isinstance(part, str))

    def inserts(self, values: tuple[Any, ...]) -> dict[nodes.Expr, Insert]:
        return dict(zip(self.braces, map(Insert, values, self.types), strict=True))

    def pieces(self, values: tuple[Any, ...]) -> Iterable[Piece]:
        parts = messages.parts(self.node)
        if parts is self.node.parts:  # not translated, so the values are in order
            in_order = map(Insert, values, self.types)
            return [part if isinstance(part, str) else next(in_order) for part in parts]
        inserts = self.inserts(values)
        return [part if isinstance(part, str) else inserts[part] for part in parts]


class Plural(Template):
    """`plural(count, one, other)`. Its values are the count, and those in the braces of both forms."""

    def __init__(self, count: nodes.Expr, one: Written, other: Written) -> None:
        self.count, self.one, self.other = count, one, other
        self.length = min(one.length, other.length)

    def inserts(self, values: tuple[Any, ...]) -> dict[nodes.Expr, Insert]:
        split = 1 + len(self.one.braces)
        one, other = self.one.inserts(values[1:split]), self.other.inserts(values[split:])
        return {self.count: Insert(values[0], types.NUMBER), **one, **other}

    def pieces(self, values: tuple[Any, ...]) -> Iterable[Piece]:
        inserts, parts = (
            self.inserts(values),
            messages.plural_parts(self.count, self.one.node, self.other.node, values[0]),
        )
        return [part if isinstance(part, str) else inserts[part] for part in parts]


class Joined(Template):
    """Its values are a list, and the text that stands between the items."""

    def __init__(self, item_type: types.Type) -> None:
        self.item_type = item_type

    def pieces(self, values: tuple[Any, ...]) -> Iterator[Piece]:
        items, separator = values
        for position, item in enumerate(items):
            if position:
                yield Insert(separator, types.TEXT)
            yield Insert(item, self.item_type)


class Listed(Template):
    """Its one value is a list, which reads "a, b and c"."""

    def __init__(self, item_type: types.Type, conjunction: str) -> None:
        self.item_type, self.conjunction = item_type, conjunction

    def pieces(self, values: tuple[Any, ...]) -> Iterator[Piece]:
        (items,) = values
        before = i18n.separators(i18n.current().rules.lists[self.conjunction], len(items))
        for separator, item in zip(before, items, strict=True):
            yield from (separator, Insert(item, self.item_type))
        if not items:
            yield Insert(None, types.NONE)


class Phrase(Template):
    """A message of the program's own. It has a text for each of the names."""

    def __init__(self, message: str, names: Sequence[str]) -> None:
        self.message, self.names = message, names
        self.length = len(re.sub(r"\{\w+\}", "", message))

    def pieces(self, values: tuple[Any, ...]) -> Iterator[Piece]:
        by_name = dict(zip(self.names, values, strict=True))
        for piece in messages.pieces(i18n._(self.message)):
            yield Insert(by_name[piece], types.TEXT) if isinstance(piece, messages.Placeholder) else piece


class Computed(Template):
    """Its words are what a function makes of the values."""

    def __init__(self, function: Callable[..., str]) -> None:
        self.function = function

    def pieces(self, values: tuple[Any, ...]) -> Iterable[Piece]:
        return (self.function(*values),)
