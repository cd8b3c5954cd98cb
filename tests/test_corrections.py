"""Setting a counter or a track to what the table shows."""

import json

import pytest

import automa as api
from automa.game.rules import bundled, load_rules
from dsl.model import symbols, types
from tests.support import automa, write_rules

RULES = """
enum Good: fish, spice
seats "Rival {seat}" = 2
shared var round "Round" = 1
var coins "Coins": number within 0..9 = 0
var cargo[Good] "Cargo" = 0
hidden var plan = 1
track fame "Fame":
  | step | pay |
  | 0    | 0   |
  | 1    | 2   |
  | 2    | 4   |
question ready "Ready?": yes_no
when coins >= 5:
  tell "It is rich."
display:
  fame: purple "★"
game:
  wait "Your turn."
  if ready:
    wait "Again."
"""


@pytest.fixture
def rules(tmp_path):
    return write_rules(tmp_path, RULES)


def test_a_correction_made_alone_sets_one_value_and_sets_nothing_off(rules):
    game = api.load(rules).start()
    events = game.correct("coins", 7, seat=2, alone=True) + game.correct("fame", 2, seat=1) + game.answer()
    assert [(game.state(seat)["coins"], game.state(seat)["fame"]) for seat in (1, 2)] == [(0, 2), (7, 0)]
    assert "tell" not in [event["event"] for event in events]


EFFECTS = """
var fame "Fame" = 0
var coins "Coins" = 0
hidden var grudge = 0
action pay(amount: number):
  coins += amount
  grudge += 1
question bribe "Do you bribe it?": yes_no
track rank "Rank":
  | step | on_reach | on_leave |
  | 0    |          |          |
  | 1    | pay(1)   | pay(-1)  |
  | 2    | pay(10)  | pay(-10) |
  | 3    | retire   |          |
action retire:
  end game
when fame == 3:
  if not bribe:
    coins += 2
when fame >= 5:
  end game
game:
  while yes:
    wait "Take your turn."
    fame += 2
ending:
  wait "Count your points."
  score "Coins" = coins
"""


@pytest.fixture
def with_effects(tmp_path):
    return write_rules(tmp_path, EFFECTS)


def test_a_correction_fires_triggers(with_effects):
    game = api.load(with_effects).start()
    game.correct("fame", 3)
    assert game.prompt.name == "bribe"
    game.answer(False)
    assert (game.state()["coins"], game.prompt.text) == (2, "Take your turn.")
    game.correct("fame", 5)
    assert game.prompt.text == "Count your points."


def test_a_corrected_marker_walks_its_rows(with_effects):
    game = api.load(with_effects).start()
    coins = []
    for step, alone in [(2, False), (1, False), (0, True), (2, False)]:
        game.correct("rank", step, alone=alone)
        coins.append(game.state()["coins"])
    assert coins == [11, 1, 1, 12]


def test_a_correction_does_not_cut_the_final_scoring_short(with_effects):
    game = api.load(with_effects).start()
    game.correct("fame", 5)
    game.correct("rank", 3)
    game.answer()
    assert game.score() == 11


def test_a_save_says_which_kind_each_correction_was(with_effects, tmp_path):
    lines = [{"correct": "rank", "to": 1, "alone": True}, {"correct": "rank", "to": 2}]
    save = tmp_path / "game.json"
    automa("run", with_effects, "--json", "--save", save, input="\n".join(map(json.dumps, lines)))
    assert [move["alone"] for move in json.loads(save.read_text())["journal"]] == [True, False]
    assert api.restore(save).state()["coins"] == 10


@pytest.mark.parametrize(
    ("typed", "told", "untold"),
    [
        ("correct rank 2", "Rank corrected to 2\n✓ So Coins is now 11", "is now 1\n"),
        ("correct rank 2", "So Coins", "rudge"),
        ("correct rank 2 alone", "Rank set to 2, and nothing follows from it", "So Coins"),
        ("correct rank\n2\nyes", "Rank set to 2, and nothing follows from it", "So Coins"),
        ("correct rank\n2\nno", "So Coins is now 11", "nothing follows"),
        ("correct coins\n2", "Coins corrected to 2", "only set the value"),
    ],
)
def test_the_terminal_says_what_followed(with_effects, typed, told, untold):
    out = automa("play", with_effects, input=typed + "\n").out
    assert told in out and untold not in out


def test_corrections_are_saved_and_undone(rules, tmp_path):
    game = api.load(rules).start()
    before = game.state()
    game.correct("cargo", 3, key="spice", seat=1)
    game.save(tmp_path / "game.json")
    restored = api.restore(tmp_path / "game.json")
    assert restored.state()["cargo"] == {"fish": 0, "spice": 3}
    restored.undo()
    assert restored.state() == before


@pytest.mark.parametrize(
    ("name", "to", "more", "message"),
    [
        ("plan", 2, {"seat": 1}, "cannot be corrected"),
        ("coins", 10, {"seat": 1}, "from 0 to 9"),
        ("fame", 3, {"seat": 1}, "from 0 to 2"),
        ("coins", 1, {}, "seat 1 or 2"),
        ("cargo", 1, {"seat": 1}, "takes 1 key"),
        ("cargo", 1, {"seat": 1, "key": "tea"}, "fish or spice"),
    ],
)
def test_a_bad_correction_is_refused(rules, name, to, more, message):
    with pytest.raises(api.InputError, match=message):
        api.load(rules).start().correct(name, to, **more)


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("correct car sp 3 2", "Rival 2: Cargo (spice) corrected to 3"),
        ("correct\nCargo\n2\nspice\n3", "Rival 2: Cargo (spice) corrected to 3"),
        ("c round 4", "Round corrected to 4"),
        ("correct coins 12 1\n9", "Rival 1: Coins corrected to 9"),
        ("correct round 4\nundo", "Undone: your correction of Round."),
        ("correct round\n", "Nothing was corrected."),
        ("correct plan 2", "There is no `plan` to correct"),
        ("correct coins 1 3", "give 1 or 2"),
        ("correct round 1 2", "`correct round VALUE`"),
        ("\ncorrect round 4", "Corrections are made while the game waits"),
        ("correct fame 1 1", "★ Fame 0→1"),
    ],
)
def test_the_terminal_command(rules, typed, told):
    assert told in automa("play", rules, input=typed + "\n").out


def test_a_correction_as_json_input(rules):
    moves = [{"correct": "cargo", "key": "fish", "to": 2, "seat": 2}, {"answer": None}, {"answer": False}]
    result = automa("run", rules, "--json", input="\n".join(map(json.dumps, moves)))
    assert json.loads(result.out.splitlines()[-1])["seats"][1]["state"]["cargo"]["fish"] == 2


def first_answer(question):
    if question.fields:
        return {field.name: first_answer(field) for field in question.fields}
    return question.choices[0] if question.choices else 5 if question.name == "staff_total" else 0


def to_the_end(game):
    """Gives the first valid answer each time, and then the score sheet."""
    while prompt := game.prompt:
        if isinstance(prompt, api.Wait):
            game.answer()
        else:
            game.answer(first_answer(prompt))
    return {event["label"]: event["points"] for event in game.events if event["event"] == "score"}


def test_walts_corrected_round_and_staff_hold():
    game = api.load("funfair").start(seed=1)
    while not any(event.get("title") == "Round 1" for event in game.events):
        game.answer()
    game.correct("round", 5)
    game.correct("staff_hired", 20)
    sheet = to_the_end(game)
    titles = [event["title"] for event in game.events if event["event"] == "phase"]
    assert [title for title in titles if title.startswith("Round")] == ["Round 1", "Round 6"]
    assert sheet[f"Staff ({game.state()['staff_hired']})"] == 5


def test_fractals_score_sheet_follows_corrected_victory_points():
    game = api.load("fractal").start(seed=1)
    while not isinstance(game.prompt, api.Wait):
        game.answer(game.prompt.choices[0])
    game.correct("victory_points", 7)
    game.answer()
    assert game.score() == game.state()["victory_points"] == 7


@pytest.mark.parametrize("name", bundled())
def test_no_bundled_count_can_go_below_zero(name):
    for var in load_rules(name).ruleset.all(symbols.Var):
        type = types.present(var.value_type)
        if isinstance(type, types.Number) and not (var.marked("hidden") or var.marked("private")):
            assert type.within and type.within[0] >= 0, var.name


def test_fractals_corrected_influence_brings_its_protocol_card():
    cards = []
    for alone in (True, False):
        game = api.load("fractal").start(seed=1)
        while not isinstance(game.prompt, api.Wait):
            game.answer(game.prompt.choices[0])
        events = game.correct("influence", 6, alone=alone)
        cards.append([each["name"] for each in events if each["event"] == "try"].count("gain_protocols"))
    assert cards == [0, 1]
