"""Copies of a card in play: separate cards that no question tells apart."""

import json

import pytest

import automa as api
from tests.data.support import write
from tests.support import automa

CARDS = "id,copies,cost\nhut,3,2\nwell,1,4\n"
COMMON = """
type Item:
  cost: number
cards items of Item from "c.csv"
pile deck of Item
pile hand of Item
var damage[items] = 0
"""


def rules(folder, text):
    return write(folder, COMMON + text, {"c.csv": CARDS})


def start(folder, text, **settings):
    return api.load(rules(folder, text)).start(seed=1, **settings)


def asked(game):
    return next(event for event in reversed(game.events) if event["event"] == "ask")


def test_a_tie_between_copies_is_not_asked(tmp_path):
    text = """
choice target(most: number) of c from deck:
  where c.cost <= most
  tie ask "Which?"
game:
  put items on deck
  put target(2) on hand
  put target(4) on hand
"""
    game = start(tmp_path, text)
    assert (game.state()["hand"], asked(game)["choices"]) == (["hut"], ["hut", "well"])
    game.answer("hut")
    assert (game.state()["hand"], game.state()["deck"]) == (["hut", "hut"], ["hut", "well"])


def test_a_list_takes_another_copy_for_each_mention(tmp_path):
    text = 'question taken "Which?": list of Item\n  from deck\n'
    text += "game:\n  put items on deck\n  put taken on hand\n"
    game = start(tmp_path, text)
    assert (asked(game)["choices"], asked(game)["copies"]) == (["hut", "well"], [3, 1])
    game.answer("hut, hut")
    assert (game.state()["hand"], game.state()["deck"]) == (["hut", "hut"], ["hut", "well"])


DAMAGED = """
game:
  if count(deck) == 0:
    put items on deck
    damage[deck[2]] = 5
    put deck[2] on hand
  wait "Look."
  score "Damage" = damage[hand.top]
"""


def test_each_copy_is_a_key_of_its_own_also_in_a_save_and_a_position(tmp_path):
    game = start(tmp_path, DAMAGED)
    assert game.state()["damage"] == {"hut": 0, "hut (copy 2)": 5, "hut (copy 3)": 0, "well": 0}
    assert [event["key"] for event in game.events if event["event"] == "change"] == ["hut (copy 2)"]
    game.correct("damage", 6, key=["hut (copy 2)"])
    game.save(tmp_path / "game.json")
    game.save_position(tmp_path / "position.yaml")
    for again in (
        api.restore(tmp_path / "game.json"),
        start(tmp_path, DAMAGED, position=tmp_path / "position.yaml"),
    ):
        assert again.state() == game.state()
        again.answer()
        assert again.score() == 6


def test_a_position_names_a_card_once_for_each_copy(tmp_path):
    position = tmp_path / "position.yaml"
    position.write_text("state:\n  deck: [hut, well, hut]\n  hand: [hut]\n")
    assert start(tmp_path, DAMAGED, position=position).state()["deck"] == ["hut", "well", "hut"]
    position.write_text("state:\n  deck: [hut, hut, hut]\n  hand: [hut]\n")
    with pytest.raises(api.RulesError, match="already lies in `deck`"):
        start(tmp_path, DAMAGED, position=position)


def test_printed_copies_are_one_answer_and_need_no_question_among_themselves(tmp_path):
    text = "game:\n  put items on deck\n  shuffle deck\n  repeat 4:\n    draw deck onto hand\n"
    game = start(tmp_path, text, printed_cards=True)
    for card in ("hut", "well"):
        assert asked(game)["choices"] == ["hut", "well", None]
        game.answer(card)
    assert game.prompt is None and game.state()["hand"] == ["hut", "hut", "well", "hut"]


ASSUMED = """
question hit "Which?": Item
  assume deck.top
question taken "Which?": list of Item
  from deck
game:
  put items on deck
  shuffle deck
  damage[hit] += 1
  for card in taken:
    damage[card] += 10
  for n in 1..4:
    score "Card {n}" = n * damage[draw deck onto hand]
"""


def test_a_simulation_plays_the_same_games_and_counts_copies_together(tmp_path):
    path = rules(tmp_path, ASSUMED)
    ends = [automa("run", path, "--auto", "--json", "--seed", seed).out.splitlines()[-1] for seed in range(8)]
    figures = json.loads(automa("simulate", path, "--games", 8, "--json").out)
    assert figures["score"]["mean"] == pytest.approx(
        sum(json.loads(end)["score"] for end in ends) / 8, abs=0.01
    )
    assert [(card["label"], card["per_game"]) for card in figures["cards"]] == [
        ("card hut", 3),
        ("card well", 1),
    ]


@pytest.mark.parametrize("again", ["put hut on hand", "put hut under hand", "put [hut] on hand"])
def test_putting_by_id_again_brings_another_copy(tmp_path, again):
    text = f"game:\n  put items on deck\n  put hut on hand\n  repeat 3:\n    {again}\n"
    path = rules(tmp_path, text + '  score "Huts" = count(hand)\n')
    state = api.load(path).start(seed=1).state()
    assert (state["hand"], state["deck"]) == (["hut", "hut", "hut"], ["well"])
    report = automa("simulate", path, "--games", "1", "--jobs", "1", "--score-only", "--json")
    assert json.loads(report.out)["score"]["mean"] == 3


def test_a_report_and_a_position_tell_any_copy_from_the_first(tmp_path):
    text = """
var any_hut: optional Item
var first_hut: optional Item
event hit(card: Item) "Hit":
  any_hut = card
  first_hut = deck[1]
game:
  if deck == []:
    put items on deck
    put deck[2] on hand
  wait "Look."
  score "Any" = 1 if any_hut in hand else 0
  score "First" = 10 if first_hut in hand else 0
"""
    game = start(tmp_path, text)
    game.report("hit", "hut")
    game.save_position(tmp_path / "position.yaml")
    for each in (game, start(tmp_path, text, position=tmp_path / "position.yaml")):
        each.answer()
        assert each.score() == 1
