"""Hints for what a new designer writes."""

import pytest

from dsl.text.wording import near_match
from tests.support import automa, write_rules


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("coins = roll(6)", "a die is `random(1..6)`"),
        ("coins = d6", "a die is `random(1..6)`"),
        ("coins = d20", "a die is `random(1..20)`"),
        ("coins = random(1, 6)", "`random(1..6)`"),
        ("coins = random(2-8)", "`random(2..8)`"),
        ("coins = random(6)", "`random(1..6)`"),
        ("card.effect", "put `do` first"),
        ("card.rows[1]", "put `do` first"),
        ("coins = 2 x 3", "`coins = 2 * 3`"),
        ("coins = random(1 to 4)", "random(1..4)"),
        ("for round in 1 to 4: coins += 1", "in 1..4:"),
        ('tell "{*Now."', "`{*these words*}`"),
        ('checklist "Set up"', "indent each item"),
        ('tell "Do:":\n    * "This"', "start an item with `- `"),
        ('coins = 1\nface Order:\n  "A"', "`face card of Order:`"),
        ('coins = 1\npanel ship:\n  "A"', '`panel "Ship":`'),
        ('coins = 1\npicture coin from "a.svg"', '`picture coin "coins" from'),
        ('coins = 1\npanel "A":\n  color red', "write `colour red`"),
        ('coins = 1\npanel "A":\n  row n in 1..3:\n    "B"', "of space from 1..5"),
        ("do build or else end game", "`end game` is a line of its own"),
        ('coins = 1\nending "Scoring":\n  coins = 2', "this block has no label"),
        ('coins = 1\nenum Size: "Big", "Small"', "a name and then its label"),
        ('coins = 1\nenum Size: big: "Big", small: "Small"', "a name and then its label"),
        ("coins = 1\noption rounds = 3 from 1..4", "an indented line of its own"),
        ("coins = 1\noption rounds = 3\n  from 1, 2, 3", "`from [1, 2, 3]`"),
        ("let ns = 1..3 sorted by -n", "a list in square brackets"),
        ("let ns = [n for n in 1..3 sorted by n mod 2, n]", "several keys in round brackets"),
        ("coins = 1\ntable t[round]:\n  | round | n |\n  | 4+ | 2 |", "write `4..`"),
        ("coins += t[1]\ntable t:\n  | round | n |\n  | 1 | 2 |", "`t[1].n`"),
        ('if level == "Gentle": coins = 1\nenum Level: easy "Gentle"\nvar level = easy', "name: `easy`"),
        ("let my coins = 1", "with `_`"),
        ("coins = 1\nvar my coins = 0", "with `_`"),
        ("coins = 1\naction take a turn:\n  coins = 2", "with `_`"),
    ],
)
def test_a_slip_gets_its_hint(tmp_path, line, hint):
    assert hint in lint(write_rules(tmp_path, f"var coins = 0\ngame:\n  {line}\n"))


def lint(path):
    result = automa("lint", path)
    return result.out + result.err


def test_a_missing_file_is_matched_with_its_neighbours(tmp_path):
    (tmp_path / "prices.csv").write_text("good,price\nfish,1\n")
    rules = write_rules(tmp_path, 'table prices from "prizes.csv"\ngame:\n  tell "Hello."\n')
    assert "did you mean `prices.csv`?" in lint(rules)
    assert "did you mean `rules.automa`?" in lint(tmp_path / "rulse.automa")


def test_near_matches_are_sought_among_a_bounded_number_of_names():
    names = iter(["coins", *map(str, range(10_000))])
    assert near_match("cions", names) == "coins"
    assert next(names, None) is not None


def test_a_name_that_is_only_displayed_is_unused(tmp_path):
    rules = write_rules(tmp_path, 'var coins = 0\ndisplay:\n  coins: red\ngame:\n  tell "Hello."\n')
    assert "`coins` is never used" in lint(rules)
