"""Blanks, ticks, dashes and no-break spaces, as people leave them in their files."""

import json

import pytest

from dsl.data import positions
from dsl.data.yaml_text import compose
from dsl.source import Source
from tests.data.support import errors, one_field, places, told, write
from tests.data.test_cells import with_cell
from tests.support import automa

TABLE = 'table t from "t.csv"\ngame:\n  for row in t:\n    tell "{%s}"\n'


def column(folder, cells, use):
    rows = "".join(f"{key},{cell}\n" for key, cell in enumerate(cells))
    return write(folder, TABLE % use, {"t.csv": f"key,it\n{rows}"})


@pytest.mark.parametrize(
    "cells",
    [
        ("yes", "", "no"),
        ("TRUE", "", ""),
        ("X", "", "-"),
        ("x", "no", ""),
        ("✓", "", "–"),
        ("✔\ufe0f", "☐", ""),
    ],
)
def test_a_blank_among_yeses_is_no(tmp_path, cells):
    assert told(column(tmp_path, cells, "not row.it")) == ["no", "yes", "yes"]


def test_a_blank_among_yeses_is_no_in_the_rules_and_in_an_owners_sheet(tmp_path):
    rules = 'table t:\n  | key | it |\n  | 1 | yes |\n  | 2 | |\ngame:\n  tell "{not t[2].it}"\n'
    path = write(tmp_path, rules, {"mine.csv": "key,it\n1,\n2,X\n"})
    assert told(path) == ["yes"]
    assert told(path, "--cards", f"t={tmp_path / 'mine.csv'}") == ["no"]


def test_a_null_or_a_missing_key_among_yeses_is_no(tmp_path):
    content = '[{"key": 1, "it": true}, {"key": 2, "it": null}, {"key": 3}]'
    rules = (TABLE % "not row.it").replace("csv", "json")
    assert told(write(tmp_path, rules, {"t.json": content})) == ["no", "yes", "yes"]


@pytest.mark.parametrize(
    ("cells", "use", "expected"),
    [
        (("yes", "none", ""), "row.it", ["yes", "none", "none"]),
        (("2", "—", ""), "row.it == 2", ["yes", "no", "no"]),
        (("2", "-"), "row.it", ["2", "none"]),
        (("x", "y"), "row.it", ["x", "y"]),
        (("1", "X"), "row.it", ["1", "X"]),
        (("east", "-"), "row.it", ["east", "-"]),
    ],
)
def test_other_columns(tmp_path, cells, use, expected):
    assert told(column(tmp_path, cells, use)) == expected


def test_a_heading_can_keep_a_blank_as_none(tmp_path):
    content = "key,it: optional yes_no\n1,yes\n2,\n"
    assert told(write(tmp_path, TABLE % "row.it", {"t.csv": content})) == ["yes", "none"]


@pytest.mark.parametrize(
    ("type", "cell", "expected"),
    [
        *[("yes_no", cell, "yes") for cell in ("X", "x", "✓", "✅", "☑\ufe0f")],
        ("yes_no = yes", "-", "no"),
        *[("optional number", cell, "none") for cell in ("-", "--", "–", "—", "−", "'-")],
        ("number within 1..6 = 4", "-", "4"),
        ("text", "-", "-"),
    ],
)
def test_a_mark_in_a_typed_field(tmp_path, type, cell, expected):
    assert told(with_cell(tmp_path, type, cell)) == [expected]


def test_a_dash_for_a_number_that_is_needed(tmp_path):
    assert places(errors(with_cell(tmp_path, "number", "-"))) == [("missing-field", 2, 4)]


def test_an_x_beside_ticks_is_refused(tmp_path):
    [found] = errors(column(tmp_path, ("✓", "X"), "row.it"))
    assert found["message"] == "this column has ticks too, so `X` could mean yes or no (row 3, column `it`)"


def test_null_is_a_blank_and_not_a_word(tmp_path):
    files = {"c.json": '[{"value": null}, {"value": "null"}]'}
    assert told(write(tmp_path, one_field('text = "plain"', "c.json"), files)) == ["plain", "null"]
    assert places(errors(write(tmp_path, one_field("text", "c.json"), files))) == [("missing-field", 1, 12)]


WORDS = "3\u00a0pièces\u202f!"


@pytest.mark.parametrize(
    ("type", "name", "content"),
    [
        ("text", "c.csv", f"value\n\u00a0{WORDS}\u00a0\n"),
        ("text", "c.csv", 'value\n"""{1 + 2}\u00a0pièces\u202f!"""\n'),
        ("list of text", "c.csv", f"value\n[\u00a0{WORDS}]\n"),
        ("text", "c.json", f'[{{"value":\u00a0"{WORDS}"}}]'),
        ("text", "c.json", json.dumps([{"value": WORDS}])),
        ("text", "c.yaml", f"-\u00a0id: 1\n\u00a0\u00a0value:\u00a0{WORDS}\n"),
        ("text", "c.yaml", f"- value: '{WORDS}'\n"),
        ("text", "c.yaml", f"- value: |\n\u00a0   {WORDS}\n"),
    ],
)
def test_no_break_spaces_stay_in_a_text(tmp_path, type, name, content):
    assert told(write(tmp_path, one_field(type, name), {name: content})) == [WORDS]


def test_no_break_spaces_stay_in_an_actions_text_and_are_plain_around_it(tmp_path):
    rules = "action say(words: text, n: number):\n  tell words\n" + one_field("action", "c.tsv")
    assert told(write(tmp_path, rules, {"c.tsv": f'id\tvalue\n1\tsay("{WORDS}",\u00a01)\n'})) == [WORDS, "0"]
    assert told(with_cell(tmp_path, "text", '"{1\u00a0+ 2}"')) == ["3"]


def test_a_written_position_keeps_a_no_break_space():
    [(_, value)] = compose(Source("p", "p", positions.written({"said": WORDS}))).value
    assert value.value == WORDS


@pytest.mark.parametrize(
    "content",
    ["key,it,\n1,5,redraw\n2,6,done\n", ",key,it\n0,1,5\n1,2,6\n", "key,,it\n1,,5\n2,new,6\n"],
    ids=["last", "first", "between"],
)
def test_a_column_with_no_heading_is_passed_over(tmp_path, content):
    path = write(tmp_path, TABLE % "row.it", {"t.csv": content})
    assert told(path) == ["5", "6"]
    found = json.loads(automa("lint", path, "--format", "json").out)
    assert [each["code"] for each in found if each["file"].endswith(".csv")] == ["extra-column"]


@pytest.mark.parametrize(
    "content",
    ["key,it,note\n1,5,a\n2,6,b\nTotal,11,\n", "| key | it |\n|---|---:|\n| 1 | 5 |\n| 2 | 6 |\n"],
    ids=["total", "ruled line"],
)
def test_a_line_that_is_no_row_of_a_table(tmp_path, content):
    assert told(write(tmp_path, TABLE % "row.it", {"t.csv": content})) == ["5", "6"]


def test_a_whole_row_may_be_called_total(tmp_path):
    assert told(write(tmp_path, TABLE % "row.it", {"t.csv": "key,it\nhalf,5\ntotal,10\n"})) == ["5", "10"]


def test_a_blank_among_worked_out_yeses_is_no(tmp_path):
    rules = 'table t:\n  | key | it |\n  | 1 | 2 > 1 |\n  | 2 | |\ngame:\n  tell "{not t[2].it}"\n'
    assert told(write(tmp_path, rules, {})) == ["yes"]
