"""Positions, `automa do`, and answering by number."""

import json
import re
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

import automa as api
from tests.support import HEADER, ROOT, automa, write_rules

RULES = """
shared option bandits: number within 1..2 = 1
option greedy: yes_no = no
seats "Bandit {seat}" = bandits

type Town:
  roads: list of Town = []
type Loot:
  coins: number
type Trip:
  target: Town
  pace: number = 1

shared cards towns of Town:
  | id    | roads          |
  | ash   | [birch, cedar] |
  | birch | [ash]          |
  | cedar | [ash]          |
cards loot of Loot:
  | id | coins |
  | 1  | 1     |
  | 2  | 2     |
cards relics of Loot:
  | id | coins |
  | 2  | 5     |

pile bag of Loot
pile spent of Loot
shared var gold[towns]: number within 0..9 = 0
var here: optional Town = none
var trips: list of Trip = []
var motto: optional text = none
var luck = random(1..1000)
var fate = luck + 1
var hired[1..2] = 0

graph county of town from towns:
  joins other in town.roads

position:
  require sum([gold[town] for town in towns]) <= 10 else "there is only 10 gold"

decision raid "Raid" of trip from [Trip(town) for town in reach(county, here, 1)]:
  where gold[trip.target] > 0 "reach gold"
  prefer highest gold[trip.target] "The richest"
  tie ask "You decide"
  then go(trip) "Move it."

action go(trip: Trip):
  tell "Go to {trip.target}."
  here = trip.target
  trips += [trip]
  gold[here] -= 1

action spend:
  let card = draw bag onto spent
  hired[1] += card.coins + fate + (1 if greedy and motto == none else 0)

tree plan "Plan":
  do hurry
action hurry:
  require do raid
action morning "Morning":
  do plan
action day:
  do morning

game:
  if here != none:
    do day
"""
TIE = "state:\n  here: ash\n  gold: {birch: 2, cedar: 2}\n"
OWN_MAP = """\
options: {bandits: 2, greedy.2: yes}
cards:
  Towns:
    # the coast
    quay: {roads: [reef]}
    reef:
      roads: [quay]
# how it stands
state:
  gold: {reef: 3}
  bag: [relics 2, 1, loot 2]
  motto: "none"
  hired: {2: 1}
seats:
  2: {here: quay, spent: [1]}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rules(tmp_path, RULES)


def do(position, *arguments, input=""):
    Path("now.yaml").write_text(position, encoding="utf-8")
    return automa("do", "rules.automa", *arguments, "--position", "now.yaml", input=input)


def test_an_order_names_its_step_trees_and_decision():
    result = do("state: {here: ash, gold: {birch: 1, cedar: 2}}", "day")
    assert result.out.endswith(
        "Go to cedar.\n    by: Morning > Plan > Raid\n    why: reach gold; The richest\n"
    )


def test_an_action_that_says_nothing_still_has_an_outcome():
    assert do("state: {bag: 1}", "spend").out.endswith(": done.\n")
    assert do("state: {here: ash}", "raid").out.splitlines()[-1].startswith("Raid: ")


def test_a_tie_among_records_is_answered_by_number():
    result = do(TIE, "raid", input="7\n2\n")
    assert "  1) target birch, pace 1\n  2) target cedar, pace 1\n" in result.out
    assert "> target cedar, pace 1\nGo to cedar.\n" in result.out
    assert "give a number from 1 to 2" in result.err
    Path("answers.yaml").write_text("raid: 1")
    assert "Go to birch." in do(TIE, "raid", "--answers", "answers.yaml").out


def test_an_unanswered_tie_says_how_to_answer_and_writes_nothing():
    result = do(TIE, "raid", "--output", "next.yaml")
    assert result.status == 1 and not Path("next.yaml").exists()
    assert all(words in result.err for words in ("a number from 1 to 2", "`raid: ANSWER`", "--auto"))


def test_play_starts_from_a_position_and_resumes():
    Path("now.yaml").write_text(TIE)
    result = automa("play", "rules.automa", "--position", "now.yaml", "--save", "game.json", input="quit\n")
    assert "2) target cedar, pace 1" in result.out
    Path("now.yaml").unlink()
    result = automa("play", "--resume", "game.json", input="2\nundo\n1\nquit\n")
    assert "Go to cedar." in result.out and "Go to birch." in result.out
    assert "{" not in result.out


def test_a_program_gets_orders_reasons_and_the_position():
    answer = json.dumps({"answer": {"target": "cedar", "pace": 1}})
    events = [json.loads(line) for line in do(TIE, "day", "--json", input=answer).out.splitlines()]
    (order,) = (event for event in events if event["event"] == "tell")
    assert order["by"] == ["Morning", "Plan", "Raid"]
    assert order["why"] == ["reach gold; a tie, settled by the player"]
    assert events[-1]["state"]["gold"] == {"birch": 2, "cedar": 1}
    assert yaml.safe_load(events[-1]["text"])["state"] == events[-1]["state"]


def test_the_resulting_position_loads_back_to_the_same_state():
    result = do(OWN_MAP, "raid", "--seat", 2, "--seed", 1, "--output", "next.yaml")
    assert result.status == 0, result.err
    rules = api.load("rules.automa")
    first = rules.do("raid", position="now.yaml", seat=2, seed=1)
    again = rules.start(position="next.yaml", seed=2)
    assert [again.state(seat) for seat in (1, 2)] == [first.state(seat) for seat in (1, 2)]
    assert (again.state(2)["here"], again.state()["motto"]) == ("reef", "none")
    again.save_position("again.yaml")
    assert Path("again.yaml").read_text() == Path("next.yaml").read_text()


def test_a_save_holds_its_position_and_action():
    Path("now.yaml").write_text(OWN_MAP)
    game = api.load("rules.automa").do("raid", position="now.yaml", seat=2)
    game.save("game.json")
    Path("now.yaml").unlink()
    assert api.restore("game.json").events == game.events


@pytest.mark.parametrize(
    ("position", "code", "line"),
    [
        ("state:\n  gold:\n    ash: 1\n    oak: 1", "unknown-name", 4),
        ("state:\n  bag: []\n  here: oak", "unknown-name", 3),
        ("state:\n  here: [ash]", "type-mismatch", 2),
        ("state:\n  bag: []\n  luck:", "type-mismatch", 3),
        ("state:\n  gold:\n    ash: 10", "out-of-range", 3),
        ("state:\n  gold:\n    ash: 9\n    birch: 2\n  luck: 1", "bad-position", 4),
        ("state:\n  bag: [1]\n  spent:\n    - loot 2\n    - 1", "bad-position", 5),
        ("state:\n  bag: [2]", "bad-position", 2),
        ("state:\n  trips:\n    - target: ash\n      pase: 2", "unknown-field", 4),
        ("state:\n  trips:\n    - pace: 2", "missing-field", 3),
        ("cards:\n  towns:\n    a: {roads: []}\n    b: {roads: [a]}", "bad-edge", 4),
        ("cards:\n  towns:\n    a: {roads: []}\n    b: {roads: [c]}", "type-mismatch", 4),
        ("state: {}\ncards:\n  tons:\n    a: {roads: []}", "unknown-name", 3),
        ("state: {}\ncards:\n  towns:", "missing-field", 3),
        ("options:\n  greedy: no\n  bandits: 3", "out-of-range", 3),
        ("options:\n  greedy: maybe", "type-mismatch", 2),
        ("options:\n  greedy.2: yes", "bad-position", 2),
        ("seats:\n  2:\n    here: ash", "bad-position", 2),
        ("state: {here: ash}\nseats:\n  1: {here: birch}", "bad-position", 3),
        ("options: {bandits: 2}\nseats:\n  2: {gold: {ash: 1}}", "unknown-name", 3),
        ("state:\n\there: ash", "syntax", 2),
        ("- ash", "type-mismatch", 1),
    ],
)
def test_a_fault_is_shown_at_its_line(position, code, line):
    result = do(position, "raid")
    assert result.status == 1
    assert f"error[{code}]" in result.err and f"now.yaml:{line}:" in result.err, result.err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["rade"], "did you mean `raid`?"),
        (["raid", "--seat", 2], "there is no seat 2"),
        (["raid", "--option", "bandits=5"], "from 1 to 2"),
        (["raid", "--output", "rules.automa"], "already exists"),
        (["raid", "--output", "nowhere/next.yaml"], "no folder"),
    ],
)
def test_wrong_usage_is_refused(arguments, words):
    result = do(TIE, *arguments)
    assert result.status == 2 and words in result.err


def test_the_schema_of_a_position():
    validator = Draft202012Validator(json.loads(automa("schema", "rules.automa", "position").out))
    assert validator.is_valid(yaml.safe_load(TIE))
    assert not validator.is_valid({"state": {"here": "oak"}})


def test_the_linter_allows_for_what_a_position_fills():
    found = json.loads(automa("lint", "rules.automa", "--format", "json").out)
    assert [each["message"] for each in found] == ["the action `spend` is never used"]


def test_the_map_recipe_says_what_its_page_shows():
    page = (ROOT / "docs/recipes.md").read_text(encoding="utf-8").split("## A map\n")[1]
    rules, position, said = re.findall(r"^```\w+\n(.*?)^```", page, re.M | re.S)[:3]
    Path("rules.automa").write_text(HEADER + rules, encoding="utf-8")
    assert do(position, "raid").out.endswith(said)
    assert automa("lint", "rules.automa", "--strict").status == 0
