"""Pipe tables: each row arrives as one token, and each cell is parsed by itself."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.model import nodes
from dsl.source import Span
from dsl.syntax import lalr
from dsl.syntax.expressions import ExpressionBuilder
from dsl.text.wording import counted

_RULE = re.compile(r"\|(?:\s*:?-+:?\s*\|)+\s*")


@cache
def _piece() -> re.Pattern[str]:
    return re.compile(lalr.parser().get_terminal("STRING").pattern.to_regexp() + "|[|#]")


def cells(row: Span) -> list[Span]:
    """The row's cells without their padding. A `|` or `#` inside a text belongs to the text."""
    text = row.source.text
    edges, end = [], row.end
    for piece in _piece().finditer(text, row.start, row.end):
        if piece[0] == "#":
            end = piece.start()
            break
        if piece[0] == "|":
            edges.append(piece.start())
    if text[edges[-1] + 1 : end].strip(" \t"):
        edges.append(end)
    found = []
    for left, right in pairwise(edges):
        content = text[left + 1 : right]
        start = right - len(content.lstrip(" \t"))
        found.append(Span(row.source, start, start + len(content.strip(" \t"))))
    return found


def is_rule(row: Span) -> bool:
    """Whether this is the `|---|---|` that Markdown puts under a heading."""
    return _RULE.fullmatch(row.source.text, row.start, row.end) is not None


def build_rows(builder: ExpressionBuilder, span: Span, lines: Sequence[Span]) -> nodes.Rows:
    heading, *body = [lines[0], *(line for line in lines[1:] if not is_rule(line))]
    columns: tuple[nodes.Column, ...] = tuple(builder.fragment("column", cell) for cell in cells(heading))
    if not columns:
        raise fault("syntax", "this table has no columns", heading, "name them: `| step | bonus |`")
    rows: list[nodes.Fields] = []
    faults: list[Diagnostic] = []
    for line in body:
        row = cells(line)
        if len(row) != len(columns):
            message = f"this row has {counted(len(row), 'cell')}, but the heading has {len(columns)}"
            faults.append(Diagnostic("ragged-row", message, line, _on_cells(row, len(columns))))
            continue
        fields = []
        for column, cell in zip(columns, row, strict=True):
            try:
                if cell.start < cell.end:
                    name = nodes.Name(column.name.span, column.name.text)
                    fields.append(nodes.Field(cell, name, _value(builder, cell)))
            except RulesError as error:
                faults += error.diagnostics
        rows.append(nodes.Fields(line, tuple(fields)))
    if faults:
        raise RulesError(*faults)
    return nodes.Rows(span, columns, tuple(rows))


def _on_cells(row: list[Span], wanted: int) -> str:
    if len(row) > wanted:
        return "remove a cell and its `|`, or add its column to the heading"
    for cell in row:
        if two := re.fullmatch(r'("[^"]*"|\w+),?\s+("[^"]*"|-?\w+)', cell.text):
            return f"put a `|` between two cells: `{two[1]} | {two[2]}`"
    return "give each column a cell: a blank cell needs its `|` too"


def _value(builder: ExpressionBuilder, cell: Span) -> nodes.Expr:
    if cell.text.endswith("..") and cell.text != "..":
        return nodes.KeyRange(cell, builder.fragment("expr", cell._replace(end=cell.end - 2)), None)
    if re.fullmatch(r"\d+\+", cell.text):
        raise fault(
            "syntax", f"`{cell.text}` is a range only in a data file", cell, f"write `{cell.text[:-1]}..`"
        )
    value: nodes.Expr = builder.fragment("expr", cell)
    return value
