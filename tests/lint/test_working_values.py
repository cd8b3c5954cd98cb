"""Lint on trials, `reset` and `private`."""

import pytest

from tests.lint.test_slips import warnings

RULES = """
enum Mood: wary, friendly
var coins = 0
var mood: Mood = wary
private var work = 0
action earn(n: number = 2):
  coins += n
action build:
  {}
  require coins > work
game:
  do build or else earn
"""


@pytest.mark.parametrize(
    "line",
    [
        "work = 1",
        "reset work",
        "require coins after earn > 1",
        "require coins == 0 and (coins > 0) after earn",
        "require coins == 0 and coins after earn(1) == 1",
    ],
)
def test_these_are_sound(line):
    assert warnings(RULES.format(line) + "  mood += 5\n") == []


@pytest.mark.parametrize("line", ["work += 1", "reset coins"])
def test_these_are_changes_before_a_require(line):
    assert [code for code, _ in warnings(RULES.format(line) + "  mood -= 1\n")] == ["late-require"]


def test_a_private_var_that_is_never_read_is_unused():
    assert warnings("private var work = 0\ngame:\n  work = 1\n") == [("unused", "work")]
