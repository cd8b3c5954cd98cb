"""Tables that name their keys, in files."""

import itertools
import json
import random

import pytest

from dsl.model.row_index import RowIndex
from tests.data.support import errors, places, told, write
from tests.data.test_card_lists import KINDS, saved_as
from tests.support import automa

RULES = """
table bonus[good, round]:
  | good     | round | coins |
  | fish     | -1..  | 1     |
  | salt_cod | -1..  | 2     |
game:
  tell "{[bonus[good, n].coins for good in Good for n in 1..4]}"
"""
ROWS = [
    ["Round", "Good", "Coins"],
    ["1-3", "Fish", 1],
    ["4+", "Fish", 2],
    [1, "Salt cod", 3],
    ["2..", "Salt cod", 4],
]


def replaced(folder, rows, kind="csv"):
    return [
        write(folder, RULES, {f"b.{kind}": saved_as(kind, rows)}),
        "--cards",
        f"bonus={folder / f'b.{kind}'}",
    ]


@pytest.mark.parametrize("kind", KINDS)
def test_an_owners_table_has_ranges_and_is_written_back(tmp_path, kind):
    arguments = replaced(tmp_path, ROWS, kind)
    assert told(*arguments) == ["1, 1, 1, 2, 3, 4, 4, 4"]
    written = automa("sheet", arguments[0], "bonus", *arguments[1:]).out
    assert written == "good,round,coins\nfish,1..3,1\nfish,4..,2\nsalt_cod,1,3\nsalt_cod,2..,4\n"


def test_a_negative_range_survives_a_sheet(tmp_path):
    path, output = write(tmp_path, RULES, {}), tmp_path / "b.csv"
    automa("sheet", path, "bonus", "--output", output)
    assert told(path, "--cards", f"bonus={output}") == ["1, 1, 1, 1, 2, 2, 2, 2"]


def test_the_owner_hears_of_a_gap_and_is_refused_an_overlap(tmp_path):
    result = automa("run", "--auto", *replaced(tmp_path, [*ROWS[:2], ["5+", "Fish", 2], *ROWS[3:]]))
    assert "warning[missing-row]: `bonus` has no row for `fish, 4`" in result.err
    found = errors(*replaced(tmp_path, [*ROWS, ["3-4", "Fish", 9]]))
    assert places(found) == [("duplicate-key", 6, 1)]


def test_ranges_without_brackets_get_a_hint(tmp_path):
    rules = 'table bonus from "b.csv"\ngame:\n  tell "{bonus[2].coins}"\n'
    (found,) = errors(write(tmp_path, rules, {"b.csv": "round,coins\n1-3,1\n4+,2\n"}))
    assert "`table bonus[round]`" in found["hint"]
    (found,) = errors(
        write(
            tmp_path,
            rules.replace(' from "b.csv"', ":\n  | round |\n  | 1..3 |\n  | 4 |").replace(".coins", ""),
            {},
        )
    )
    assert "`table bonus[round]`" in found["hint"]


def test_ranges_that_all_cut_each_other_are_refused(tmp_path):
    rules = 'table bonus[a, b] from "b.csv"\ngame:\n  tell "{bonus}"\n'
    content = "a,b\n" + "".join(f"{n}+,{n}\n" for n in range(1100))
    found = json.loads(automa("lint", write(tmp_path, rules, {"b.csv": content}), "--format", "json").out)
    assert "limit" in [each["code"] for each in found]


def test_the_index_agrees_with_a_search_of_every_row():
    chance, columns = random.Random(1), (range(5), ("a", "b"), range(5))

    def numbers():
        return range(low := chance.randrange(5), chance.randint(low, 4) + 1)

    for _ in range(100):
        rows = [(numbers(), chance.choice("ab"), numbers()) for _ in range(chance.randint(1, 6))]
        index = RowIndex(rows, columns)
        gaps, overlapping = list(index.gaps()), set()
        for keys in itertools.product(*columns):
            found = [at for at, row in enumerate(rows) if all(map(lambda k, r: k in r, keys, row))]
            assert index.find(keys) == next(iter(found), None)
            assert sum(all(map(lambda k, g: k in g, keys, gap)) for gap in gaps) == (not found)
            overlapping.update(found[1:])
        assert index.overlaps.keys() == overlapping
