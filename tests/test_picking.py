"""`pick` under a list question, and the defaults of an event's parameters."""

import pytest

import automa as api
from tests.support import automa, write_rules
from tests.web.client import start

DECLARED = """
enum Good: fish, salt, wine
type Site:
  cost: number = 0
cards sites of Site from "sites.csv"
var n = 2
"""
GOODS, DICE = "list of Good", "list of number within 1..6"


@pytest.fixture(autouse=True)
def sites(tmp_path):
    (tmp_path / "sites.csv").write_text("id,copies\nhut,2\nmill,1\n")


def asking(type, *lines):
    notes = "".join(f"  {line}\n" for line in lines)
    return f'{DECLARED}question which "Which?": {type}\n{notes}var got: {type} = []\ngame:\n  got = which\n'


def game_of(tmp_path, *question):
    return api.load(write_rules(tmp_path, asking(*question))).start(seed=1)


@pytest.mark.parametrize(
    ("question", "refused", "cause", "taken"),
    [
        ((GOODS, "pick 2"), ["fish"], "that is 1 item: pick 2", ["fish", "fish"]),
        ((GOODS, "pick n different"), ["fish", "fish"], "fish is given too often", ["wine", "fish"]),
        ((GOODS, "pick 1..9 different"), [], "pick 1 to 3, all different", ["salt"]),
        ((GOODS, "from [fish, salt]", "pick 2 different"), ["fish", "wine"], "wine", ["salt", "fish"]),
        ((DICE, "pick 3"), [1, 2, 3, 4], "that is 4 items: pick 3", [6, 6, 1]),
        ((f"optional {GOODS}", "pick 2"), [], "that is 0 items", None),
        (("list of Site", "pick 2 different"), ["mill", "mill"], "too often", ["hut", "hut"]),
    ],
)
def test_an_answer_must_have_the_count(tmp_path, question, refused, cause, taken):
    game = game_of(tmp_path, *question)
    with pytest.raises(api.InputError, match=cause):
        game.answer(refused)
    game.answer(taken)
    assert game.state()["got"] == taken


def test_programs_are_told_the_count(tmp_path):
    game = game_of(tmp_path, DICE, "pick 1..n different")
    assert (game.prompt.pick, game.prompt.different, game.prompt.max) == ((1, 2), True, 6)
    assert (game.events[-1]["pick"], game.events[-1]["different"]) == ([1, 2], True)


@pytest.mark.parametrize(
    ("question", "only"),
    [
        ((GOODS, "pick n - 2"), []),
        ((GOODS, "from [salt]", "pick 2"), ["salt", "salt"]),
        ((GOODS, "from [salt]", "pick 1..3 different"), ["salt"]),
        ((GOODS, "from []", "pick 0..3"), []),
        ((f"optional {GOODS}", "pick 4 different"), None),
    ],
)
def test_the_only_answer_is_taken_without_asking(tmp_path, question, only):
    game = game_of(tmp_path, *question)
    assert game.prompt is None and game.state()["got"] == only


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["pick 4 different"], "cannot pick 4: an answer can have at most 3"),
        (["from []", "pick 1..2"], "cannot pick 1 to 2: an answer can have at most 0"),
        (["pick n - 3"], "cannot pick -1: no list has that many"),
        (["pick 2", "assume [fish]"], "cannot assume an answer to `which`: that is 1 item: pick 2"),
    ],
)
def test_a_count_that_is_not_met_is_an_error(tmp_path, lines, cause):
    result = automa("run", write_rules(tmp_path, asking(GOODS, *lines)), "--auto")
    assert result.status == 1 and cause in result.err and "rules.automa:" in result.err


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ((DICE, "pick 6 different"), "count([x for x in 1..6 if x in got]) == 6"),
        ((DICE, "pick 9"), "count(got) == 9"),
        ((GOODS, "pick 1..2"), "count(got) in 1..2"),
        (("list of Site", "pick 3"), "count(got) == 3 and mill in got"),
    ],
)
def test_assumed_answers_keep_to_the_count(tmp_path, question, holds):
    path = write_rules(tmp_path, asking(*question) + f'  score "Kept" = 1 / (1 if {holds} else 0)\n')
    assert "Final score: 1" in automa("run", path, "--auto").out
    assert automa("simulate", path, "--games", 50, "--jobs", 1).status == 0


def test_both_screens_say_how_many(tmp_path):
    rules = asking(f"optional {GOODS}", "pick 2 different")
    result = automa("play", write_rules(tmp_path, rules), input="1\n1, 3\n")
    assert "pick 2, all different, with commas between them · or none" in result.out
    assert "That is 1 item: pick 2, all different" in result.out
    page = start(tmp_path, rules)
    assert "Pick 2, all different" in page.text
    assert "game is over" in page.answer([]).text.lower()


EVENTS = """
enum Good: fish, salt
event sold(good: Good = salt, price: number = 3) "You sold":
  tell "Sold {good} for {price}."
button event passed(bonus: number = 2) "Pass":
  tell "Passed for {bonus}."
game:
  repeat 3:
    wait "Your turn."
"""


def test_enter_and_a_button_take_the_defaults_in_the_terminal(tmp_path):
    out = automa("play", write_rules(tmp_path, EVENTS), input="report sold\n\n5\npass\nquit\n").out
    assert "Enter: salt" in out and "Sold salt for 5." in out and "Passed for 2." in out


def test_the_report_form_and_a_button_take_the_defaults_in_the_browser(tmp_path):
    page = start(tmp_path, EVENTS)
    assert "Sold salt for 3." in page.visit("/report").send(name="sold").text
    assert "Passed for 7." in page.visit("/report").send({"argument:bonus": "7"}, name="passed").text
    assert "Passed for 2." in page.visit().send({"button": "passed:"}, do="wait").text


def test_a_button_needs_a_default_for_each_parameter(tmp_path):
    result = automa("lint", write_rules(tmp_path, EVENTS.replace(" = 2", "")))
    assert "a `button` is one tap, so `bonus` needs a default" in result.out + result.err
