"""The declarations of one file, as an editor lists them."""

import re
from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp
from lsprotocol.types import SymbolKind as Kind

from automa.lsp.buffers import Buffers
from dsl.model import nodes
from dsl.source import Span
from dsl.text.wording import printable, shortened

_KINDS: dict[type, Kind] = {
    nodes.Column: Kind.Field,
    nodes.Data: Kind.Array,
    nodes.Enum: Kind.Enum,
    nodes.Graph: Kind.Object,
    nodes.Module: Kind.Module,
    nodes.Name: Kind.EnumMember,
    nodes.Option: Kind.Property,
    nodes.Picture: Kind.File,
    nodes.Pile: Kind.Variable,
    nodes.Record: Kind.Struct,
    nodes.Trigger: Kind.Event,
    nodes.Var: Kind.Variable,
}


def outline(declarations: Iterable[nodes.Node], buffers: Buffers) -> list[lsp.DocumentSymbol]:
    return [
        _entry(node, buffers)
        for node in declarations
        if not isinstance(node, nodes.Title | nodes.Language | nodes.Precondition)
    ]


def flattened(entries: Iterable[lsp.DocumentSymbol], uri: str) -> Iterator[lsp.SymbolInformation]:
    """For editors that show no nesting."""
    for entry in entries:
        yield lsp.SymbolInformation(location=lsp.Location(uri, entry.range), name=entry.name, kind=entry.kind)
        yield from flattened(entry.children or (), uri)


def _entry(node: nodes.Node, buffers: Buffers) -> lsp.DocumentSymbol:
    name = node.name.span if isinstance(node, nodes.Named | nodes.Column) else _heading(node.span)
    label = node.label if isinstance(node, nodes.Named) else None
    parts = node.columns if isinstance(node, nodes.Record) else ()
    inside = node.members if isinstance(node, nodes.Module | nodes.Enum) else parts
    whole = Span(name.source, min(name.start, node.span.start), max(name.end, node.span.end))
    return lsp.DocumentSymbol(
        printable(shortened(name.text)) or "…",
        _KINDS.get(type(node), Kind.Function),
        buffers.range(whole),
        buffers.range(name),
        detail=printable(label.plain) if label else None,
        children=outline(inside, buffers),
    )


def _heading(span: Span) -> Span:
    first_line = span.source.text[span.start : span.end].partition("\n")[0]
    return Span(span.source, span.start, span.start + len(re.sub(r':\s*(#[^"]*)?$', "", first_line)))
