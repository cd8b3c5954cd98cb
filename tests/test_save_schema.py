"""The quick check of a save accepts just what jsonschema does."""

import subprocess
import sys
from unittest import mock

from jsonschema import Draft202012Validator

import grammar
from automa.game.saves.save_schema import damage
from tests.support import ROOT, variations

MOVES = [
    {"kind": "wait", "check": "0"},
    {"kind": "answer", "name": "a", "value": 1, "check": "0"},
    {"kind": "report", "name": "a", "value": [], "seat": 1, "check": "0"},
    {"kind": "correct", "name": "a", "value": {"key": [], "to": 1}, "alone": False, "check": "0"},
]
SAVE = {
    "format": 2,
    "edition": 2,
    "asks_faces": False,
    "name": "a",
    "title": "A",
    "seed": 0,
    "options": {},
    "over": False,
    "journal": MOVES * 2,
    "printed_cards": False,
    "follows_rules": False,
    "rules": {"a": ""},
    "data": {"a": ""},
    "cards": {"a": {"file": "a", "text": ""}},
    "position": {"file": "a", "text": ""},
    "action": {"name": "a", "arguments": [], "seat": 1},
}
OTHER_VALUES = [None, True, -1, 1.0, 1.5, "", "report", "correct", [], [1], {}]


def test_both_validators_agree():
    validator = Draft202012Validator(grammar.schema("save"))
    for save in [SAVE, *variations(SAVE, OTHER_VALUES)]:
        if isinstance(save, dict):
            assert (damage(save) is None) == validator.is_valid(save), save


def test_a_valid_save_opens_without_jsonschema():
    code = "import sys, automa; automa.restore(sys.argv[1]); print('jsonschema' in sys.modules)"
    command = [sys.executable, "-c", code, "tests/saves/fractal-format-1.json"]
    assert subprocess.check_output(command, text=True, cwd=ROOT).strip() == "False"


def test_a_damaged_save_is_refused_without_jsonschema():
    with mock.patch.dict(sys.modules, jsonschema=None):
        assert damage({**SAVE, "seed": -1}).cause.startswith("seed must be")
        assert "journal[8]" in damage({**SAVE, "journal": [*MOVES * 2, {"kind": "wait"}]}).cause
