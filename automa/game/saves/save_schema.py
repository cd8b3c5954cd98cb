"""Checks a save against `grammar/schemas/save.json`."""

from typing import Any, NamedTuple

import grammar
from dsl.text.wording import shortened


class Damage(NamedTuple):
    cause: str
    place: str = ""


def damage(document: dict[str, Any]) -> Damage | None:
    from jsonschema import Draft202012Validator  # slow to import

    validator = Draft202012Validator(grammar.schema("save"))
    sample = dict(document)
    if isinstance(journal := document.get("journal"), list):
        sample["journal"] = list({_shape(entry): entry for entry in journal}.values())
    if validator.is_valid(sample):
        return None
    error = next(validator.iter_errors(document))  # the whole of it, so that a move has its own number
    return Damage(shortened(error.message, 200), error.json_path.removeprefix("$.") if error.path else "")


def _shape(entry: Any) -> object:
    """All that the schema tests of a move, so that one move of each shape stands for the rest."""
    # Whether a float is a whole number depends on its value.
    if type(entry) is not dict or type(entry.get("kind")) is not str or type(entry.get("seat")) is float:
        return id(entry)
    value = entry.get("value")
    inside = (*value, type(value.get("key"))) if type(value) is dict else ()
    return entry["kind"], *entry, *map(type, entry.values()), inside
