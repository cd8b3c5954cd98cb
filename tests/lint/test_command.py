import json

import pytest

from tests.support import automa, write_rules


def found(*arguments):
    listed = json.loads(automa("lint", *arguments, "--format", "json").out)
    return [(each["code"], each["line"]) for each in listed]


def test_a_warning_fails_only_under_strict(tmp_path):
    path = write_rules(tmp_path, 'var idle = 0\ngame:\n  tell "Go."\n')
    assert automa("lint", path).status == 0
    result = automa("lint", path, "--strict")
    assert result.status == 1
    assert "0 errors, 1 warning in " in result.out


def test_a_require_that_refuses_the_defaults(tmp_path):
    path = write_rules(tmp_path, 'option size = 1\nrequire size > 1 else "too small"\ngame:\n  tell "Go."\n')
    assert found(path) == [("play-error", 4)]
    assert "too small" in automa("lint", path).out


@pytest.mark.parametrize(
    "position, warnings",
    [
        ("# Rich\nstate: {coins: 9}", []),
        ("# Misspelt\nstate: {coin: 9}", [("unknown-name", 2)]),
        ("# Too rich\nstate: {coins: 10}", [("bad-position", 2)]),
        ("cards:\n  deck:\n    1: {worth: 1}", [("bad-position", 1)]),
        ("\0\1\2" * 99, [("unreadable-file", 1)]),
    ],
)
def test_an_example_position_that_does_not_fit_gets_a_warning(tmp_path, position, warnings):
    rules = """
        type Card:
          worth: number
        cards deck of Card:
          | id | worth |
          | 1  | 1     |
          | 2  | 2     |
        var coins = 0
        require count(deck) > 1 else "too few cards"
        position:
          require coins < 10 else "there are only 9 coins"
        game:
          coins += deck[1].worth
          score "Coins" = coins
        """
    write_rules(tmp_path, rules)
    (tmp_path / "positions").mkdir()
    (tmp_path / "positions/start.yaml").write_text(position)
    assert found(tmp_path) == warnings
    assert automa("lint", tmp_path).status == 0


def test_a_require_that_refuses_an_owners_cards(tmp_path):
    rules = """
        type Card:
          worth: number
        cards deck of Card:
          | id | worth |
          | 1  | 1     |
          | 2  | 1     |
        require count(deck) == 2 else "the deck has two cards"
        game:
          tell "Go."
    """
    path = write_rules(tmp_path, rules)
    (tmp_path / "mine.csv").write_text("id,worth\n1,5\n")
    assert found(path) == []
    assert found(path, "--cards", f"deck={tmp_path / 'mine.csv'}") == [("play-error", 9)]


def test_a_file_of_tests_may_have_helpers(tmp_path):
    write_rules(tmp_path, 'define forgotten = 1\ngame:\n  tell "Go."\n')
    (tmp_path / "tests.automa").write_text('define helper = forgotten\ntest "t":\n  expect helper == 1\n')
    assert found(tmp_path) == [("unused", 3)]


def test_cards_that_lie_in_no_pile(tmp_path):
    cards = (
        'type Plan:\n  cost: number\ncards plans of Plan:\n  | id | cost |\n  | 1 | 2 |\ngame:\n  tell "Hi"\n'
    )
    result = automa("lint", write_rules(tmp_path, cards))
    assert "the set of cards `plans` is never used" in result.out + result.err
    assert "`put plans on` a pile" in result.out + result.err


def test_a_test_that_names_a_card_which_the_file_lacks(tmp_path):
    rules = 'type Plan:\n  twigs: number\ncards plans of Plan from "plans.csv"\n'
    rules += 'game:\n  tell "{plans[1].twigs}"\ntest "the first":\n  expect plans[0].twigs == 2\n'
    (tmp_path / "plans.csv").write_text("id,twigs\n1,2\n")
    assert found(write_rules(tmp_path, rules)) == [("out-of-range", 9)]
