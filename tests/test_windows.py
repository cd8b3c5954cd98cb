"""What differs on Windows, as far as another system can show it."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from automa.cli import processes
from automa.presentation import shell
from dsl.files import writing
from tests.support import automa, write_rules

WINDOWS = SimpleNamespace(platform="win32")
NAMING = 'question name "Who? 🎲": text\ngame:\n  tell "Cześć, {name}."\n'


def piped(*arguments, input=""):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-m", "automa", *map(str, arguments)]
    return subprocess.run(command, input=input, capture_output=True, encoding="utf-8", env=environment)


@pytest.mark.parametrize("command", ["run", "play"])
def test_pipes_are_utf_8(command, tmp_path):
    out = piped(command, write_rules(tmp_path, NAMING), input="\ufeffŻółć\n").stdout
    assert "Who? 🎲" in out and "Cześć, Żółć." in out


def test_json_and_errors_are_utf_8(tmp_path):
    done = piped("run", write_rules(tmp_path, NAMING), "--json", input='Żółć\n{"answer": "Żółć"}\n')
    assert "Żółć" in done.stderr and r", \u017b\u00f3\u0142\u0107." in done.stdout


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\Users\Żuk\game-1.json", r"C:\Users\Żuk\game-1.json"),
        ("faction.2=red", "faction.2=red"),
        (r"C:\Ann's games\R&D (1).json", r'''"C:\Ann's games\R&D (1).json"'''),
        ("goods=fish,salt", '"goods=fish,salt"'),
        ("@home", '"@home"'),
        ("", '""'),
        (".\\my rules\\", '".\\my rules\\\\"'),
        ("Ann’s $5 `a` 'b'", "'Ann’’s $5 `a` ''b'''"),
        ("name=“Big”", "'name=“Big”'"),
    ],
)
def test_quoting(word, written, monkeypatch):
    monkeypatch.setattr(shell, "sys", WINDOWS)
    assert shell.command("automa", word) == f"automa {written}"


def test_every_printed_command_is_quoted(tmp_path, monkeypatch):
    monkeypatch.setattr(shell, "sys", WINDOWS)
    monkeypatch.chdir(tmp_path)
    assert 'automa play "my crow"\n' in automa("new", "my crow").out
    assert '--cards "pay=a b.csv"\n' in sheet_note(tmp_path)
    played = automa("play", write_rules(tmp_path, NAMING), "--save=-a b.json")
    assert played.out.endswith(f'automa play --resume ".{os.sep}-a b.json"\n')
    write_rules(tmp_path / "my crow", 'var n = 0\ngame:\n  score "a" = 1 / n\n')
    assert 'automa run "my crow" --auto' in automa("simulate", "my crow", "--games", 1).out


def sheet_note(folder):
    rules = write_rules(folder, "table pay:\n  | place | coins |\n  | 1 | 5 |\n")
    return automa("sheet", rules, "pay", "--output", "a b.csv").out


def test_at_most_61_processes(monkeypatch):
    asked = []

    def pool(workers, *_):
        asked.append(workers)
        return SimpleNamespace(shutdown=lambda cancel_futures: None)

    monkeypatch.setattr(processes, "sys", WINDOWS)
    monkeypatch.setattr(processes, "ProcessPoolExecutor", pool)
    with processes.process_pool(128, None, None):
        assert asked == [61]


@pytest.fixture
def scanner(monkeypatch):
    """Holds every file for as many seconds as it is given."""

    def hold(seconds):
        waited = []
        monkeypatch.setattr(writing, "sys", WINDOWS)
        monkeypatch.setattr("time.sleep", waited.append)
        for name in "replace", "rename", "hardlink_to":

            def refusing(path, other, usual=getattr(Path, name)):  # noqa: B008
                if sum(waited) < seconds:
                    raise PermissionError(13, "Access is denied")
                return usual(path, other)

            monkeypatch.setattr(Path, name, refusing)

    return hold


@pytest.mark.parametrize("write", [writing.create_file, writing.replace_file])
def test_a_write_waits_for_a_scanner(write, scanner, tmp_path):
    scanner(1)
    write(tmp_path / "game.json", b"new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("game.json", b"new")]


def test_a_file_that_stays_held_stays_whole(scanner, tmp_path):
    (tmp_path / "game.json").write_bytes(b"old")
    scanner(60)
    with pytest.raises(PermissionError):
        writing.replace_file(tmp_path / "game.json", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
