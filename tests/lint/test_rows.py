"""Which keys can reach a table that has rows for `easy` and `normal`, and one that has 1 and 2."""

from textwrap import indent

import pytest

from automa.project import Project
from dsl.files.folders import Memory
from dsl.lint import lint
from tests.support import HEADER, bundle_of

KNOWN = """
enum Level: easy, normal, hard
option level: Level = easy
table starts:
  | level  | coins |
  | easy   | 1     |
  | normal | 2     |
table rolls:
  | roll | coins |
  | 1    | 1     |
  | 2    | 2     |
action pay(n: number):
  tell "{n}"
"""
LOOK = "do pay(starts[level].coins)"
BY_ARGUMENT = "action start(l: Level):\n  do pay(starts[l].coins)"


def played(rules):
    return Project(Memory({"rules.automa": (HEADER + rules).encode()})).lint(games=40).diagnostics


def missing(declarations, lines):
    found = played(f"{KNOWN}{declarations}\ngame:\n{indent(lines, '  ')}\n")
    assert all(each.severity == "warning" for each in found), found
    return [each.message.partition("no row for ")[2] for each in found if each.code == "missing-row"]


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("", LOOK),
        ("", f"if level != easy: {LOOK}"),
        ("", f"if level == easy or chance(50): {LOOK}"),
        ("", f"match level:\n  easy: do pay(0)\n  else: {LOOK}"),
        ("", "for each in Level: do pay(starts[each].coins)"),
        ("", "let pick = random(Level)\ndo pay(starts[pick].coins)"),
        ("", "do pay(starts[easy if chance(50) else hard].coins)"),
        ('question which "Which?": Level', "do pay(starts[which].coins)"),
        ("event met(l: Level):\n  do pay(starts[l].coins)", 'wait "Go."'),
        (BY_ARGUMENT, "do start(easy)\ndo start(hard)"),
        ("define coins = starts[level].coins", "do pay(coins)"),
        ("var now = easy", "now = hard\ndo pay(starts[now].coins)"),
        ("table foes:\n  | n | level |\n  | 1 | hard |", "for foe in foes: do pay(starts[foe.level].coins)"),
        ("choice best of l from Level:\n  prefer highest starts[l].coins", "let l = best"),
    ],
)
def test_a_member_that_can_be_looked_up(declarations, lines):
    assert missing(declarations, lines) == ["hard"]


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("", "do pay(rolls[random(1..3)].coins)"),
        ("", "for n in 1..3: do pay(rolls[n].coins)"),
        ("option players: number within 1..3 = 1", "do pay(rolls[players].coins)"),
    ],
)
def test_a_number_that_can_be_looked_up(declarations, lines):
    assert missing(declarations, lines) == ["3"]


@pytest.mark.parametrize(
    ("declarations", "lines"),
    [
        ("", f"if level != hard: {LOOK}"),
        ("", f"if level == hard: do pay(0)\nelse: {LOOK}"),
        ("", f"if level in [easy, normal]: {LOOK}"),
        ("", f"if level in [row.level for row in starts]: {LOOK}"),
        ("", f"match level:\n  hard: do pay(0)\n  else: {LOOK}"),
        ("", f"match level:\n  easy, normal: {LOOK}\n  else: do pay(0)"),
        ("", f"let is_hard = level == hard\nif not is_hard: {LOOK}"),
        ("", "do pay(0 if level == hard else starts[level].coins)"),
        ("", "let rich = level < hard and starts[level].coins > 1"),
        ("", "do pay(sum([starts[l].coins for l in Level if l != hard]))"),
        ("", "for l in [easy, normal]: do pay(starts[l].coins)"),
        ("", "for l in Level:\n  if l == hard: break\n  do pay(starts[l].coins)"),
        ("", "for row in starts: do pay(starts[row.level].coins)"),
        ("", "for n in 1..2: do pay(rolls[n].coins)"),
        ("define is_hard = level == hard", f"if not is_hard: {LOOK}"),
        ('require level != hard else "Not yet."', LOOK),
        (f"action start:\n  require level != hard\n  {LOOK}", "do start"),
        (f"action start:\n  {LOOK}", "if level != hard: do start"),
        (f"action start:\n  done\nmodule m when level != hard:\n  after start:\n    {LOOK}", "do start"),
        (BY_ARGUMENT, "do start(easy)\nif level != hard: do start(level)"),
        ("var now = easy", "now = normal\ndo pay(starts[now].coins)"),
        ('question which "Which?": Level\n  from [easy, normal]', "do pay(starts[which].coins)"),
        ("choice best of l from Level:\n  where l != hard\n  prefer highest starts[l].coins", "let l = best"),
    ],
)
def test_a_key_that_cannot_get_there(declarations, lines):
    assert missing(declarations, lines) == []


def warned(rows, lines='tell "{count(bonus)}"', heading="| level | round |"):
    table = "table bonus[level, round]:\n" + "".join(f"  {row}\n" for row in (heading, *rows))
    found = played(f"{KNOWN}{table}game:\n  {lines}\n")
    return [
        each.message.partition("no row ")[2] for each in found if each.code in ("missing-row", "out-of-range")
    ]


WHOLE = ["| easy | 1..5 |", "| normal | 1..2 |", "| normal | 3..5 |", "| hard | 1..5 |"]


def test_gaps_between_the_rows_of_a_table_that_names_its_keys():
    assert warned(WHOLE) == []
    assert warned(["| easy | 1..2 |", "| easy | 5.. |", "| normal | 2..6 |"]) == [
        "for `easy, 3..4`; `normal, 1`; `normal, 7..`; `hard`"
    ]
    assert warned(WHOLE, heading="| level | round: number within 1..6 |") == [
        "for `easy, 6`; `normal, 6`; `hard, 6`"
    ]


def test_a_key_beyond_the_ends_of_its_ranges():
    look = 'for n in 1..{}:\n    tell "{{bonus[level, n].round}}"'
    assert warned(WHOLE, look.format(5)) == []
    assert warned(WHOLE, look.format(7)) == ["for easy, 6"]
    assert warned(WHOLE, 'tell "{bonus[easy, 9].round}"') == ["for `easy, 9`"]


def test_a_table_whose_file_is_missing_is_only_that():
    rules = 'table bonus[level, round] from "gone.csv"\ngame:\n  tell "{bonus[1, 1].coins}"\n'
    _, found = lint(bundle_of(rules))
    assert [each.code for each in found] == ["unreadable-file"]
