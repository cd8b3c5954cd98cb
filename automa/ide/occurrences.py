"""Every occurrence of a name in the rules or their data, and where its symbol is declared."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from dsl.analysis.constants import written_key
from dsl.data.formats import file_and_sheet
from dsl.files.bundle import Bundle
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model
from dsl.source import Span, whole_file
from dsl.text.wording import folded


class File(NamedTuple):
    name: str  # its path


Meaning = symbols.Symbol | types.Field | File
_Found = Iterator[tuple[nodes.Name, Meaning | None]]


class Occurrence(NamedTuple):
    span: Span
    meaning: Meaning


def occurrences_in(model: Model, bundle: Bundle) -> list[Occurrence]:
    found: dict[Span, Meaning] = {}
    for name, meaning in _names(model):
        # The parser makes up some names, such as the `id` of a card, at the place of their value.
        if meaning and folded(name.span.text.strip("\"'")) == folded(name.text):
            found.setdefault(name.span, meaning)
    written = [(data.node.content, data.name) for data in model.all(symbols.Data)]
    files = [
        (file_and_sheet(bundle.data_key(text, owner))[0], text.span)
        for text, owner in (*written, *((test.position, "") for test in model.tests))
        if isinstance(text, nodes.Text)
    ]
    for file, span in (*files, *model.pictures.items()):
        if bundle.files.version(file) is not None:
            found.setdefault(span, File(os.path.normpath(bundle.files.path(file))))
    return [Occurrence(*pair) for pair in found.items()]


def declared_at(meaning: Meaning) -> Span | None:
    match meaning:
        case symbols.Declared(node=nodes.Named(name=name)) | types.Field(node=nodes.Column(name=name)):
            return name.span
        case symbols.Local() | types.Field():
            return meaning.node.span
        case symbols.Member():
            return meaning.enum.members[meaning.name].span
        case symbols.NamedCard():
            ids = map(meaning.cards.key_of, meaning.cards.rows)
            return next((id.span for id in ids if id and written_key(id) == meaning.id), None)
        case symbols.Usual():
            return declared_at(meaning.routine)
        case File():
            return whole_file(meaning.name)
    return None


def is_same(one: Meaning, other: Meaning) -> bool:
    """The checker makes a new symbol for each occurrence of a member, so their places decide."""
    one, other = (each.routine if isinstance(each, symbols.Usual) else each for each in (one, other))
    return one.name == other.name and _place(one) == _place(other)


def _place(meaning: Meaning) -> tuple[str, int] | None:
    span = declared_at(meaning)
    return (span.source.path, span.start) if span else None


def fields_of(model: Model, owner: nodes.Expr) -> Mapping[str, types.Field]:
    symbol = model.meanings.get(owner)
    if isinstance(symbol, symbols.Data) and symbol.kind == "track":
        return symbol.record.fields
    return _fields(model.types.get(owner))


def _fields(type: types.Type | None) -> Mapping[str, types.Field]:
    record = types.present(type) if type else None
    return record.fields if isinstance(record, types.Record) else {}


def _names(model: Model) -> _Found:
    yield from ((name, symbol) for name, symbol in model.meanings.items() if isinstance(name, nodes.Name))
    for symbol in model.all(symbols.TypeName):
        if isinstance(symbol.node, nodes.Record):
            yield from _among(symbol.node.columns, _fields(symbol.type))
    rows: list[nodes.Node] = []
    for data in model.all(symbols.Data):
        rows += data.rows
        yield from ((name, data.record.fields.get(name.text)) for name in data.node.keys)
        if isinstance(data.node.content, nodes.Rows):
            yield from _among(data.node.content.columns, data.record.fields)
        for row in data.rows:
            yield from _among(row.fields, data.record.fields)
    for node in nodes.walk(*model.declarations, *rows):
        yield from _left_unresolved(model, node)


def _left_unresolved(model: Model, node: nodes.Node) -> _Found:
    """The names that the checker has no need to record."""
    match node:
        case nodes.Attribute():
            yield node.name, fields_of(model, node.owner).get(node.name.text)
        case nodes.Fields():
            yield from _among(node.fields, _fields(model.types.get(node)))
        case nodes.Call(callee=callee, named=arguments) | nodes.Answer(question=callee, arguments=arguments):
            named = [argument for argument in arguments if isinstance(argument, nodes.Field)]
            match model.meanings.get(callee):
                case (symbols.Routine() as routine) | symbols.Usual(routine=routine):
                    yield from _among(named, {local.name: local for local in routine.parameters})
                case symbols.TypeName(type=record):
                    yield from _among(named, _fields(record))
        case nodes.Look() if symbol := model.names.get(node.name.text):
            yield node.name, symbol
            if node.part and isinstance(symbol.type, types.Enum) and node.part.text in symbol.type.members:
                yield node.part, symbols.Member(node.part.text, symbol.type)
            elif node.part:
                yield node.part, _fields(symbol.type).get(node.part.text)


def _among(parts: Iterable[nodes.Field | nodes.Column], known: Mapping[str, Meaning]) -> _Found:
    return ((part.name, known.get(part.name.text)) for part in parts)
