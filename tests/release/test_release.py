"""Games, saves and errors must stay as they were in the release. record.py makes the records."""

import json
import lzma
from itertools import zip_longest

import pytest

from automa.game.rules import load_rules
from dsl import limits
from interpreter.playthrough import Playthrough, assumed
from tests.release import cases, errors, saved_games


@pytest.fixture(scope="module")
def records():
    return json.loads(lzma.decompress((cases.HERE / "records.json.xz").read_bytes()))


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    cases.unpack(folder)
    return folder


@pytest.fixture
def among_frozen_rules(frozen, monkeypatch):
    """A folder here wins over the bundled ruleset of the same name."""
    monkeypatch.chdir(frozen)


def assert_same_lines(found, recorded):
    """Shows only the first difference, since all that follows comes from it."""
    for index, (now, then) in enumerate(zip_longest(found, recorded)):
        if now != then:
            before = "".join(f"         {line}\n" for line in recorded[max(0, index - 3) : index])
            pytest.fail(f"line {index + 1} differs\n{before}release: {then}\nnow:     {now}", pytrace=False)


def assert_same_save(path, recorded):
    """The journal holds the checksums. Later versions may add fields to a save."""
    save = json.loads(path.read_text(encoding="utf-8"))
    recorded = {**recorded, "format": 2, "journal": list(map(alone, recorded["journal"]))}
    assert_same_lines(save["journal"], recorded["journal"])
    assert {name: save.get(name) for name in recorded} == recorded


def alone(move):
    """The release's corrections set nothing off. This marks one as a move, an entry or an event."""
    is_correction = "correct" in (*move, move.get("kind"), move.get("event"))
    return {**move, "alone": True} if is_correction else move


@pytest.mark.usefixtures("among_frozen_rules")
@pytest.mark.parametrize("command", cases.COMMANDS, ids=str)
def test_a_command_prints_what_it_did(command, records):
    assert_same_lines(cases.output_of(command), records["commands"][command])


@pytest.mark.usefixtures("among_frozen_rules")
@pytest.mark.parametrize(
    ("name", "options", "steps"),
    [
        ("harbour", {}, 427),
        ("caravan", {}, 2_506),
        ("funfair", {}, 10_622),
        ("fractal", {}, 28_319),
        ("fractal", {"mode": "self_play"}, 759_333),
    ],
)
def test_a_game_costs_no_more_steps_than_it_did(name, options, steps):
    rules = load_rules(name)
    game = Playthrough(rules.program, rules.resolve_options(options), 1).run(
        lambda _, prompt: assumed(prompt)
    )
    assert 0 < limits.STEPS - game.machine.steps <= steps


@pytest.mark.parametrize("name", saved_games.STARTS)
def test_an_old_save_plays_on_to_the_same_end(name, records, tmp_path):
    record, path = records["saves"][name], tmp_path / "save.json"
    path.write_text(record["save"], encoding="utf-8")
    events = saved_games.played_on(path, map(alone, record["after"]))
    assert_same_lines(list(map(json.loads, events)), [alone(json.loads(each)) for each in record["events"]])
    assert_same_save(path, record["finished"])


@pytest.mark.usefixtures("among_frozen_rules")
@pytest.mark.parametrize("name", saved_games.STARTS)
def test_the_same_moves_make_the_same_save(name, records, tmp_path):
    record, game = records["saves"][name], saved_games.STARTS[name]()
    for move in record["before"]:
        saved_games.make(game, alone(move))
    game.save(tmp_path / "save.json")
    assert_same_save(tmp_path / "save.json", json.loads(record["save"]))


@pytest.mark.parametrize("case", errors.CASES, ids=lambda case: case.name)
def test_an_error_in_play_reads_as_it_did(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert case.message() == case.recorded
