"""Our validator finds just what jsonschema does."""

from jsonschema import Draft202012Validator

from dsl.data import schemas
from dsl.data.validation import violations
from tests.support import rules_of, variations

RULES = """
enum Good: fish, salt
type Crate:
  good: Good
  weight: number within 1..5 = 1
  inner: optional Crate = none
type Order:
  name: text
  urgent: yes_no
  crates: list of Crate
  effect: action
action rest:
  tell "Rest."
cards orders of Order:
  | id | name | urgent | crates | effect |
  | 1  | "A"  | yes    | []     | rest   |
pile deck of Order
var stock[Good]: number within 0..3 = 0
var held: optional Crate
option level "Level": Good = fish
game:
  do rest
"""
CRATE = {"good": "fish", "weight": 2, "inner": {"good": "salt", "inner": None}}
ROWS = [{"id": 7, "name": "", "urgent": True, "crates": [CRATE], "effect": "rest"}]
POSITION = {
    "options": {"level": "salt"},
    "cards": {"orders": [1]},
    "state": {"deck": [1], "stock": {"fish": 3}, "held": CRATE},
    "seats": {"1": {"held": None}},
}
OTHER_VALUES = [None, True, False, -1, 0, 1, 6, "", "fish", [], [1], {}]


def causes(errors):
    for error in errors:
        yield from causes(each for each in error.context if each.relative_schema_path[0] == 0)
        if not error.context:
            is_name = "propertyNames" in error.absolute_schema_path
            yield "propertyNames" if is_name else error.validator, tuple(error.absolute_path)


def test_both_validators_find_the_same_faults_in_the_same_places():
    ruleset = rules_of(RULES).ruleset
    keywords = set()
    for schema, valid in (
        (schemas.of_data(ruleset.names["orders"]), ROWS),
        (schemas.of_position(ruleset), POSITION),
    ):
        reference = Draft202012Validator(schema)
        assert list(violations(valid, schema)) == []
        for value in variations(valid, OTHER_VALUES):
            found = {(each.keyword, each.path) for each in violations(value, schema)}
            assert found == set(causes(reference.iter_errors(value))), value
            keywords |= {keyword for keyword, _ in found}
    assert len(keywords) == 8
