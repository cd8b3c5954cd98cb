"""An outline in a game. tests/language/outlines/ has its wording."""

import json

import pytest

from automa.game.rules import load_rules
from automa.game.session import Session
from dsl.text import i18n
from interpreter.playthrough import Playthrough, assumed
from interpreter.runtime import events
from tests.support import automa, rules_of, write_rules

RULES = """
question is_stormy "Is there a storm?": yes_no
action rest:
  tell "Rest."
tree voyage "Voyage":
  if is_stormy:
    do rest
  else:
    fail
game:
  outline voyage
"""


def test_an_outline_becomes_words_only_when_it_is_shown():
    rules = rules_of(RULES)
    (told,) = (
        each
        for each in Session(rules, rules.resolve_options({}), 1).game.events
        if isinstance(each, events.Tell)
    )
    german = i18n.Language(
        "de",
        i18n.Catalog("de", messages={"If not, stop.": ["Sonst: Ende."]}),
        i18n.Catalog("de", messages={"Is there a storm?": ["Stürmt es?"], "Rest.": ["Raste."]}),
    )
    assert str(told.text).endswith("1. Is there a storm? If not, stop.\n2. Rest.")
    with i18n.using(german):
        assert str(told.text).endswith("1. Stürmt es? Sonst: Ende.\n2. Raste.")


def test_a_quick_game_of_fractal_replays_without_its_outlines():
    rules = load_rules("fractal")
    played = Session(rules, rules.resolve_options({"pace": "quick", "faction": "txingur"}), 3)
    played.play_on(lambda _, prompt: assumed(prompt))
    assert any(isinstance(each, events.Tell) and each.is_outline for each in played.game.events)
    journal = played.game.journal
    unheard = Playthrough(rules.program, played.settings, 3, journal, skipped=len(journal)).run(verify=True)
    assert unheard.events[-1] == played.game.events[-1]


DECLARED = """
hidden var greed = random(1..3)
var zero = 0
var marks[1..2] = 0
define none_known: optional list of number = none
type Card:
  n: number
cards lot of Card:
  | id | n |
  | 1  | 1 |
pile deck of Card
pile hand of Card
question is_stormy "Is there a storm?": yes_no
  assume no
question ships "How many?": number within 0..3
decision trade of n from none_known:
  where yes "trade"
  then plain "Pay {1 / zero}."
action plain:
  done
tree later:
  if is_stormy: fail
  else: do plain
"""


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("marks[1] += 1", None),
        ("do later", None),
        ('tell "{1 / zero}"', "divides by zero"),
        ("do trade", "divides by zero"),
        ("zero = ships", "not a yes or no"),
        ('wait "Go."', "waits"),
        ("zero = random(1..2)", "uses chance"),
        ("zero = greed", "hidden state"),
        ("put deck on hand", "face-down"),
        ("remove deck", "moves cards"),
        ("zero = deck.top.n", "face-down"),
        ("end game", "ends the game"),
    ],
)
def test_a_simulation_meets_an_outlines_fault_and_keeps_none_of_its_changes(tmp_path, line, fault):
    game = 'game:\n  put lot on deck\n  shuffle deck\n  outline plan\n  wait "Go."\n  score "S" = marks[1]\n'
    path = write_rules(tmp_path, f"{DECLARED}action plan:\n  if is_stormy:\n    {line}\n{game}")
    report = json.loads(automa("simulate", path, "--games", 1, "--json").out)
    if fault:
        assert fault in report["failures"][0]["error"]
    else:
        assert report["score"]["max"] == 0
        assert all(each["tried_per_game"] == 0 for each in report["actions"])
