"""Parses the text of a cell, and places what it finds in the file, where quotes may be doubled."""

import re
import unicodedata
from dataclasses import replace
from functools import cached_property
from typing import Any

from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax.expressions import ExpressionBuilder

_MOST_BRACKETS = 30
_TEXT = re.compile(r'"(?:[^"\\]|\\.)*+"')
_LIST_SIGN = re.compile(rf"{_TEXT.pattern}|[\[\](),;\n]")
_INVISIBLE = str.maketrans(dict.fromkeys("\u200b\ufeff", "") | {"\u2028": "\n"})
_ODD_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u2009\u202f", " "))


@nodes.node
class SpacedCell(nodes.Cell):
    """Has no-break or thin spaces. A text keeps them; in a name or a number they are plain spaces."""

    written: str

    def respaced(self, expression: str) -> str:
        """With those spaces back in its texts."""
        texts = {found[0]: self.written[found.start() : found.end()] for found in _TEXT.finditer(self.text)}
        return _TEXT.sub(lambda found: texts.get(found[0], found[0]), expression)


def tidy(text: str) -> str:
    """With its Unicode normalised, and without zero-width characters or spaces at its ends."""
    return unicodedata.normalize("NFC", text).translate(_INVISIBLE).strip()


def new_cell(span: Span, written: str) -> nodes.Cell:
    text = written.translate(_ODD_SPACES)
    return nodes.Cell(span, text) if text == written else SpacedCell(span, text, written)


def as_written(cell: nodes.Cell) -> str:
    return cell.written if isinstance(cell, SpacedCell) else cell.text


class CellText:
    def __init__(self, cell: nodes.Cell) -> None:
        self.cell = cell

    @cached_property
    def offsets(self) -> list[int]:
        """Where each letter of the cell's text lies in the file."""
        source, position, end = self.cell.span
        found = []
        for letter in self.cell.text:
            near = source.text.find(letter, position, min(end, position + 80)) if letter != " " else -1
            found.append(position := max(near, position))
            position = min(position + 1, end)
        return [*found, position]

    def place(self, start: int, end: int) -> Span:
        last = len(self.cell.text)
        first = self.offsets[min(start, last)]
        return Span(
            self.cell.span.source, first, self.offsets[min(end - 1, last)] + 1 if end > start else first
        )

    def part(self, start: int, end: int) -> nodes.Cell:
        text = as_written(self.cell)[start:end]
        start += len(text) - len(text.lstrip())
        return new_cell(self.place(start, start + len(text.strip())), text.strip())

    def parse(self, rule: str, respelled: str | None = None) -> Any:
        text = respelled or self.cell.text
        source = Source(self.cell.span.source.name, self.cell.span.source.path, text)
        faults: list[Diagnostic] = []
        try:
            parsed = ExpressionBuilder(source, faults).fragment(rule, Span(source, 0, len(text)))
        except RulesError as error:
            faults += error.diagnostics
        if faults:
            raise RulesError(*(replace(each, span=self.place(*each.span[1:])) for each in faults))
        return self._moved(parsed)

    def _moved(self, value: Any) -> Any:
        if isinstance(value, nodes.Node):
            kind: type = type(value)
            parts = {name: self._moved(getattr(value, name)) for name in nodes.field_names(kind)}
            return replace(value, span=self.place(*value.span[1:]), **parts)
        return tuple(map(self._moved, value)) if type(value) is tuple else value


def is_bracketed(text: str) -> bool:
    """True of `[a, b]`, but not of `[a], [b]`."""
    depth = 0
    for sign in _LIST_SIGN.finditer(text) if text.startswith("[") else ():
        depth += (sign[0] == "[") - (sign[0] == "]")
        if depth == 0:
            return sign.end() == len(text)
    return False


def items_of(cell: nodes.Cell) -> list[nodes.Cell]:
    """The items of a list, with or without brackets, between commas, semicolons or line breaks."""
    margin = int(is_bracketed(cell.text))
    text, start, end = CellText(cell), margin, len(cell.text) - margin
    items, depth = [], 0
    for sign in _LIST_SIGN.finditer(cell.text, start, end):
        depth = max(0, depth + (sign[0] in ("(", "[")) - (sign[0] in (")", "]")))
        if depth > _MOST_BRACKETS:
            raise fault("limit", "this is nested too deeply", cell.span)
        if depth == 0 and sign[0] in (",", ";", "\n"):
            items.append(text.part(start, sign.start()))
            start = sign.end()
    return [item for item in (*items, text.part(start, end)) if item.text]
