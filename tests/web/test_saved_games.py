"""The list of saved games, and their removal, in the browser and the terminal."""

import shutil
from datetime import date
from unittest import mock

import pytest

from automa.game.saves import save_folder
from automa.terminal.screen import Screen
from tests.support import ROOT, automa
from tests.web.client import (
    pictured,
    saved_games,
    serve,
    start,
    visit,
    words_and_width,
    write_files,
)

ROUNDS = """
enum Level: easy "Gentle", hard "Cruel"
option level "Difficulty": Level = easy
module cruelty when level == hard:
  option raids "Raids": yes_no = no
hidden var treasure = 4321
game:
  for round in 1..2:
    phase "Round {round}":
      score "Treasure" = treasure
      phase "Market":
        wait "Your turn."
  tell "The market closes."
"""


def home():
    with mock.patch("interpreter.playthrough.Playthrough.run", side_effect=AssertionError):
        return visit(serve(), "/")


def test_the_list_shows_options_date_and_progress_and_then_the_result(tmp_path):
    game = start(tmp_path, ROUNDS).go_on()
    text = home().text
    assert f"Round 2, Market · 1 move Difficulty: Gentle {date.today().day} {date.today():%b %Y}" in text
    assert not any(word in text for word in ("Raids", "4321", "8642"))
    game.go_on()
    assert "The automa scored 8642 points. The market closes." in home().text


def test_the_list_shows_a_save_without_a_summary():
    save_folder.folder().mkdir()
    shutil.copy(ROOT / "tests/saves/harbour-format-1.json", save_folder.folder())
    assert "moves Difficulty: " in home().text


def test_a_game_is_removed_only_as_it_was_confirmed(tmp_path):
    game, other = start(tmp_path, ROUNDS), start(tmp_path, ROUNDS)
    assert f'href="{game.path}/remove"' in home().html
    asked = game.visit("/remove")
    assert game.client.post(asked.path).status_code == 409
    assert game.client.post(asked.path, data=asked.form()[1], headers={"origin": "null"}).status_code == 403
    game.go_on()
    asked = asked.send()
    assert "has changed" in asked.text and len(saved_games()) == 2
    assert "The game was removed." in asked.send().text and saved_games() == [other.file]
    assert asked.send().status == 200 and game.visit().status == 404

    successor = start(tmp_path, ROUNDS)
    assert successor.path == game.path and asked.send().status == 409


def test_only_a_save_in_the_folder_is_removed(tmp_path):
    game, folder = start(tmp_path), save_folder.folder()
    outside = shutil.copy(game.file, tmp_path / "outside.json")
    (folder / "link.json").symlink_to(outside)
    (folder / "notes.json").write_text('{"name": "mine"}')
    (folder / "cut.json").write_bytes(game.file.read_bytes()[:99])
    confirmation = game.visit("/remove").form()[1]
    for name in "link", "notes", "..%2Foutside", "..%5Coutside":
        assert visit(game.client, f"/game/{name}/remove").status == 404
        for form in confirmation, {}:
            game.client.post(f"/game/{name}/remove", data=form)
    visit(game.client, "/game/cut/remove").send()
    assert outside.exists() and {path.stem for path in saved_games()} == {"link", "notes", game.file.stem}


def test_resume_offers_a_list_at_a_keyboard(tmp_path, monkeypatch):
    games = [start(tmp_path, ROUNDS), start(tmp_path, ROUNDS).go_on(), start(tmp_path)]
    assert "which game" not in automa("play", "--resume").out

    monkeypatch.setattr(Screen, "is_typed", property(lambda _: True, lambda *_: None), raising=False)
    shown = automa("play", "--resume", input="9\nremove 1\n\nremove 1\ny\n2\n").out
    assert "2  Test: Round 2, Market · 1 move" in shown and "Difficulty: Gentle" in shown
    assert "give a number from 1 to 3" in shown.lower() and f"from {games[0].file.name}" in shown
    assert saved_games() == [games[0].file, games[1].file]


@pytest.mark.parametrize(
    ("served", "shown"),
    [
        ({"mine (1)": pictured()}, ("Take", 1)),
        ({"mine": pictured("Grab", 2)}, ("Take", 2)),
        ({"mine": pictured(width=2, title="Mine II")}, ("Take", 2)),
        ({"mine": pictured("Grab", 2), "old": pictured()}, ("Take", 1)),
        ({"mine": pictured("Grab", 2, "Another game")}, ("Take", None)),
    ],
    ids=["renamed", "reworded", "retitled", "two versions", "another game"],
)
def test_a_game_finds_its_ruleset_by_what_it_is(served, shown, tmp_path):
    setup = visit(serve(write_files(tmp_path / "first/mine", pictured())), "/new/mine")
    game = setup.send({"follows_rules": []}).path
    later = serve(*(write_files(tmp_path / name, files) for name, files in served.items()), language="fr")
    assert words_and_width(visit(later, game).go_on().html) == shown
