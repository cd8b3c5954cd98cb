"""What may be typed at the cursor."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from automa.ide.analysis import Analysis
from automa.ide.descriptions import explanation, signature
from automa.ide.occurrences import Meaning, fields_of
from automa.ide.scope import Scope
from dsl.check.display import COLOURS
from dsl.check.names import IN_TESTS
from dsl.model import nodes, symbols, types
from dsl.model.symbols import BUILT_INS
from dsl.source import Source, Span
from grammar import keywords

_TABLE_KEYS = re.compile(r"\s*(?:\w+\s+)*table\s+(\w+)\s*\[[\w\s,]*")
_KINDS: dict[type, str] = {
    symbols.BuiltIn: "function",
    symbols.Member: "enum member",
    symbols.Module: "module",
    symbols.Routine: "function",
    symbols.TypeName: "class",
    symbols.Usual: "function",
    types.Field: "field",
}


@dataclass(frozen=True)
class Completion:
    word: str
    kind: str
    rank: int = 0  # the lowest are listed first
    signature: str = ""
    explanation: str = ""


def completions(analysis: Analysis, source: Source, offset: int) -> list[Completion]:
    names, word = analysis.names, word_at(source, offset)
    if not is_code(word):
        return []
    scope = Scope(names, word)
    if re.fullmatch(r"\s+colour +", _line_before(word)) and scope.opener in ("face", "panel", "page"):
        colours = [Completion(colour, "color", 2) for colour in COLOURS]
        return colours + [_item(local, 1) for local in scope.locals.values()]
    if follows_a_dot(word):
        return [_item(part, 0) for part in parts_before(word, scope)]
    if (keyed := _TABLE_KEYS.fullmatch(_line_before(word))) and isinstance(
        table := names.get(keyed[1]), symbols.Data
    ):
        return [_item(field, 0) for field in table.record.fields.values()]
    built_ins = [each for name, each in BUILT_INS.items() if scope.opener == "test" or name not in IN_TESTS]
    declared = [symbol for name, symbol in names.items() if name not in scope.locals]
    groups = (scope.locals.values(), declared, scope.members, built_ins)
    items = [
        _item(meaning, rank)
        for rank, group in enumerate(groups)
        for meaning in group
        if meaning.name.isidentifier()
    ]
    words = {*keywords.ALL, *keywords.CHAINS, "end game", "show move from", "sorted by", *types.BUILT_IN}
    words -= {item.word for item in items}
    return items + [Completion(word, "keyword", len(groups)) for word in sorted(words)]


def word_at(source: Source, offset: int) -> Span:
    text, start, end = source.text, offset, offset
    while start and _is_letter(text[start - 1]):
        start -= 1
    while end < len(text) and _is_letter(text[end]):
        end += 1
    return Span(source, start, end)


def is_code(word: Span) -> bool:
    """Whether it is outside comments and texts, or in the braces of a text."""
    closers: list[str] = []
    for sign in re.findall(r'\\.|\{\*|["{}#]', _line_before(word)):
        in_text = closers[-1:] == ['"']
        if closers[-1:] == [sign]:
            closers.pop()
        elif sign == ("{" if in_text else '"'):
            closers.append("}" if in_text else '"')
        elif sign == "#" and not in_text:
            return False
    return closers[-1:] != ['"']


def follows_a_dot(word: Span) -> bool:
    before = _line_before(word)
    return before.endswith(".") and not before.endswith("..")


def parts_before(word: Span, scope: Scope) -> Iterator[Meaning]:
    """The fields or members of what stands before the word's dot."""
    dot = word.start - 1
    owner = scope.expression(dot - _owner_length(_line_before(word)[:-1]), dot)
    if owner is None:
        return
    if enum := scope.checker.qualifier(owner):
        yield from (symbols.Member(name, enum) for name in map(str, enum.members) if name.isidentifier())
        return
    symbol = scope.model.meanings.get(owner)
    if isinstance(symbol, symbols.TypeName) and isinstance(symbol.type, types.Record):
        yield from symbol.type.fields.values()
    yield from fields_of(scope.model, owner).values()
    if scope.model.track(nodes.Attribute(owner.span, owner, nodes.Name(word, word.text))):
        yield types.Field("step", owner, types.NUMBER)
    if isinstance(pile := scope.model.place(owner), symbols.Pile):
        card = types.optional(types.innermost(pile.value_type))
        yield from (types.Field(name, owner, card) for name in ("top", "bottom"))


def _owner_length(before: str) -> int:
    depth = 0
    for length, sign in enumerate(reversed(before)):
        depth += (sign in ")]") - (sign in "([")
        is_range = before.endswith("..", 0, len(before) - length)
        if depth < 0 or (depth == 0 and (is_range or not (_is_letter(sign) or sign in ".(["))):
            return length
    return len(before)


def _line_before(word: Span) -> str:
    return word.source.lines[word.line - 1][: word.column - 1]


def _is_letter(sign: str) -> bool:
    return f"a{sign}".isidentifier()


def _item(meaning: Meaning, rank: int) -> Completion:
    kind = _KINDS.get(type(meaning), "variable")
    return Completion(meaning.name, kind, rank, signature(meaning), explanation(meaning))
