"""The names in scope at the cursor, found from tokens because the line being typed does not parse."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from lark import Token

from dsl.check.context import Context, NotInferredYet
from dsl.check.expressions import ExpressionChecker
from dsl.check.signatures import written_type
from dsl.diagnostics import RulesError
from dsl.files.bundle import Bundle
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model
from dsl.source import Span
from dsl.syntax import layout
from dsl.syntax.declarations import DeclarationBuilder
from dsl.syntax.layout import Line, end_of, start_of
from grammar import keywords

_BINDERS = {("for", "in"), ("joins", "in"), ("of", "from")}  # the words around a name for each item
_AFTER_A_LIST = ("for", "if", "sorted by", ":")


class Scope:
    """The checker works out the types, from those parts of the lines that do parse."""

    def __init__(self, names: dict[str, symbols.Declared], word: Span) -> None:
        self._source, offset = word.source, word.start
        if not word.text:  # a letter makes a token of the cursor's place, even on a blank line
            text = word.source.text
            self._source = replace(word.source, text=f"{text[:offset]}x{text[offset:]}")
        self.locals: dict[str, symbols.Symbol] = {}
        self.model = Model(names=names)
        self.members = list(_members(names.values()))
        self._context = Context(self.model, Bundle(()), scopes=[self.locals], is_quiet=True)
        for member in self.members:
            self._context.enums_with.setdefault(member.name, []).append(member.enum)
        self.checker = ExpressionChecker(self._context)
        lines = _lines_up_to(self._source.text, offset)
        self.opener = lines[0].tokens[0].value if lines else ""
        for line, opens_the_block in _lines_in_scope(lines):
            if opens_the_block:
                self._enter_heading(line.tokens)
            elif line.tokens[0].value == "let":
                self._enter_column(line.tokens[1:])
            elif line.tokens[0].value == "joins":
                self._enter_heading(line.tokens)

    def expression(self, start: int, end: int) -> nodes.Expr | None:
        """What stands there, with its type entered in `model`."""
        expr: nodes.Expr | None = self._parsed("expr", start, end)
        self._type_of(expr)
        return expr

    def _enter_heading(self, tokens: list[Token]) -> None:
        words = [token.value for token in tokens]
        if words[0] in keywords.HOOKS and words[1:]:
            routine = self.model.names.get(words[1])
            if isinstance(routine, symbols.Routine):
                self.locals.update({local.name: local for local in routine.parameters})
                if words[0] == "replace":
                    self.locals["usual"] = symbols.Usual("usual", routine)
        if words[0] == "face" and "of" in words[2:-1]:
            record = self.model.names.get(words[words.index("of", 2) + 1])
            self._enter(tokens[1], record.value_type if record else types.UNKNOWN)
        for index, word in enumerate(words):
            if word in keywords.ROUTINES and words[index + 2 : index + 3] == ["("]:
                for parameter in _between_commas(tokens[index + 3 :]):
                    self._enter_parameter(parameter)
            elif word == "var" and words[index + 2 : index + 3] == ["["]:
                for key in _between_commas(tokens[index + 3 :]):
                    if key[1:2] == ["in"]:
                        self._enter_item(key[0], key[2:])
            elif words[index + 2 :] and (word, words[index + 2]) in _BINDERS:
                self._enter_item(tokens[index + 1], _until(tokens[index + 3 :], _AFTER_A_LIST))

    def _enter_item(self, name: Token, items: list[Token]) -> None:
        self._enter(name, types.item_of(self._type_of(self._of_tokens("expr", items))) or types.UNKNOWN)

    def _enter_column(self, tokens: list[Token]) -> None:
        """A `let` is spelled as a column is."""
        column = self._of_tokens("column", tokens)
        if column and column.type:
            self._enter(tokens[0], written_type(self._context, column.type))
        elif tokens:
            self._enter(tokens[0], self._type_of(column and column.default))

    def _enter_parameter(self, tokens: list[Token]) -> None:
        parameter = self._of_tokens("parameter", tokens)
        self._enter(tokens[0], written_type(self._context, parameter.type) if parameter else types.UNKNOWN)

    def _enter(self, token: Token, type: types.Type) -> None:
        if token.value.isidentifier():
            name = nodes.Name(Span(self._source, start_of(token), end_of(token)), token.value)
            self.locals[name.text] = symbols.Local(name.text, name, type)

    def _type_of(self, expr: nodes.Expr | None) -> types.Type:
        with suppress(NotInferredYet):
            return self.checker.infer(expr) if expr else types.UNKNOWN
        return types.UNKNOWN

    def _of_tokens(self, kind: str, tokens: list[Token]) -> Any:
        return self._parsed(kind, start_of(tokens[0]), end_of(tokens[-1])) if tokens else None

    def _parsed(self, kind: str, start: int, end: int) -> Any:
        with suppress(RulesError):
            return DeclarationBuilder(self._source, []).fragment(kind, Span(self._source, start, end))
        return None


def _members(declared: Iterable[symbols.Declared]) -> Iterator[symbols.Member]:
    for symbol in declared:
        enum = symbol.type if isinstance(symbol, symbols.TypeName) else None
        if isinstance(enum, types.Record) and enum.is_card:
            enum = enum.fields["id"].type
        if isinstance(enum, types.Enum) and enum.name == symbol.name:
            yield from (symbols.Member(name, enum) for name in enum.members if isinstance(name, str))


def _lines_up_to(text: str, offset: int) -> list[Line]:
    """Those of the declaration that the cursor is in."""
    begun = [lines for lines in layout.declarations(text) if start_of(lines[0].tokens[0]) <= offset]
    return [line for line in begun[-1] if start_of(line.tokens[0]) <= offset] if begun else []


def _lines_in_scope(lines: list[Line]) -> list[tuple[Line, bool]]:
    """The last line, and those above it that are not in a closed block; each with whether it encloses."""
    found = [(line, True) for line in lines[-1:]]
    for line in reversed(lines[:-1]):
        if len(line.indent) <= len(found[-1][0].indent):
            found.append((line, len(line.indent) < len(found[-1][0].indent)))
    return found[::-1]


def _between_commas(tokens: list[Token]) -> Iterator[list[Token]]:
    """As far as the bracket that closes."""
    while part := _until(tokens, (",",)):
        yield part
        tokens = tokens[len(part) + 1 :] if tokens[len(part) :][:1] == [","] else []


def _until(tokens: list[Token], stops: tuple[str, ...]) -> list[Token]:
    depth = 0
    for index, token in enumerate(tokens):
        depth += (token.value in ("(", "[")) - (token.value in (")", "]"))
        pair = " ".join(tokens[index : index + 2])
        if depth < 0 or (depth == 0 and (token.value in stops or pair in stops)):
            return tokens[:index]
    return tokens
