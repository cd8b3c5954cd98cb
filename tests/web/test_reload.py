"""An author edits the rules of a game that is being served."""

import json
from base64 import b64encode
from unittest import mock

import pytest

from automa.game.saves import save_format
from automa.game.saves.save_file import SaveFile
from automa.web.pages import catalog, new_game, play
from dsl.model.ruleset import EDITION
from tests.support import write_rules
from tests.web.client import COUNTER, edit, saved_games, serve, setup_page, start, visit

PRICES = """
type Price:
  id: number
  cost: number
stand_in table prices of Price from "data/prices.csv"
game:
  wait "It costs {prices[1].cost}."
"""


@pytest.fixture
def rules(tmp_path):
    return tmp_path / "rules.automa"


@pytest.fixture
def game(tmp_path):
    return start(tmp_path).go_on().answer("1").go_on().answer("3")


def test_the_game_is_replayed_under_the_new_rules(game, rules):
    stamp = game.visit("/stamp").text
    assert game.visit("/stamp").text == stamp and stamp in game.html
    edit(rules, "+= gift", "+= 2 * gift")
    assert game.visit("/stamp").text != stamp
    assert "It has 8 coins." in game.visit().text
    assert "It has 8 coins." in visit(serve(), game.path).text


def test_errors_are_shown_while_the_old_rules_go_on(game, rules):
    edit(rules, "+= gift", "+= gfit")
    assert "rules.automa:10" in visit(game.client, "/new/rules").text
    page = game.go_on().answer("1")
    assert "gfit" in page.text and "It has 5 coins." in page.text
    edit(rules, "gfit", "gift")
    assert "gfit" not in game.visit().text


def test_warnings_reach_the_setup_and_the_game(game, rules):
    edit(rules, "game:", "var spare = 0\ngame:")
    for module, path in ((play, game.path), (new_game, "/new/rules")):
        with mock.patch.object(module, "page", wraps=module.page) as page:
            game.client.get(path)
        assert [each.code for each in page.call_args.kwargs["warnings"]] == ["unused"]


def test_where_it_no_longer_fits_it_can_go_on_in_a_copy(game, rules):
    edit(rules, "0..3", "0..2")
    page = game.visit()
    assert "move 4 of 4" in page.text.lower()
    for _ in range(2):
        assert page.client.post(f"{game.path}/salvage").status_code == 200
    copy = visit(game.client, f"/game/{saved_games()[1].stem}")
    assert copy.moves == ["wait", 1, "wait"] and len(game.moves) == 4 and len(saved_games()) == 2


def test_a_rule_error_in_the_replay_is_shown(game, rules):
    edit(rules, "+= gift", "+= 1 / (gift - 3)")
    page = game.visit()
    assert "play-error" in page.text and "It has 4 coins." in page.text


def test_options_that_no_longer_fit(tmp_path, rules):
    game = start(tmp_path, "option n: number within 1..5 = 1" + COUNTER, **{"option:n": "5"})
    edit(rules, "1..5", "1..4")
    assert "options no longer fit" in game.visit().text


def test_an_ordinary_game_keeps_its_rules(tmp_path, rules):
    game = start(tmp_path, follows_rules=[])
    edit(rules, "+= gift", "+= 2 * gift")
    game.client = serve(rules)
    game.client.get("/new/rules")
    assert "It has 3 coins." in game.go_on().answer("3").text


def test_another_game_of_the_same_file_name_does_not_take_over(game, rules):
    before = game.saved
    edit(rules, '"Test"', '"Other"')
    assert "now called Other" in game.visit().text and game.saved == before


def test_new_rules_that_cannot_be_saved_are_not_adopted(game, rules):
    edit(rules, "+= gift", "+= 2 * gift")
    with mock.patch.object(SaveFile, "write", side_effect=save_format.SaveError("the disk is full")):
        page = game.visit()
    assert "disk is full" in page.text and "It has 4 coins." in page.text


def test_a_data_file_is_followed_when_missing_unreadable_or_edited(tmp_path):
    data = tmp_path / "data" / "prices.csv"
    data.parent.mkdir()
    form = setup_page(tmp_path, PRICES)
    assert "there is no file" in form.text
    data.write_text("id,cost\n1,5\n")
    game = form.visit().send()
    owned = form.visit().send(files={"cards:prices": ("mine.csv", b"id,cost\n1,99\n")})
    edit(data, "5", "6")
    assert "It costs 6." in game.visit().text and "It costs 99." in owned.visit().text
    edit(data, "6", "\0\0\0")
    assert "error[" in game.visit().text
    edit(data, "\0\0\0", "7")
    assert "It costs 7." in game.visit().text
    data.unlink()
    assert "there is no file" in game.visit().text


def test_a_deleted_rule_file_loses_nothing(game, rules):
    rules.unlink()
    page = game.visit()
    assert "there is no file" in page.text and "It has 4 coins." in page.text
    assert game.client.get("/").status_code == 200


def test_an_edit_made_during_loading_is_noticed(tmp_path):
    path, load = write_rules(tmp_path, COUNTER), catalog.Rules
    served = catalog.CatalogEntry("rules", path, is_editable=True)
    with mock.patch.object(catalog, "Rules", lambda *given: edit(path, "Test", "Later") or load(*given)):
        assert served.rules().ruleset.title == "Test"
    assert served.rules().ruleset.title == "Later"


GOODS = """
enum Good: fish, salt
seats "Automa" = 2
var wanted = fish
var coins = 0
question has(good: Good) "Do you have {good}?": yes_no
question sells "Do you sell {wanted}?": yes_no
question last "Anything else?": number within 0..3
game:
  wait "Begin."
  as 1:
    if has(fish): coins += 1
  if sells: coins += 1
  coins += last
  wait "It has {coins} coins."
"""


@pytest.fixture
def answered(tmp_path):
    return start(tmp_path, GOODS).go_on().answer("true").answer("true").answer("3")


@pytest.mark.parametrize(
    ("edits", "move"),
    [
        ([("has(fish)", "has(salt)")], 2),
        ([("has(fish)", "has(salt)"), ("0..3", "0..2")], 2),
        ([("as 1", "as 2")], 2),
        ([("wanted = fish", "wanted = salt")], 3),
    ],
)
def test_an_answer_does_not_pass_to_a_question_about_something_else(answered, rules, edits, move):
    for old, new in edits:
        edit(rules, old, new)
    assert f"ove {move} of 4 (the answer to" in answered.visit().text
    assert "salt" not in answered.visit("/log").text


@pytest.mark.parametrize(
    ("old", "new"), [("Do you have {good}", "Have you any {good} for {coins}"), ("sell {wanted}", "sell it")]
)
def test_a_question_can_be_reworded(answered, rules, old, new):
    edit(rules, old, new)
    assert "does not fit" not in answered.visit().text
    assert new.split("{")[0] in answered.visit("/log").text


def test_an_edited_picture_reloads_the_page(tmp_path):
    (picture := tmp_path / "coin.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="1"/>')
    game = start(tmp_path, 'picture coin "coins" from "coin.svg"\ngame:\n  wait "Take {coin}."\n')
    before = game.visit("/stamp").text
    assert f'data-stamp="{before}"' in game.html
    edit(picture, '"1"', '"2"')
    after, html = game.visit("/stamp").text, game.visit().html
    assert after != before and f'data-stamp="{after}"' in html
    assert b64encode(picture.read_bytes()).decode() in html
    edit(picture, "/>", "")
    assert "is not an SVG" in game.visit().text


def test_a_game_of_an_earlier_edition_stays_in_it_until_the_rules_are_edited(game, rules):
    game.file.write_text(json.dumps(game.saved | {"edition": 1}))
    assert game.visit().saved["edition"] == 1
    edit(rules, "It has", "It owns")
    assert game.visit().saved["edition"] == EDITION
