"""What each card does to the score, on rulesets whose true effects follow from arithmetic."""

import json
import re
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from automa.simulation.card_effects import effect
from automa.simulation.tally import Spread
from interpreter.runtime.left_out import LeftOut
from tests.support import automa, write_rules

PRIZES = """
    type Prize:
      pay: number
    cards prizes "Prizes" of Prize from "prizes.csv"
    pile deck of Prize
    pile won of Prize
    action win:
      score "Pay" = (draw deck onto won).pay
"""
SHUFFLED = "put prizes on deck\n  shuffle deck"
DRAW_TWO = "repeat 2:\n    do win"
DRAW_ALL = "while count(deck) > 0:\n    do win"
PAYS = [0, 1, 2, 5, 12]


@pytest.fixture
def rules(tmp_path):
    def rules(*game, rows=tuple(f"{pay},1" for pay in PAYS), more=""):
        (tmp_path / "prizes.csv").write_text("\n".join(["pay,copies", *rows]))
        lines = "".join(f"  {line}\n" for line in game)
        return write_rules(tmp_path, PRIZES.replace("\n    ", "\n") + f"{more}\ngame:\n{lines}")

    return rules


def effects(*arguments):
    result = automa("simulate", *arguments, "--json")
    assert result.status == 0, result.err
    return json.loads(result.out)["card_effects"]["cards"]


def covers(card, truth):
    return card["ci95"][0] <= truth <= card["ci95"][1]


def effect_among_two_draws(pay):
    return 2 * sum(PAYS) / 5 - 2 * (sum(PAYS) - pay) / 4


@pytest.mark.parametrize("deal", [SHUFFLED, "put shuffled(prizes) on deck"])
def test_a_card_is_worth_what_it_adds_to_the_mean_draw(rules, deal):
    cards = effects(rules(deal, DRAW_TWO), "--games", 8000)
    assert [card["mean"] for card in cards] == pytest.approx(list(map(effect_among_two_draws, PAYS)), abs=0.9)
    assert cards[0]["clear"] and cards[4]["clear"]


@pytest.mark.parametrize(
    "deal", [SHUFFLED, "put prizes on deck", "for card in prizes:\n    put card on deck"]
)
def test_a_card_that_always_comes_up_is_worth_its_pay(rules, deal):
    cards = effects(rules(deal, DRAW_ALL), "--games", 200)
    assert [card["ci95"] for card in cards] == [[pay, pay] for pay in PAYS]
    assert [card["clear"] for card in cards] == [False, True, True, True, True]


def test_a_blank_card_gets_no_credit_for_long_games(rules):
    """Games with any card in them are longer and score more. Each card pays 0, so it does nothing."""
    long = 'let turns = random([1, 1, 4])\n  repeat turns:\n    do win\n  score "Turns" = 10 * turns'
    cards = effects(rules(SHUFFLED, long, rows=["0,1"] * 5), "--games", 400)
    assert [(card["mean"], card["clear"]) for card in cards] == [(0, False)] * 5


def test_copies_are_left_out_together(rules):
    path = rules(SHUFFLED, DRAW_ALL, rows=["2,3", "5,1"])
    assert [(card["copies"], card["mean"]) for card in effects(path, "--games", 100)] == [(3, 6), (1, 5)]
    assert re.search(
        r"Card 1, all 3 copies +\+6\.00 ± 0\.00 \*", automa("simulate", path, "--games", 100).out
    )


def test_a_card_is_taken_from_every_automa(rules):
    turns = (
        "for n in seats:\n    as n:\n      put prizes on deck\n      while count(deck) > 0:\n        do win"
    )
    cards = effects(rules(turns, more="seats = 2"), "--games", 200)
    assert [card["mean"] for card in cards] == [2 * pay for pay in PAYS]


def test_a_card_that_the_rules_need_has_no_figure(rules):
    path = rules(SHUFFLED, "repeat 3:\n    do win", rows=["1,1", "2,3"])
    spare, needed = effects(path, "--games", 100, "--seed", 5)
    assert spare["mean"] < 0 and spare["failure"] is None
    assert (needed["mean"], needed["failure"]["seed"]) == (None, 5)
    text = " ".join(automa("simulate", path, "--games", 100).out.split())
    assert "all 3 copies needed" in text and "no card to draw" in text


def test_a_card_that_lies_in_no_pile_has_no_figure(tmp_path):
    text = "type Deed:\n  deed: action\ncards deeds of Deed:\n  1:\n    deed: win\n"
    text += 'action win:\n  score "A" = 1\n'
    path = write_rules(tmp_path, text + "game:\n  do deeds[1].deed\n")
    assert [card["mean"] for card in effects(path, "--games", 100)] == [None]
    assert "in no pile" in automa("simulate", path, "--games", 100).out


def test_too_few_games_give_no_figures_but_say_how_many_would(rules):
    path = rules(SHUFFLED, DRAW_TWO)
    needed = int(re.search(r"at\s+least\s+(\d+)\s+games", automa("simulate", path, "--games", 50).out)[1])
    assert all(card["mean"] is None for card in effects(path, "--games", needed - 1))
    assert all(card["mean"] is not None for card in effects(path, "--games", needed))


def test_leaving_a_gap_keeps_every_order_equally_likely():
    def stream_of(*numbers):
        return iter(numbers).__next__

    orders = []
    for numbers in ((a / 4, b / 3 + 0.01, c / 2) for a in range(4) for b in range(3) for c in range(2)):
        left_out = LeftOut(["x"])
        cards = list(left_out.others(["a", "x", "b", "c"], "deck"))
        left_out.shuffle(stream_of(*numbers), cards, "deck")
        orders.append(tuple(cards))
    assert sorted(orders) == sorted(list(permutations("abc")) * 4)


def test_the_intervals_of_whole_runs_cover_the_true_effects(rules):
    path = rules(SHUFFLED, DRAW_TWO)
    runs = [effects(path, "--games", 200, "--seed", 1000 * run) for run in range(40)]
    truths = list(map(effect_among_two_draws, PAYS))
    assert fmean(covers(*pair) for cards in runs for pair in zip(cards, truths, strict=True)) >= 0.92


@pytest.mark.parametrize("pairs", [8, 30, 120])
@pytest.mark.parametrize("percent", [2, 10, 30, 50])
def test_the_interval_covers_a_card_that_pays_10_now_and_then(pairs, percent):
    outcomes, random = [10] * percent + [0] * (100 - percent), Random(1)
    found = [effect(Spread.of(random.choices(outcomes, k=pairs)), Spread.of(outcomes), 1) for _ in range(300)]
    assert fmean(covers(each, percent / 10) for each in found) >= 0.9


def test_among_forty_cards_that_do_nothing_a_clear_one_is_rare():
    random, dice = Random(1), [a - b for a in range(6) for b in range(6)]
    scores = Spread.of(range(6))
    runs = [[effect(Spread.of(random.choices(dice, k=30)), scores, 40) for _ in range(40)] for _ in range(60)]
    assert 0.02 < fmean(not covers(card, 0) for cards in runs for card in cards) < 0.07
    assert sum(any(card["clear"] for card in cards) for cards in runs) <= 6


@pytest.mark.parametrize("name", ["harbour", "caravan", "funfair"])
def test_the_default_report_has_a_figure_for_every_card_in_play(name):
    cards = effects(name)
    assert len(cards) == {"harbour": 4, "caravan": 5, "funfair": 28 + 10}[name]
    assert all(card["ci95"] for card in cards)


LABELLED = """
    enum Level: src_a "Gentle", src_b "Fierce"
    option src_level "Level": Level = src_a
    var src_coins "Coins" = 0
    question src_rich "Are you rich?": yes_no
      assume src_coins < 2
    type Order:
      src_effect: action
    stand_in cards src_orders "Orders" of Order:
      | id | src_effect                |
      | 1  | src_tax or else src_beg   |
      | 2  | src_turn                  |
    face order "<i>Errand" of Order
    pile src_deck of Order
    pile src_done of Order
    action src_tax "Tax":
      require src_rich
      src_coins += 1
    action src_beg "Beg":
      src_coins += 2
    action src_idle "Idle":
      done
    tree src_turn "Turn":
      if src_level == src_b:
        do src_idle
      else:
        do src_beg
    when src_coins >= 2:
      do src_tax or else src_beg
    game:
      put src_orders on src_deck
      shuffle src_deck
      while count(src_deck) > 0:
        let order = draw src_deck onto src_done
        do order.src_effect
      score "Purse" = src_coins
"""


@pytest.mark.parametrize("flags", [(), ("--vary", "src_level")])
def test_reports_use_labels_and_json_keeps_names(tmp_path, flags):
    path, page = write_rules(tmp_path, LABELLED), tmp_path / "report.html"
    text = automa("simulate", path, "--games", 80, "--html", page, *flags).out
    html = page.read_text(encoding="utf-8")
    for words in ("Errand (card 1): Beg in place of Tax", "Turn: Beg", "Are you rich?", "Gentle", "Orders"):
        assert words in text and words in html
    assert "src" not in (text + html).lower() and "<i>" not in html
    assert html.count('class="interval"') >= 2
    report = automa("simulate", path, "--games", 80, "--json", *flags).out
    assert '"src_tax"' in report and '"src_orders"' in report and "Errand" not in report
