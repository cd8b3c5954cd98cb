"""Reads a position: a game's options, cards and state in a YAML file, checked by the ruleset's own schema."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import unquote

import yaml
from jsonschema import Draft202012Validator, ValidationError

from dsl import schemas
from dsl.data.cells import YES_NO
from dsl.data.yaml_text import compose, span_of
from dsl.diagnostics import Diagnostic, RulesError, fault, in_order
from dsl.ruleset import Model
from dsl.schemas import Schema
from dsl.source import Source, Span
from dsl.wording import did_you_mean, folded, listed, shortened

Path = tuple[str | int, ...]

_KINDS = {"object": "names with their values", "array": "a list", "integer": "a whole number"} | {
    "boolean": "yes or no",
    "string": "a text",
}


@dataclass(frozen=True)
class Position:
    source: Source
    content: dict[str, Any]  # plain values that fit the schema
    places: dict[Path, Span]


def cards_in(source: Source) -> dict[str, Source]:
    """Each set or table that the position replaces, as a data file whose lines are the position's."""
    found = {}
    for key, section in _pairs(compose(source)):
        for name, rows in _pairs(section) if folded(key.value) == "cards" else ():
            before = re.sub(r"[^\n]", " ", source.text[: rows.start_mark.index])
            text = before + source.text[rows.start_mark.index : rows.end_mark.index]
            found[name.value] = Source(
                f"{source.name}.yaml".replace(".yaml.yaml", ".yaml"), source.path, text
            )
    return found


def read(source: Source, ruleset: Model) -> Position:
    """Raises RulesError with every value that does not fit."""
    root = compose(source)
    if not isinstance(root, yaml.MappingNode):
        hint = "give it `options:`, `state:` or `seats:`"
        raise fault("type-mismatch", "this file holds no position", Span(source, 0, 0), hint)
    validator = _validator(ruleset)
    reader = _Reader(source, validator.schema)
    content = reader.value(root, validator.schema, ())
    faults = reader.faults + [reader.explained(error) for error in _causes(validator.iter_errors(content))]
    if faults:
        raise RulesError(*in_order(faults))
    return Position(source, content, reader.places)


@lru_cache(maxsize=4)
def _validator(ruleset: Model) -> Any:
    return Draft202012Validator(schemas.of_position(ruleset))


def _pairs(node: yaml.Node | None) -> list[tuple[yaml.Node, yaml.Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def _causes(errors: Any) -> Iterator[ValidationError]:
    """Of an optional value, only why it does not fit its inner type."""
    for error in errors:
        yield from _causes(each for each in error.context if each.relative_schema_path[0] == 0)
        if not error.context:
            yield error


class _Reader:
    """Converts each scalar by what the schema wants there, so that `no` and `010` are never misread."""

    def __init__(self, source: Source, whole: Schema) -> None:
        self.source, self.whole = source, whole
        self.places: dict[Path, Span] = {}
        self.keys: dict[Path, Span] = {}
        self.faults: list[Diagnostic] = []

    def value(self, node: yaml.Node, schema: Schema, path: Path) -> Any:
        self.places[path] = span_of(self.source, node)
        is_blank = (
            isinstance(node, yaml.ScalarNode)
            and not node.style
            and folded(node.value) in ("", "~", "null", "none")
        )
        if "anyOf" in schema:
            return None if is_blank else self.value(node, schema["anyOf"][0], path)
        if "$ref" in schema:
            schema = self.whole["$defs"][unquote(schema["$ref"].rpartition("/")[2])]
        if isinstance(node, yaml.MappingNode):
            return self.mapping(node, schema, path)
        if is_blank and schema.get("type") in ("object", "array"):
            return {} if schema["type"] == "object" else []
        if isinstance(node, yaml.SequenceNode) or schema.get("type") == "array":
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            return [self.value(item, schema.get("items", {}), (*path, n)) for n, item in enumerate(items)]
        return _scalar(node.value, schema)

    def mapping(self, node: yaml.MappingNode, schema: Schema, path: Path) -> dict[str, Any]:
        properties, others = schema.get("properties", {}), schema.get("additionalProperties") or {}
        names = schema.get("propertyNames") or {"enum": list(properties)}
        found: dict[str, Any] = {}
        for key, value in node.value:
            name, span = str(_scalar(key.value, names)), span_of(self.source, key)
            if name in found:
                self.faults.append(Diagnostic("duplicate-key", f"`{name}` is given twice", span))
            self.keys[*path, name] = span
            found[name] = self.value(value, properties.get(name, others), (*path, name))
        return found

    def explained(self, error: ValidationError) -> Diagnostic:
        path = tuple(error.absolute_path)
        span, wanted = self.places[path], error.validator_value
        written = shortened(span.text)
        if error.validator == "enum":
            if "propertyNames" in error.absolute_schema_path:
                span = self.keys[*path, str(error.instance)]
            known = [str(each) for each in error.schema["enum"]]  # type: ignore[index]
            hint = did_you_mean(str(error.instance), known) or f"write {listed(known) or 'nothing here'}"
            return Diagnostic("unknown-name", f"there is no `{shortened(span.text)}` here", span, hint)
        if error.validator in ("minimum", "maximum"):
            bound = "at least" if error.validator == "minimum" else "at most"
            return Diagnostic(
                "out-of-range", f"{written} is out of range", span, f"it must be {bound} {wanted}"
            )
        if error.validator == "type":
            return Diagnostic(
                "type-mismatch", f"{_KINDS[str(wanted)]} should stand here, not `{written}`", span
            )
        return Diagnostic(
            "missing-field" if error.validator == "required" else "unknown-field", error.message, span
        )


def _scalar(text: str, schema: Schema) -> Any:
    if schema.get("type") == "boolean":
        return YES_NO.get(folded(text), text)
    number = re.fullmatch(r"\s*([-+]?[0-9]{1,20})(?:\.0{1,2})?\s*", text)
    if number and schema.get("type") == "integer":
        return int(number[1])
    members = schema.get("enum", ())
    wanted = str(int(number[1])) if number else folded(text)
    alike = [each for each in members if wanted in (str(each), folded(str(each)))]
    return text if text in members or len(alike) != 1 else alike[0]
