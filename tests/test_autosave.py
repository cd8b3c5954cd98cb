"""A move is saved before it is shown, never over another writer's moves, and whole or not at all."""

import json
import os
import subprocess
import sys
from pathlib import Path
from unittest import mock

import pytest

import automa as api
from automa.game.saves.save_file import SaveFile
from automa.game.saves.save_folder import folder
from automa.headless import runner
from automa.headless.channels import TextChannel
from dsl import limits
from dsl.files import writing
from interpreter.runtime.events import Answer
from tests.support import ROOT, automa, write_rules

RULES = """
var total = 0
question amount "How many?": number within 0..9
  assume 1
question divisor "By what?": number within 0..9
  assume 1
game:
  repeat 30:
    total += amount
  score "Share" = total / divisor
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and flock")


@pytest.fixture
def rules(tmp_path):
    return write_rules(tmp_path, RULES)


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.json"


@pytest.fixture
def one_batch(monkeypatch):
    monkeypatch.setattr(runner, "monotonic", lambda: 0)


def moves(path):
    return [entry["value"] for entry in json.loads(path.read_text())["journal"]]


def run_with_input(lines, *arguments):
    """`lines` is a generator, so a test can act while the game waits for input."""
    with mock.patch.object(runner, "sys", wraps=sys) as system:
        system.stdin, system.stderr = lines, mock.Mock()
        result = automa("run", *arguments)
    result.err += "".join(call.args[0] for call in system.stderr.write.call_args_list)
    return result


def test_an_overtaken_run_goes_on_in_a_new_file(rules, save):
    def overtaken():
        api_game = api.restore(save)
        api_game.answer(7)
        api_game.answer(8)
        api_game.save(save)
        yield "2"

    automa("run", rules, "--save", save, input="1\n")
    result = run_with_input(overtaken(), "--resume", save)
    (new,) = folder().iterdir()
    assert (moves(save), moves(new)) == ([1, 7, 8], [1, 2])
    assert f"now in {new}" in result.err


def test_the_api_does_not_overwrite_moves_that_it_has_not_read(rules, save):
    api.load(rules).start().save(save)
    first, second = api.restore(save), api.restore(save)
    for amount in (1, 2):
        first.answer(amount)
        first.save(save)
    second.save(save.with_stem("copy"))
    with pytest.raises(api.SaveError, match="something else has written it"):
        second.save(save)
    assert moves(save) == [1, 2]


@pytest.mark.parametrize("seconds", [0, 1000])
def test_nothing_is_printed_before_it_is_saved(rules, save, monkeypatch, seconds):
    answers = []

    def show(channel, events):
        answers.extend(event for event in events if isinstance(event, Answer))
        assert len(moves(save)) >= len(answers)

    monkeypatch.setattr(runner, "_BATCH_SECONDS", seconds)
    monkeypatch.setattr(TextChannel, "show", show)
    assert automa("run", rules, "--auto", "--save", save).status == 0
    assert len(answers) == 31 and json.loads(save.read_text())["over"]


def test_a_batch_is_saved_before_input_is_read(rules, save, one_batch):
    def check():
        assert moves(save) == [3] * 30
        yield "1"

    (answers := save.with_suffix(".yaml")).write_text("amount: 3")
    assert run_with_input(check(), rules, "--answers", answers, "--save", save).status == 0


def test_an_error_saves_the_batch_without_the_move_that_led_to_it(rules, save, one_batch):
    (answers := save.with_suffix(".yaml")).write_text("divisor: 0")
    result = automa("run", rules, "--auto", "--answers", answers, "--save", save)
    assert result.status == 1 and result.out.count("> 1") == 30
    assert api.restore(save).prompt.name == "divisor" and not json.loads(save.read_text())["over"]


def test_ctrl_c_saves_and_prints_the_batch(rules, save, one_batch, monkeypatch):
    def assumed(prompt, assume=runner.assumed):
        if prompt.name == "divisor":
            raise KeyboardInterrupt
        return assume(prompt)

    monkeypatch.setattr(runner, "assumed", assumed)
    assert automa("run", rules, "--auto", "--save", save).out.count("> 1") == len(moves(save)) == 30


def test_an_endless_question_is_refused_without_a_write_for_each_move(tmp_path, save, one_batch):
    rules = write_rules(tmp_path, 'question go "Go on?": yes_no\ngame:\n  while yes:\n    let x = go\n')
    automa("info", rules)  # fills the cache of rulesets, so that only the save is written below
    with mock.patch.object(os, "fsync", side_effect=[None, None]):
        result = automa("run", rules, "--auto", "--save", save)
    assert result.status == 1 and "grown too large" in result.err
    assert len(moves(save)) == limits.JOURNAL_ENTRIES - 1


@posix_only
@pytest.mark.parametrize("command", ["play", "run"])
def test_a_kill_during_the_first_write_leaves_the_name_free_and_no_lasting_file(rules, save, command):
    automa("info", rules)  # fills the cache of rulesets, so that the first write is the save's
    code = "import os, automa.cli; os.fsync = lambda _: os.kill(os.getpid(), 9); automa.cli.main()"
    killed = subprocess.run([sys.executable, "-c", code, command, rules, "--save", save], cwd=ROOT, input=b"")
    assert killed.returncode == -9 and not save.exists()
    assert automa("run", rules, "--auto", "--save", save).status == 0
    assert sorted(save.parent.iterdir()) == [save, rules]


@posix_only
def test_an_empty_file_is_not_offered_for_resuming(rules, tmp_path):
    (tmp_path / "empty.json").touch()
    assert "delete it, since it is empty" in automa("run", rules, "--save", tmp_path / "empty.json").err


def test_the_draft_of_a_running_process_is_left_alone(save):
    (draft := save.with_name(f".other.json.{os.getppid()}.automa.tmp")).touch()
    writing.replace_file(save, b"new")
    assert draft.exists()


@posix_only
def test_other_writers_wait_from_the_check_to_the_write(save, monkeypatch):
    import fcntl

    def try_to_lock(_):
        with save.open() as other, pytest.raises(BlockingIOError):
            fcntl.flock(other, fcntl.LOCK_EX | fcntl.LOCK_NB)

    save.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", try_to_lock)
    SaveFile(save, b"old").write(b"new")
    assert save.read_bytes() == b"new"


def test_a_file_system_without_hard_links_still_never_overwrites(save):
    with mock.patch.object(Path, "hardlink_to", side_effect=PermissionError):
        writing.create_file(save, b"first")
        with pytest.raises(FileExistsError):
            writing.create_file(save, b"second")
    assert save.read_bytes() == b"first" and list(save.parent.iterdir()) == [save]
