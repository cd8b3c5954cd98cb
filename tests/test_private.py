"""`private` and `locked`, wherever a player could meet them."""

from dataclasses import replace

import pytest

import automa as api
from automa.game.session import Session
from automa.presentation import narration
from dsl.diagnostics import RulesError
from dsl.translations.extraction import extract
from interpreter.options import resolve_options
from interpreter.playthrough import answered
from tests.support import automa, rules_of, write_rules
from tests.web.client import start

RULES = """
enum Town: ash, birch
type Chit:
  pay: number
var coins "Coins" = 0
locked var round "Round" = 1
var carts[Town] "Carts" = 2
private var tries "Tries" = 4
private var zz_echo = 0
private track zz_mood:
  | step | zz_depth |
  | 0    | 1        |
private table zz_rates:
  | zz_key | zz_rate |
  | 1      | 7       |
private cards zz_chits of Chit:
  | id | pay |
  | 81 | 1   |
  | 82 | 2   |
  | 83 | 3   |
private pile zz_bag of Chit
private pile zz_used of Chit
private graph zz_road of town from Town:
  joins other in [each for each in Town if each != town]
when coins > 2:
  zz_echo = 1
define rate = zz_rates[1].zz_rate
action pay "Pay":
  tell "It pays {rate}."
tree turn "Turn":
  if tries > 3: do pay
  else: fail
game:
  put zz_chits on zz_bag
  shuffle zz_bag
  draw zz_bag onto zz_used
  do turn
  coins = count(zz_road) + zz_echo + zz_mood.zz_depth - 3
  wait "Your turn."
"""


def is_clean(text):
    return "zz" not in text.lower() and not any(f"ard {id}" in text for id in (81, 82, 83))


@pytest.mark.parametrize("flags", [[], ["--printed-cards"]])
def test_the_terminal_shows_only_what_follows_from_private_things(tmp_path, flags):
    typed = "state\nwhy\ncorrect coins 3\ncorrect round 2\ncorrect tries 2\nquit\n"
    result = automa("play", write_rules(tmp_path, RULES), *flags, input=typed)
    out = result.out + result.err
    assert is_clean(out.replace(str(tmp_path), "")), out
    assert "It pays 7." in out and "“Tries” was more than 3" in out and "Round" in out
    assert "`round` cannot be corrected: the rules have locked it" in out
    assert "`tries` cannot be corrected: it is private to the rules" in out


def test_the_browser_shows_and_offers_nothing_private(tmp_path):
    page = start(tmp_path, RULES)
    assert "Round" in page.text and "Carts" in page.text and 'class="edge"' not in page.html
    offers = page.visit("/report")
    assert "Coins (now 0)" in offers.text and "Round (now" not in offers.text and "Tries" not in offers.text
    assert is_clean(page.text + offers.text + page.visit("/log").text)


def test_programs_see_private_state_but_cannot_correct_it(tmp_path):
    game = api.load(write_rules(tmp_path, RULES)).start(seed=1)
    assert game.state()["tries"] == 4 and len(game.state()["zz_bag"]) == 2
    assert [each["event"] for each in game.events if each.get("private")] == ["put", "shuffle", "draw"]
    for name, cause in {"tries": "private", "zz_mood": "private", "round": "locked"}.items():
        with pytest.raises(api.InputError, match=cause):
            game.correct(name, 0)


def test_nothing_private_is_printed_or_translated(tmp_path):
    path, output = write_rules(tmp_path, RULES), tmp_path / "print.html"
    assert automa("print", path, "--output", output).status == 0
    assert "zz " not in output.read_text().lower() and "“Coins”, “Round” and “Carts”." in output.read_text()
    assert "private" in automa("sheet", path, "zz_chits").err
    assert is_clean(automa("run", path, "--auto").out)
    assert is_clean(" ".join(entry.id for entry in extract(rules_of(RULES).ruleset)))


@pytest.mark.parametrize("shown", ["tries", "zz_bag", "zz_rates", "zz_mood.step", "zz_chits", "zz_road"])
def test_a_panel_cannot_show_a_private_thing(shown):
    with pytest.raises(RulesError, match="is private, so no screen can show it"):
        rules_of(f'{RULES}panel "All":\n  show {shown}\n')


def test_a_stand_in_cannot_be_private():
    with pytest.raises(RulesError, match="both `stand_in` and `private`"):
        rules_of(RULES.replace("private table", "private stand_in table"))


def test_a_printed_card_on_a_private_pile_is_in_the_box():
    rules = rules_of("""
        type Order:
          pay: number = 0
        cards orders "Orders" of Order:
          | id |
          | 1  |
          | 2  |
          | 3  |
        pile deck "Deck" of Order
        pile row "Row" of Order
        private pile zz_aside of Order
        game:
          put orders on deck
          shuffle deck
          put deck.top on zz_aside
          shuffle zz_aside
          draw zz_aside onto row
          wait "Done."
    """)
    session = Session(rules, replace(resolve_options(rules.program, {}), printed_cards=True), 1)
    assert (
        session.prompt.text == 'Look at the card from the "Deck" pile that went back in the box. Which is it?'
    )
    session.move(answered(session.prompt, session.prompt.domain.read(2)))
    assert [line.text for line in narration.narrate(rules, session.game)][2:] == [
        'Put 1 face-down card from the "Deck" pile, without looking, back in the box.',
        'Put card 2 (Orders) on the "Row" pile.',
        "Row: card 2",
    ]
