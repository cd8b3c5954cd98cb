"""Checks a save against `grammar/schemas/save.json`.

jsonschema is slow and needs native code, so fastjsonschema decides, and jsonschema only words a fault.
"""

import json
import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

import grammar
from dsl.text.wording import shortened


class Damage(NamedTuple):
    cause: str
    place: str = ""


def damage(document: dict[str, Any]) -> Damage | None:
    from fastjsonschema import JsonSchemaValueException

    sample = dict(document)
    if isinstance(journal := document.get("journal"), list):
        sample["journal"] = list({_shape(entry): entry for entry in journal}.values())
    try:
        _validator()(sample)
    except JsonSchemaValueException:
        return _described(document)
    return None


def _shape(entry: Any) -> Hashable:
    """All that the schema tests of an ordinary move, so that one move of each shape stands for the rest."""
    if type(entry) is dict and entry.get("kind") in ("answer", "wait") and "seat" not in entry:
        return entry["kind"], *entry, *map(type, entry.values())
    return id(entry)


@cache
def _validator() -> Callable[[Any], object]:
    from fastjsonschema import compile

    def with_ref_apart(part: dict[str, Any]) -> dict[str, Any]:
        # fastjsonschema ignores the keywords beside a `$ref`, as older drafts did.
        return {"allOf": [{"$ref": part.pop("$ref")}], **part} if "$ref" in part else part

    schema = json.loads(json.dumps(grammar.schema("save")), object_hook=with_ref_apart)
    validator: Callable[[Any], object] = compile(schema)
    return validator


def _described(document: dict[str, Any]) -> Damage:
    try:
        from jsonschema import Draft202012Validator
    except ImportError:  # where there is no native code
        return _described_briefly(document)
    error = next(Draft202012Validator(grammar.schema("save")).iter_errors(document))
    return Damage(shortened(error.message, 200), error.json_path.removeprefix("$.") if error.path else "")


def _described_briefly(document: dict[str, Any]) -> Damage:
    from fastjsonschema import JsonSchemaValueException

    try:
        _validator()(document)  # the whole of it, so that a move has its own number
    except JsonSchemaValueException as error:
        return Damage(shortened(re.sub(r"^data[. ]", "", error.message), 200))
    raise AssertionError("a sample of the moves failed where all of them pass")
