import pytest

import automa
from tests.support import write_rules

RULES = """
    enum Good: fish, timber
    option level: number within 1..3 = 1
    var coins = 0
    question price "What price?": number within 1..5
    question good "Which good?": Good
    event gift(amount: number within 1..3) "A gift":
      coins += amount
    game:
      wait "Your turn."
      coins += 10 / (price - 1)
      tell "It takes {good}."
      score "Coins" = coins * level
"""


@pytest.fixture
def ruleset(tmp_path):
    return automa.load(write_rules(tmp_path, RULES))


def test_every_public_name_exists():
    assert all(getattr(automa, name) for name in automa.__all__)


def test_a_whole_game(ruleset):
    game = ruleset.start({"level": 2}, seed=0)
    assert game.prompt == automa.Wait(text="Your turn.", events=("gift",), seat=None)
    assert [event["event"] for event in game.report("gift", 3)] == ["try", "change", "result", "wait"]
    game.answer()
    assert (game.prompt.name, game.prompt.min, game.prompt.max) == ("price", 1, 5)
    game.answer(3)
    assert game.prompt.choices == ("fish", "timber")
    assert game.answer("timber")[1]["text"] == "It takes timber."
    assert (game.prompt, game.score(), game.state()) == (None, 16, {"coins": 8})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"levle": 1}, "there is no option `levle`: give level"),
        ({"level": 4}, "`4` is not valid: give a whole number from 1 to 3"),
        ({"level": True}, "`yes` is not valid"),
        ({"level.2": 1}, "this game has only 1"),
    ],
)
def test_bad_options_name_the_valid_ones(ruleset, options, message):
    with pytest.raises(automa.InputError, match=message):
        ruleset.start(options)


@pytest.mark.parametrize("seed", [-5, 1.5, "1", True, 2**63])
def test_bad_seed(ruleset, seed):
    with pytest.raises(automa.InputError, match="the seed must be a whole number from 0"):
        ruleset.start(seed=seed)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (lambda game: game.answer(1), "only waits"),
        (lambda game: game.undo(), "nothing to undo"),
        (lambda game: game.report("theft"), "no event `theft` to report: give gift"),
        (lambda game: game.report("gift"), "takes 1 argument: amount"),
        (lambda game: game.report("gift", 9), "from 1 to 3"),
        (lambda game: game.state(2), "there is no seat 2"),
    ],
)
def test_a_refused_move_changes_nothing(ruleset, move, message):
    game = ruleset.start()
    before = game.events
    with pytest.raises(automa.InputError, match=message):
        move(game)
    assert game.events == before


def test_an_error_in_the_rules_leaves_the_game_at_its_question(ruleset):
    game = ruleset.start()
    game.answer()
    with pytest.raises(automa.RulesError) as raised:
        game.answer(1)
    (found,) = raised.value.diagnostics
    assert (found.message, found.line) == ("this divides by zero", 12)
    game.answer(2)
    assert game.state() == {"coins": 10}


def test_the_events_are_the_callers_own(ruleset):
    game = ruleset.start()
    game.events[0]["options"]["level"] = 3
    assert game.events[0]["options"] == {"level": 1}
