"""The AST as plain values, for other programs."""

from typing import Any

from dsl.model import nodes


def as_json(value: object) -> Any:
    """A node is an object with its kind under `node`, its `span`, and its parts by name."""
    if isinstance(value, nodes.Node):
        kind: type = type(value)
        source, _, end = span = value.span
        end_line, end_column = source.position(end)
        place = {"file": source.name, "line": span.line, "column": span.column}
        parts = {name: as_json(getattr(value, name)) for name in nodes.field_names(kind)}
        ends = {"end_line": end_line, "end_column": end_column}
        return {"node": kind.__name__, "span": place | ends, **parts}
    return [as_json(item) for item in value] if isinstance(value, tuple | list) else value
