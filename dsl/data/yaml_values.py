"""A YAML file as lists, fields and cells."""

import yaml

from dsl.data.cell_text import new_cell, tidy
from dsl.data.yaml_text import compose, span_of
from dsl.model import nodes
from dsl.source import Source


def read(source: Source) -> nodes.Expr | None:
    """None if the file is empty. Raises RulesError."""
    root = compose(source, keeps_spaces=True)
    return None if root is None else _value(source, root)


def _value(source: Source, node: yaml.Node) -> nodes.Expr:
    span = span_of(source, node)
    if isinstance(node, yaml.SequenceNode):
        return nodes.List(span, tuple(_value(source, item) for item in node.value))
    if isinstance(node, yaml.MappingNode):
        return nodes.Fields(span, _fields(source, node))
    return new_cell(span, "" if span.text == "~" else tidy(node.value))


def _fields(source: Source, mapping: yaml.MappingNode) -> tuple[nodes.Field, ...]:
    """With those that `<<: *other` brings in, unless the mapping has its own."""
    own, merged = [], []
    for key, node in mapping.value:
        value = _value(source, node)
        parts = value.items if isinstance(value, nodes.List) else (value,)
        if key.value == "<<" and all(isinstance(part, nodes.Fields) for part in parts):
            merged += [field for part in parts if isinstance(part, nodes.Fields) for field in part.fields]
        else:
            name = new_cell(span_of(source, key), tidy(key.value))
            own.append(nodes.Field(value.span, nodes.Name(name.span, name.text), value))
    taken = {field.name.text for field in own}
    for field in merged:
        if field.name.text not in taken:
            taken.add(field.name.text)
            own.append(field)
    return tuple(own)
