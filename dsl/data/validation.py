"""Validates a value against a schema that `dsl.data.schemas` made. It knows only the keywords that those use.

jsonschema needs native code, which the exported app lacks. The tests hold the two to the same findings.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from dsl.data.schemas import Schema

Path = tuple[str | int, ...]

_TYPES = {"object": dict, "array": list, "integer": int, "boolean": bool, "string": str}


@dataclass(frozen=True)
class Violation:
    keyword: str
    path: Path
    value: Any  # for `propertyNames`, the name
    schema: Schema  # the one that has the keyword


def violations(value: Any, whole: Schema) -> Iterator[Violation]:
    """Of an optional value, only why it does not fit its inner type."""

    def visit(value: Any, schema: Schema, path: Path) -> Iterator[Violation]:
        if "anyOf" in schema:
            yield from () if value is None else visit(value, schema["anyOf"][0], path)
            return
        schema = resolved(schema, whole)
        yield from (
            Violation(keyword, path, value, schema) for keyword in schema if _breaks(value, schema, keyword)
        )
        if isinstance(value, list):
            for index, item in enumerate(value):
                yield from visit(item, schema.get("items", {}), (*path, index))
        elif isinstance(value, dict):
            properties, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
            for name, item in value.items():
                if "propertyNames" in schema and name not in schema["propertyNames"]["enum"]:
                    yield Violation("propertyNames", path, name, schema)
                yield from visit(item, properties.get(name, others), (*path, name))

    return visit(value, whole, ())


def resolved(schema: Schema, whole: Schema) -> Schema:
    """The record that a `$ref` names, or else the schema itself."""
    return whole["$defs"][unquote(schema["$ref"].rpartition("/")[2])] if "$ref" in schema else schema


def _breaks(value: Any, schema: Schema, keyword: str) -> bool:
    wanted = schema[keyword]
    match keyword, value:
        case "type", _:
            return type(value) not in map(_TYPES.get, wanted if isinstance(wanted, list) else [wanted])
        case "enum", _:
            return isinstance(value, bool) or value not in wanted  # to Python, True is 1
        case "not", _:
            return True
        case "minimum", int() if not isinstance(value, bool):
            return bool(value < wanted)
        case "maximum", int() if not isinstance(value, bool):
            return bool(value > wanted)
        case "minLength", str():
            return bool(len(value) < wanted)
        case "required", dict():
            return any(name not in value for name in wanted)
        case "additionalProperties", dict() if wanted is False:
            return any(name not in schema["properties"] for name in value)
    return False
