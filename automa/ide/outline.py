"""The declarations of one file, as an editor lists them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from dsl.model import nodes
from dsl.source import Source, Span
from dsl.syntax.parser import parse_file
from dsl.text.wording import printable, shortened

_KINDS: dict[type, str] = {
    nodes.Column: "field",
    nodes.Data: "array",
    nodes.Enum: "enum",
    nodes.Graph: "object",
    nodes.Module: "module",
    nodes.Name: "enum member",
    nodes.Option: "property",
    nodes.Picture: "file",
    nodes.Pile: "variable",
    nodes.Record: "struct",
    nodes.Trigger: "event",
    nodes.Var: "variable",
}


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    label: str | None
    span: Span
    name_span: Span
    children: list["Entry"]


def outline(source: Source) -> list[Entry]:
    return _entries(parse_file(source)[0])


def _entries(declarations: Iterable[nodes.Node]) -> list[Entry]:
    unlisted = nodes.Title | nodes.Language | nodes.Precondition
    return [_entry(node) for node in declarations if not isinstance(node, unlisted)]


def _entry(node: nodes.Node) -> Entry:
    name = node.name.span if isinstance(node, nodes.Named | nodes.Column) else _heading(node.span)
    label = node.label if isinstance(node, nodes.Named) else None
    parts = node.columns if isinstance(node, nodes.Record) else ()
    inside = node.members if isinstance(node, nodes.Module | nodes.Enum) else parts
    whole = Span(name.source, min(name.start, node.span.start), max(name.end, node.span.end))
    words, kind = printable(shortened(name.text)) or "…", _KINDS.get(type(node), "function")
    return Entry(words, kind, printable(label.plain) if label else None, whole, name, _entries(inside))


def _heading(span: Span) -> Span:
    first_line = span.source.text[span.start : span.end].partition("\n")[0]
    return Span(span.source, span.start, span.start + len(re.sub(r':\s*(#[^"]*)?$', "", first_line)))
