"""Renaming, across rules and data."""

import io

import openpyxl
import pytest

from automa.ide.rename import rename
from automa.project import Project
from dsl.diagnostics import AutomaError
from dsl.files.folders import Memory
from tests.support import HEADER

RULES = f"""{HEADER}
enum Suit: hearts, spades
type Order:
  suit: Suit
  size: number
cards orders of Order from "orders.csv"
cards extras of Order from "extras.yaml"
var coins = 0

game:
  do earn(amount: orders[raid].size)
  tell "🎲 coins: {{coins}}"
"""
TURN = """action earn(amount: number):
  for card in orders:
    let bonus = card.size  # coins
    if card.suit == hearts:
      coins += amount + bonus

module generous:
  replace earn:
    do usual(amount + 1)

test "It gains":
  do earn(1)
  expect coins > 0
"""
FILES = {
    "rules.automa": RULES,
    "turn.automa": TURN,
    "orders.csv": 'id,Suit,"size"\nraid,Hearts,1\ntrade,"hearts",2\n',
    "extras.yaml": "- id: rest\n  suit: 'hearts'\n  size: 3\n",
}


def renamed(marked, name, files=FILES):
    contents = {file: each.encode() if isinstance(each, str) else each for file, each in files.items()}
    plain = marked.replace("‸", "")
    file = next(file for file, text in files.items() if plain in text)
    offset = files[file].index(plain) + marked.index("‸")
    return rename(Project(Memory(contents)), file, offset, name).texts


def test_a_name_changes_in_code_but_not_in_words_or_comments():
    assert renamed("var ‸coins", "gold") == {
        "rules.automa": RULES.replace("var coins", "var gold").replace("{coins}", "{gold}"),
        "turn.automa": TURN.replace("coins +=", "gold +=").replace("expect coins", "expect gold"),
    }


@pytest.mark.parametrize("old", ["earn", "amount", "bonus", "size", "raid", "Order", "generous"])
def test_every_kind_of_name(old):
    changed = {file: text.replace(old, "größer") for file, text in FILES.items() if old in text}
    assert renamed(f"‸{old}", "größer") == changed


def test_data_may_spell_a_name_in_its_own_way():
    texts = renamed("== ‸hearts", "cups")
    assert texts["orders.csv"] == 'id,Suit,"size"\nraid,cups,1\ntrade,"cups",2\n'
    assert texts["extras.yaml"] == "- id: rest\n  suit: 'cups'\n  size: 3\n"


@pytest.mark.parametrize(
    ("marked", "name", "cause"),
    [
        ("var ‸coins", "two words", "one word"),
        ("var ‸coins", "if", "a word of the language"),
        ("var ‸coins", "earn", "taken, at turn.automa:1"),
        ("‸spades", "hearts", "would bring an error at rules.automa"),
        ("let ‸bonus", "amount", "`amount`"),
        ("let ‸bonus", "coins", "`coins`"),
        ("card.‸size", "id", "a word of the language"),
        ("‸usual", "plain", "the language's own"),
        ("‸tell", "say", "no name to rename"),
        ("orders.‸csv", "cards", "no name to rename"),
    ],
)
def test_refusals(marked, name, cause):
    with pytest.raises(AutomaError, match=cause):
        renamed(marked, name)


def test_a_use_is_not_left_behind_in_lines_that_cannot_be_read():
    with pytest.raises(AutomaError, match=r"the error at more\.automa:2"):
        renamed("var ‸coins", "gold", FILES | {"more.automa": "action lose:\n  coins -= )\n"})
    assert len(renamed("var ‸coins", "gold", FILES | {"more.automa": "action lose:\n  fame -= )\n"})) == 2


def test_example_positions_follow():
    files = FILES | {"positions/rich.yaml": "# Many coins\nstate:\n  coins: 9\n"}
    assert renamed("var ‸coins", "gold", files)["positions/rich.yaml"] == "# Many coins\nstate:\n  gold: 9\n"


def test_a_workbook_is_not_rewritten():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["id", "suit", "size"], ["raid", "hearts", 1]):
        book.active.append(row)
    book.save(content)
    files = FILES | {"rules.automa": RULES.replace(".csv", ".xlsx"), "orders.xlsx": content.getvalue()}
    with pytest.raises(AutomaError, match=r"workbook `orders\.xlsx`"):
        renamed("== ‸hearts", "cups", files)
    assert set(renamed("var ‸coins", "gold", files)) == {"rules.automa", "turn.automa"}
