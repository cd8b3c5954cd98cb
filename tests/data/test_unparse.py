"""`sheet` writes each construct so that it reads back as it was."""

import csv

import pytest

from tests.support import automa, write_rules

RULES = """
var coins = 0
var near: optional number
action earn(n: number = 1):
  coins += n
action note(words: text):
  tell words
type Order:
  effect: action
cards orders of Order:
  1:
    effect: {}
game:
  do orders[1].effect
"""


@pytest.mark.parametrize(
    ("written", "cell"),
    [
        ("earn((coins + 1)  # so far\n      after earn)", "earn((coins + 1) after earn)"),
        ("earn(1 if can\n      earn(2) else 2)", "earn(1 if (can earn(2)) else 2)"),
        ("earn(near or else -1)", "earn(near or else (-1))"),
        ("earn([n for n in [1] sorted by (n,\n      -n)][1])", "earn([n for n in [1] sorted by (n, -n)][1])"),
        ('note((\n      "a"\n      "b"))', 'note("a b")'),
    ],
)
def test_a_cell_is_one_line(tmp_path, written, cell):
    path, sheet = write_rules(tmp_path, RULES.format(written)), tmp_path / "orders.csv"
    assert list(csv.reader(automa("sheet", path, "orders").out.splitlines()))[1:] == [["1", cell]]
    automa("sheet", path, "orders", "--output", sheet)
    assert automa("run", path, "--auto", "--cards", f"orders={sheet}").status == 0
