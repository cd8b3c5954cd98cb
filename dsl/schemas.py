"""JSON Schemas made from a ruleset's types. A card is its id, a member its name, an action its words."""

from typing import Any
from urllib.parse import quote

from dsl import limits, symbols, types
from dsl.check.rows import is_required
from dsl.types import Type

Schema = dict[str, Any]

DIALECT = "https://json-schema.org/draft/2020-12/schema"
_PLAIN: dict[Type, Schema] = {
    types.YES_NO: {"type": "boolean"},
    types.TEXT: {"type": "string"},
    types.ACTION: {"type": "string", "minLength": 1, "description": "An action, or a chain of actions."},
    types.NOTHING: {"not": {}},
    types.UNKNOWN: {},
}


def of_type(type: Type) -> Schema:
    """A whole schema. To put it inside another, move its `$defs`, if it has any, to the outermost."""
    builder = _Builder()
    return builder.whole(builder.value(type))


def of_data(data: symbols.Data) -> Schema:
    """The rows of a set of cards or a table. An owner's cards may have other ids than the ruleset's."""
    builder = _Builder(open_ids=data.key.type if data.kind == "cards" else None)
    heading = {"$schema": DIALECT, "title": data.label} | ({"description": data.help} if data.help else {})
    return builder.whole(heading | {"type": "array", "items": builder.record(data.record)})


class _Builder:
    def __init__(self, open_ids: Type | None = None) -> None:
        self.open_ids = open_ids
        self.records: dict[str, types.Record] = {}

    def whole(self, schema: Schema) -> Schema:
        """Records are written once and referred to, because they may hold each other."""
        defined: dict[str, Schema] = {}
        while missing := [name for name in self.records if name not in defined]:
            defined |= {name: self.record(self.records[name]) for name in missing}
        return schema | {"$defs": defined} if defined else schema

    def record(self, record: types.Record) -> Schema:
        fields = record.fields.values()
        return {
            "type": "object",
            "properties": {field.name: self.value(field.type) for field in fields},
            "required": [field.name for field in fields if is_required(field)],
            "additionalProperties": False,
        }

    def value(self, type: Type) -> Schema:
        match type:
            case types.Number(within):
                low, high = (within.start, within.stop - 1) if within else (-limits.NUMBER, limits.NUMBER)
                return {"type": "integer", "minimum": low, "maximum": high}
            case types.Enum(of_ids=True) if type is self.open_ids:
                return {"type": ["integer", "string"], "minLength": 1}
            case types.Enum():
                return {"enum": list(type.members)}
            case types.List(item):
                return {"type": "array", "items": self.value(item)}
            case types.Optional(inner):
                return {"anyOf": [self.value(inner), {"type": "null"}]}
            case types.Record(is_card=True):
                return self.value(type.fields["id"].type)
            case types.Record():
                self.records[type.name] = type
                return {"$ref": f"#/$defs/{quote(type.name)}"}
        return dict(_PLAIN[type])
