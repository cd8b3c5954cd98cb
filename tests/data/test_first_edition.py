"""A game that began in edition 1 keeps its reading of the data. The figures are those that it gave then."""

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


def test_a_new_game_of_the_same_files_reads_blanks_as_no(tmp_path):
    save = json.loads(sample("blank-cells").read_text(encoding="utf-8"))
    for name, text in (save["rules"] | save["data"]).items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    assert automa.load(tmp_path).start().prompt.text == "It has 0 coins."
