"""An outline in a game. tests/language/outlines/ has its wording."""

from automa.game.rules import load_rules
from automa.game.session import Session
from dsl.text import i18n
from interpreter.playthrough import Playthrough, assumed
from interpreter.runtime import events
from tests.support import rules_of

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
