"""`automa new`."""

import re
import shlex
from pathlib import Path

import pytest

from automa.project import Project
from tests.support import automa


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_starter_lints_tests_and_plays():
    assert automa("new", "crow").status == 0
    assert automa("lint", "crow", "--strict").status == 0
    assert automa("test", "crow").status == 0
    played = automa("play", "crow", "--seed", 1, "-o", "level=easy", input="\ny\n" * 12)
    assert played.status == 0
    assert "Round 6" in played.out and "Put one of its houses" in played.out


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("old_crow", "Old crow"),
        ("Vax-117", "Vax-117"),
        ("games/crow/", "Crow"),
        ("crow.automa", "Crow"),
        ("ворона", "Ворона"),
        ("からす", "からす"),
        ("harbour", "Harbour"),
        ("-crow", "-crow"),
        ("___", "My automa"),
        ('The "Crow" {1} } \\n #2', 'The "Crow" {1} } \\n #2'),
        ("Bob’s “crow”\u00a0$HOME's [red]", "Bob’s “crow” $HOME's [red]"),
    ],
)
def test_the_name_gives_the_title_and_the_printed_commands_work(name, title):
    made = automa("new", "--", name)
    assert made.status == 0
    assert Project.at(Path(name)).heading()[0] == title
    commands = [shlex.split(line) for line in re.findall(r": +automa (.*)", made.out)]
    assert [command for command, _ in commands] == ["lint", "test", "play"]
    assert all(Path(folder) == Path(name) for _, folder in commands)
    assert automa(*commands[0], "--strict").status == 0


def test_an_empty_folder_is_used(monkeypatch):
    Path("crow/.git").mkdir(parents=True)
    monkeypatch.chdir("crow")
    assert automa("new", ".").status == 0
    assert Project.at(Path()).heading()[0] == "Crow"


@pytest.mark.parametrize("mine", ["crow", "crow/rules.automa", "crow/notes.txt"])
def test_nothing_is_overwritten(mine):
    Path(mine).parent.mkdir(exist_ok=True)
    Path(mine).write_text("mine")
    result = automa("new", "crow")
    assert result.status == 2 and "pick another name" in result.err
    assert {path: path.read_text() for path in Path().rglob("*") if path.is_file()} == {Path(mine): "mine"}


@pytest.mark.parametrize("name", ["", "  ", "a\nb", "a\x1b[31m", "a\udcff", "x" * 300])
def test_a_name_that_cannot_be_used_is_refused(name):
    result = automa("new", name)
    assert result.status != 0 and result.err.startswith("error: ")
    assert list(Path().iterdir()) == []
