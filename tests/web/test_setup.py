"""The setup form: changes that it announces, the owner's remembered files, and example positions."""

import io
import zipfile

import openpyxl
import pytest

from automa.game.examples import Example, examples
from automa.game.rules import bundled, load_rules
from automa.game.saves import save_folder
from dsl.source import Source
from tests.support import automa, write_rules
from tests.web.client import COUNTER, edit, saved_games, serve, setup_page, visit
from tests.web.test_server import CARDS, SEATS

LEVELS = """
enum Level: easy, normal, hard
enum Good: fish, spice, silk
option gentle "Gentle": yes_no = no
option level "Level": Level = normal
  from [easy] if gentle else Level
option goods "Goods": list of Good = [fish]
  from [fish, spice] if gentle else Good
option purse "Purse": number = (5 if gentle else 2)
module rough when not gentle:
  option raids "Raids": yes_no = no
game:
  wait "Go."
"""
TWO_FILES = (
    CARDS + 'stand_in table rates "Rates":\n  | rate |\n  | 2 |\nposition:\n  require yes else "No."\n'
)
MINE = {"cards:orders": ("mine.csv", b"id,gold\n1,5\n")}


@pytest.mark.parametrize(
    ("picks", "words"),
    [
        ({"option:side.1": '"blue"', "option:side.2": '"blue"'}, "now red, because automa 1 has blue"),
        ({"option:side.1": '"green"'}, "(automa 2) is now red, because automa 1 has green"),
    ],
)
def test_picking_one_side_twice_says_what_happened(tmp_path, picks, words):
    page = setup_page(tmp_path, SEATS).send({"option:automas": "2"}).send(picks)
    assert words in page.text and not saved_games()
    assert page.send().saved["options"]["side.2"] == "red"


@pytest.mark.parametrize(
    ("picks", "words"),
    [
        ({"option:level": '"hard"'}, "Level is now easy, because your other choices rule out hard."),
        ({}, "Level is now easy, because your other choices rule out normal."),
        ({"option:goods": ['"spice"', '"silk"']}, "Goods is now spice, because"),
        ({}, "Purse is now 5, to go with your other choices."),
        ({"option:raids": "true"}, "Raids does not apply"),
    ],
)
def test_nothing_is_changed_in_silence(tmp_path, picks, words):
    form = setup_page(tmp_path, LEVELS)
    changes = {"option:gentle": "true", **picks}
    assert words in form.client.get(form.path, params=form.form()[1] | changes).text
    page = form.send(changes)
    assert words in page.text and not saved_games()
    assert page.send().saved["options"]["level"] == "easy"


def again(tmp_path):
    """On a server that has just started."""
    return visit(serve(tmp_path / "rules.automa"), "/new/rules")


def test_an_owners_file_is_remembered_until_it_is_forgotten(tmp_path):
    first = setup_page(tmp_path, CARDS).send(files=MINE)
    assert "Orders: use mine.csv" in again(tmp_path).text
    game = again(tmp_path).send()
    assert "It takes 5 gold." in game.text and game.saved["options"] == {"goal": 5}

    unticked = again(tmp_path).send({"remembered:orders": []})
    assert "is now 30" in unticked.text and unticked.send().saved["cards"] == {}

    stale = again(tmp_path)
    page = again(tmp_path).send({"forget": "orders", "seed": "77"})
    assert "mine.csv is forgotten" in page.text and page.send().saved["seed"] == 77
    assert "mine.csv" not in again(tmp_path).text and "It takes 5 gold." in first.visit().text
    assert "has been forgotten" in stale.send().text


def test_a_file_is_not_used_by_another_ruleset_or_by_a_form_that_did_not_show_it(tmp_path):
    setup_page(tmp_path, CARDS).send(files=MINE)
    assert "takes 5 gold" not in again(tmp_path).client.post("/new/rules", data={"seed": "1"}).text
    edit(tmp_path / "rules.automa", '"Test"', '"Another game"')
    assert "mine.csv" not in again(tmp_path).text


@pytest.mark.parametrize(
    "new",
    [
        CARDS.replace("gold", "silver"),
        CARDS.replace("orders", "commands"),
        CARDS.replace("| 1 ", "| ale ").replace("| 2 ", "| rum ") + "define second = orders[rum].gold\n",
    ],
    ids=["field", "name", "card"],
)
def test_a_remembered_file_that_no_longer_fits_is_left_out(tmp_path, new):
    setup_page(tmp_path, CARDS).send(files=MINE)
    stale = again(tmp_path)
    edit(tmp_path / "rules.automa", CARDS, new)
    assert "no longer fits" in stale.send().text and len(saved_games()) == 1
    page = again(tmp_path)
    assert page.status == 200 and "mine.csv no longer fits the rules, so it is not used" in page.text
    assert page.send().saved["cards"] == {}


@pytest.mark.parametrize("content", ["", "[]", '{"cards": {"orders": 1}}'])
def test_a_damaged_record_of_files_does_not_stop_the_setup(tmp_path, content):
    setup_page(tmp_path, CARDS).send(files=MINE)
    next((save_folder.folder() / "cards").iterdir()).write_text(content)
    assert again(tmp_path).send().saved["cards"] == {}


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "bad", [("bad.csv", b"rate\n1\n\nlots\n"), ("bad.xlsx", workbook(["rate"], [1], [], ["lots"]))], ids="cx"
)
def test_a_bad_file_names_its_row_and_every_other_choice_is_kept(tmp_path, bad):
    files = {**MINE, "cards:rates": bad, "position": ("now.yaml", b"options: {goal: 3}")}
    page = setup_page(tmp_path, TWO_FILES).send({"seed": "8", "printed_cards": "on"}, files)
    assert f"{bad[0]} cannot be used" in page.text and "row 4" in page.text and not saved_games()
    save = page.send().saved
    assert (save["seed"], save["printed_cards"], save["options"]) == (8, True, {"goal": 3})
    assert list(save["cards"]) == ["orders"]


def with_example(tmp_path, rules=COUNTER, text="# It is <b>rich</b>.\nstate: {coins: 40}\n"):
    folder = tmp_path / "mine"
    (folder / "positions").mkdir(parents=True)
    (folder / "positions/rich_start.yaml").write_text(text)
    (folder / "positions/binary.yaml").write_bytes(b"\0\1\2" * 99 + b"\xff")
    write_rules(folder, rules)
    return folder


def test_an_example_is_chosen_by_its_words_from_a_folder_or_a_zip(tmp_path, monkeypatch):
    folder = with_example(tmp_path)
    monkeypatch.chdir(tmp_path)
    automa("pack", "mine")
    assert "mine/positions/rich_start.yaml" in zipfile.ZipFile("mine.zip").namelist()
    for ruleset in folder, tmp_path / "mine.zip":
        form = visit(serve(ruleset), "/new/mine")
        assert "It is <b>rich</b>" in form.text and "position" not in form.send().saved
        assert (
            "It has 41 coins." in form.visit().send({"example": "rich_start.yaml"}).go_on().answer("1").text
        )
        assert "no longer here" in form.visit().send({"example": "../rules.automa"}).text


def test_a_remembered_file_does_not_quietly_replace_an_examples_own_cards(tmp_path):
    client = serve(with_example(tmp_path, CARDS, "cards:\n  orders:\n    1: {gold: 9}\n"))
    visit(client, "/new/mine").send(files=MINE)
    page = visit(client, "/new/mine").send({"example": "rich_start.yaml"})
    assert "Untick mine.csv" in page.text
    assert "It takes 9 gold." in page.send({"remembered:orders": []}).text


def test_the_terminal_takes_an_example_by_name(tmp_path):
    folder = with_example(tmp_path)
    assert "rich_start: It is <b>rich</b>" in automa("info", folder).out
    assert "It has 42 coins." in automa("play", folder, "--position", "rich_start", input="\n2\n").out
    assert "`rich_start`" in automa("play", folder, "--position", "poor").err


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("state: {}\n# Later", "last round"),
        ("\n## It leads.\n# More", "It leads"),
        ("# yaml-language-server: $schema=a.json\n# It leads", "It leads"),
        ("# yaml-language-server: $schema=a.json\nstate: {}", "last round"),
    ],
)
def test_an_examples_title(text, title):
    assert Example(Source("last_round.yaml", "", text)).title == title


def test_every_bundled_example_can_be_played():
    found = [(name, each.name) for name in bundled() for each in examples(load_rules(name).bundle)]
    assert ("fractal", "two_automatas") in found
    for name, example in found:
        assert automa("run", name, "--position", example, "--auto", "--seed", "1").status == 0


POSITIVE = [
    'require all([o.gold > 0 for o in orders]) else "No debts."',
    'require not any([o.gold <= 0 for o in orders]) else "No debts."',
    'require count([o for o in orders if o.gold <= 0]) == 0 else "No debts."',
    'define debts = [o.id for o in orders if o.gold <= 0]\nrequire goal < 0 or debts == [] else "No debts."',
    'define debts = [o for o in orders if o.gold < 1]\nrequire count(debts) < 1 else "{debts}: No debts."',
]
DEBTS = b"id,gold,copies\n1,5,2\n\n7,-1,1\n8,9,1\n9,0,3\n"


@pytest.mark.parametrize("require", POSITIVE)
def test_a_file_that_a_require_refuses_is_named_with_its_rows_and_replaces_nothing(tmp_path, require):
    setup_page(tmp_path, f"{CARDS}{require}\n").send(files=MINE)
    page = again(tmp_path).send({"seed": "8"}, {"cards:orders": ("debts.csv", DEBTS)})
    assert "debts.csv cannot be used" in page.text and "No debts. (debts.csv, rows 4 and 6)" in page.text
    assert page.status == 422 and page.send().saved["seed"] == 8
    assert "It takes 5 gold." in again(tmp_path).send().text


@pytest.mark.parametrize(
    ("rules", "sent", "words"),
    [
        ('require count(orders) == 1 or goal == 30 else "One."', {"language": "en"}, "One. (debts.csv)"),
        (f'require goal != 99 else "Too far."\n{POSITIVE[0]}', {"option:goal": "99"}, "rows 4 and 6"),
        ("option pace: number = sum([9 / o.gold for o in orders])", {"language": "en"}, "divides by zero"),
        ("var pace = sum([9 / o.gold for o in orders])", {}, "divides by zero"),
    ],
    ids=["no row", "behind an option", "a default", "a start"],
)
def test_no_file_that_stops_a_game_from_starting_replaces_a_good_one(tmp_path, rules, sent, words):
    setup_page(tmp_path, f"{CARDS}{rules}\n").send(files=MINE)
    page = again(tmp_path).send(sent, {"cards:orders": ("debts.csv", DEBTS)})
    assert "debts.csv cannot be used" in page.text and words in page.text
    assert "Orders: use mine.csv" in page.text and "Orders: use mine.csv" in again(tmp_path).text


def test_a_good_file_is_remembered_beside_a_refused_one_and_refused_options(tmp_path):
    rules = f'{TWO_FILES}require goal != 99 else "Too far."\n'
    rules += 'require all([r.rate > 0 for r in rates]) else "No."\n'
    files = {**MINE, "cards:rates": ("rates.xlsx", workbook(["rate"], [1], [], [0]))}
    page = setup_page(tmp_path, rules).send({"option:goal": "99"}, files)
    assert "No. (rates.xlsx, row 4)" in page.text and "Too far." in page.text
    assert "use mine.csv" in again(tmp_path).text and "rates.xlsx" not in again(tmp_path).text


@pytest.mark.parametrize(
    ("file", "content", "place"),
    [("a.csv", DEBTS, "a.csv, rows 4 and 6"), ("a.yaml", b"1: {gold: 2}\n2: {gold: 0}\n", "a.yaml, line 2")],
)
def test_the_terminal_names_the_file_and_row_too(tmp_path, file, content, place):
    (tmp_path / file).write_bytes(content)
    rules = write_rules(tmp_path, f"{CARDS}{POSITIVE[0]}\n")
    for command in "play", "run":
        result = automa(command, rules, "--cards", f"orders={tmp_path / file}", input="\n")
        assert f"No debts. ({place})" in result.out + result.err
