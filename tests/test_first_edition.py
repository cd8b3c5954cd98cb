"""A game that began in edition 1 keeps its meaning. The figures are those that it gave then."""

import json

import pytest

import automa
from tests.support import ROOT


def sample(name):
    return ROOT / "tests" / "saves" / f"{name}-format-1.json"


@pytest.mark.parametrize(("name", "coins", "score"), [("blank-cells", 24, 36), ("marks", 82422, 123633)])
def test_a_save_opens_as_it_stood_and_plays_on(tmp_path, name, coins, score):
    game = automa.restore(sample(name))
    assert game.prompt.text == f"It has {coins} coins."
    game.answer()
    game.save(tmp_path / "again.json")
    game = automa.restore(tmp_path / "again.json")
    game.answer()
    assert game.score() == score


@pytest.mark.parametrize(
    ("name", "state", "answer", "score"),
    [
        ("first-copy", {"town": ["hut"]}, "hut", 2),
        ("correction", {"fame": 5, "coins": 1}, None, 3),
        ("test-file", {"loaded": 6}, None, 18),
        ("outline", {"deck": [2, 1], "doom": 0}, None, 3),
    ],
)
def test_its_moves_do_what_they_did_also_once_it_is_saved_again(tmp_path, name, state, answer, score):
    automa.restore(sample(name)).save(tmp_path / "again.json")
    game = automa.restore(tmp_path / "again.json")
    assert game.state() == state
    while game.prompt:
        game.answer(answer)
    assert game.score() == score


def new_game(name, folder):
    save = json.loads(sample(name).read_text(encoding="utf-8"))
    for file, text in (save["rules"] | save["data"]).items():
        (folder / file).write_text(text, encoding="utf-8")
    return automa.load(folder).start()


def test_a_new_game_of_the_same_files_reads_blanks_as_no(tmp_path):
    assert new_game("blank-cells", tmp_path).prompt.text == "It has 0 coins."


def test_a_new_game_has_nothing_of_the_test_files_nor_has_its_save(tmp_path):
    game = new_game("test-file", tmp_path)
    assert game.state() == {}
    game.save(tmp_path / "game.json")
    assert "loaded" not in (tmp_path / "game.json").read_text(encoding="utf-8")
