"""`automa lint --fix`, and what a line that does not parse must not cause."""

import json
import time
import zipfile

import pytest

from dsl.check import analyse
from tests.support import automa, bundle_of, write_rules

HEAD = 'automa "Café"\nlanguage 1\nvar coins = 0\ngame:\n'
WRONG = "  If (coins => 3) {  # rich\n    print('Rich; a && b');\n  } else {\n    coins++\n  }\n"
RIGHT = '  if (coins >= 3):  # rich\n    tell "Rich; a && b"\n  else:\n    coins += 1\n'


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("cp1252", "\r\n")])
def test_it_mends_until_nothing_is_left_and_keeps_the_files_form(tmp_path, encoding, end):
    file = tmp_path / "rules.automa"
    file.write_bytes((HEAD + WRONG).replace("\n", end).encode(encoding))
    result = automa("lint", tmp_path, "--fix")
    assert file.read_bytes() == (HEAD + RIGHT).replace("\n", end).encode(encoding)
    assert "8 - coins++\n    8 + coins += 1" in result.out
    assert "error[" not in result.out + result.err


def test_spaces_from_a_word_processor_become_plain(tmp_path):
    file = tmp_path / "rules.automa"
    file.write_text(
        HEAD + RIGHT.replace("  ", "\u00a0\u00a0").replace("\u00a0\u00a0#", "  #"), encoding="utf-8"
    )
    automa("lint", file, "--fix")
    assert file.read_text(encoding="utf-8") == HEAD + RIGHT


@pytest.mark.parametrize(
    "line",
    [
        "coins = coins * 1.5",
        "coins =+ 1",
        "coins = 1.000",
        "coins = 1–3",
        "coins = coins // coins and yes",
        "coins = 50% coins",
        "coins = count(max([1], n => n + 1))",
        "if max(a=1): coins = 1",
        "if !coins == 3: coins = 1",
        "coins = cions",
        "coins =- 1",
        "coins == 1",
    ],
)
def test_what_may_mean_two_things_is_left(tmp_path, line):
    file = write_rules(tmp_path, f"var coins = 0\ngame:\n  {line}\n")
    before = file.read_bytes()
    automa("lint", file, "--fix")
    assert file.read_bytes() == before


def test_json_stays_json_and_a_zip_is_refused(tmp_path):
    file = write_rules(tmp_path, 'game:\n  tell "Go.";\n')
    with zipfile.ZipFile(tmp_path / "rules.zip", "w") as archive:
        archive.write(file, file.name)
    assert "does not change a zip" in automa("lint", tmp_path / "rules.zip", "--fix").err
    result = automa("lint", file, "--fix", "--format", "json")
    assert json.loads(result.out) == []
    assert "Made 1 change" in result.err


def test_a_broken_heading_declares_its_name_to_a_data_file(tmp_path):
    (tmp_path / "cards.csv").write_text("effect\nBuild mine\nbuild_mine(2)\n")
    rules = 'type Card:\n  effect: action\ncards deck of Card from "cards.csv"\n'
    rules += 'action build_mine(reach number):\n  tell "Build."\ngame:\n  do deck[1].effect\n'
    found = json.loads(automa("lint", write_rules(tmp_path, rules), "--format", "json").out)
    assert [each["line"] for each in found] == [6]


def test_a_file_full_of_errors_is_refused_quickly():
    line = "  a b c x y is 1 to 2 && ((((((d e, f; g)))))) = 1.5 % ? " + "h i " * 30 + "\n"
    start = time.process_time()
    errors = analyse(bundle_of("".join(f"action a{n}:\n{line}" for n in range(100)) + "game: do a1"))[1]
    assert len(errors) == 100
    assert time.process_time() - start < 10
