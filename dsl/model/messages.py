"""A text of the rules as a translator sees it, and a translation as the parts of that text.

`"It has {count(deck)} cards."` is the message `It has {count_deck} cards.` A placeholder only says where a
value goes. The rules work the values out, whatever the language, so a translation can compute nothing.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from dsl.model import nodes
from dsl.text import i18n, markup

Part = str | nodes.Expr

_PIECE = re.compile(r"\{\{|\}\}|\{\*|\*\}(?!\}(?!\}))|\{[^{}]*\}|[{}*]|[^{}*]+")
_MOST_WORDS_IN_A_NAME = 3


class Message(NamedTuple):
    id: str
    placeholders: Mapping[str, nodes.Expr]
    plural_id: str = ""


def message(parts: Sequence[Part]) -> Message:
    names = _Names()
    return Message(_written(parts, names), names.found)


@lru_cache(maxsize=4096)
def plural_message(one: nodes.Text, other: nodes.Text) -> Message:
    """Every form may use the values of both."""
    names = _Names()
    return Message(_written(one.parts, names), names.found, _written(other.parts, names))


def escaped(words: str) -> str:
    return words.replace("{", "{{").replace("}", "}}")


def _written(parts: Sequence[Part], names: "_Names") -> str:
    pieces, seen, is_stressed = [], list[str](), False
    for part in parts:
        if isinstance(part, markup.Emphasis):
            is_stressed = not is_stressed
            pieces.append("{*" if is_stressed else "*}")
        elif isinstance(part, str):
            pieces.append(escaped(part))
        else:
            pieces.append(f"{{{names.of(part, seen.count(part.span.text))}}}")
            seen.append(part.span.text)
    return "".join(pieces)


class _Names:
    def __init__(self) -> None:
        self.found: dict[str, nodes.Expr] = {}
        self._given: dict[tuple[str, int], str] = {}

    def of(self, expr: nodes.Expr, repeat: int) -> str:
        """The same code a second time has a name of its own, since it may ask or roll again."""
        if (expr.span.text, repeat) not in self._given:
            words = list(dict.fromkeys(_words_in(expr)))[:_MOST_WORDS_IN_A_NAME]
            name = stem = "_".join(words) or "value"
            number = 1
            while name in self.found:
                number += 1
                name = f"{stem}_{number}"
            self.found[name], self._given[expr.span.text, repeat] = expr, name
        return self._given[expr.span.text, repeat]


def _words_in(expr: nodes.Expr) -> Iterator[str]:
    inside = nodes.walk(expr, skip=lambda node: isinstance(node, nodes.Text))
    names = [node for node in inside if isinstance(node, nodes.Name)]
    return (name.text for name in sorted(names, key=lambda name: name.span.start))


class Placeholder(str):
    """Its name."""


def pieces(written: str) -> list[str]:
    """The words, emphasis and placeholders of a message. Raises ValueError for a stray brace."""
    found: list[str] = []
    is_stressed = False
    for piece in _PIECE.findall(written):
        if piece == ("*}" if is_stressed else "{*"):
            is_stressed = not is_stressed
            found.append(markup.Emphasis())
        elif piece in ("{", "}", "{*", "*}"):
            raise ValueError(f"this `{piece}` has no partner")
        elif piece in ("{{", "}}"):
            found.append(piece[0])
        else:
            found.append(Placeholder(piece[1:-1]) if piece[0] == "{" else piece)
    if is_stressed:
        raise ValueError("this `{*` is never closed")
    return found


def _filled(translation: str, original: Message) -> list[Part]:
    found = original.placeholders
    return [found[piece] if isinstance(piece, Placeholder) else piece for piece in pieces(translation)]


def lines(text: nodes.Text) -> Iterator[tuple[Part | None, list[Part]]]:
    """A told list is one text, but each item is a message. Gives what comes before each, and its parts."""
    before, line = None, list[Part]()
    for part in text.parts:
        if isinstance(part, markup.Bullet) or _is_conditional_item(part):
            yield before, line
            before, line = part, []
        else:
            line.append(part)
    yield before, line


def _is_conditional_item(part: Part) -> bool:
    item = part.then if isinstance(part, nodes.Conditional) else None
    return isinstance(item, nodes.Text) and any(isinstance(each, markup.Bullet) for each in item.parts[:1])


# ---- In the current language


def parts(text: nodes.Text) -> Sequence[Part]:
    """Like `text.parts`, with the same expressions among other words."""
    catalog = i18n.current().rules
    return _translated_parts(text, catalog) if catalog.messages else text.parts


@lru_cache(maxsize=8192)
def _translated_parts(text: nodes.Text, catalog: i18n.Catalog) -> tuple[Part, ...]:
    if text.parts and isinstance(picture := text.parts[0], markup.Sign):
        sign = markup.Sign(translated(picture))
        sign.file = picture.file
        return (sign,)
    found: list[Part] = []
    for before, line in lines(text):
        original = message(line)
        translation = catalog.find(original.id)
        found += [before] if before is not None else []
        found += _filled(translation, original) if translation else line
    return tuple(found)


def plural_parts(counted: nodes.Expr, one: nodes.Text, other: nodes.Text, count: int) -> Sequence[Part]:
    """A translated form may spell out the number that is `counted`, but must show every other value."""
    catalog = i18n.current().rules
    if catalog.messages:
        original = plural_message(one, other)
        if translation := catalog.find_plural(original.id, original.plural_id, count):
            found = _filled(translation, original)
            left_out = (_values(one.parts) & _values(other.parts)) - _values(found)
            if not left_out or (left_out == {counted.span.text} and count >= 0):
                return found
    return (one if abs(count) == 1 else other).parts


def _values(parts: Sequence[Part]) -> set[str]:
    return {part.span.text for part in parts if not isinstance(part, str)}


def plain(text: nodes.Text) -> str:
    """Like `text.plain`."""
    return nodes.Text(text.span, tuple(parts(text))).plain


def translated(words: str, context: str | None = None) -> str:
    """Words of a ruleset that hold no values, such as a member's label."""
    catalog = i18n.current().rules
    translation = catalog.find(escaped(words), context) if catalog.messages else None
    return "".join(pieces(translation)) if translation else words


def has_words(parts: Sequence[Part]) -> bool:
    """Whether another language could put it differently."""
    written = [part for part in parts if isinstance(part, str)]
    return len(parts) - len(written) > 1 or any(map(str.isalpha, "".join(written)))
