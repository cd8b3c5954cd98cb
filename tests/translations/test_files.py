"""`automa translate`, and what lint and info say of its files."""

import pytest

import automa as api
from tests.support import automa, write_rules
from tests.translations.support import entries, fill, findings, started, told

COINS = """
var coins "Coins" = 2
game:
  tell "Give it {coins} coins from the bank."
  tell plural(coins, "It has one coin.", "It has {coins} coins.")
"""
GIVE = "Give it {coins} coins from the bank."

EVERYTHING = r"""
enum Good: dried_fish, spice "Pepper"
type Buyer:
  name: text
  pays "Price": number
  motto: text = "No motto"
cards buyers of Buyer from "buyers.csv"
face buyer "The {buyer.name}" of Buyer:
  "Pays {*{buyer.pays}*}, 50% off \{today}."
option long_game: yes_no = no
  help "Two more rounds."
hidden var secret_plan = 0
pile queue of Buyer
define worth = 2
define unseen = 3
question how_many(good: Good) "How much {good}?": number
event robbed(lost_coins: number) "You robbed it":
  require lost_coins > 0 else "nothing was taken"
page "Trading":
  show worth
game:
  phase "Round {1 + unseen}":
    checklist "Set up:":
      - "Shuffle."
      - "Roll {random(1..6)} and {random(1..6)}." when long_game
    tell "{worth}"
test "not for players":
  tell "Only in a test."
"""


def test_a_file_holds_all_that_a_player_meets_and_no_more(tmp_path):
    (tmp_path / "buyers.csv").write_text("id,name,pays\ncook,Old cook,2\nA-01,Monk,3\n")
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "scenes.automa").write_text('action set_the_scene:\n  tell "Nor this."\n')
    found = entries(started(tmp_path, EVERYTHING))
    assert set(found) == {
        *("Test", "dried fish", "Pepper", "id", "name", "Price", "motto", "No motto"),
        *(
            "Buyers",
            "cook",
            "Old cook",
            "Monk",
            "The {buyer_name}",
            "Pays {*{buyer_pays}*}, 50% off {{today}}.",
        ),
        *(
            "Long game",
            "Two more rounds.",
            "Queue",
            "Worth",
            "How much {good}?",
            "You robbed it",
            "lost coins",
        ),
        *(
            "nothing was taken",
            "Trading",
            "Round {unseen}",
            "Set up:",
            "Shuffle.",
            "Roll {random} and {random_2}.",
        ),
    }
    assert found["Old cook"].occurrences == [("buyers.csv", "2")]
    assert found["Shuffle."].occurrences == [("rules.automa", "25")]
    assert found["Pepper"].msgctxt == "Good"
    question = found["How much {good}?"]
    assert question.comment == 'The question `how_many`\n{good} is "dried fish" or "Pepper"'


def test_updating_keeps_the_work_and_marks_what_changed(tmp_path):
    path = started(tmp_path, COINS)
    fill(path, {GIVE: "Donnez-lui {coins} pièces.", "Coins": "Pièces", "Test": "Essai"})
    path.write_text(path.read_text().replace("#. The automa's", "# Checked twice.\n#. The automa's"))
    started(tmp_path, COINS.replace("the bank", "the supply").replace('"Coins"', '"Gold"'))
    found = entries(path)
    changed = found["Give it {coins} coins from the supply."]
    assert (changed.fuzzy, changed.msgstr, changed.previous_msgid) == (
        True,
        "Donnez-lui {coins} pièces.",
        GIVE,
    )
    assert (found["Gold"].fuzzy, found["Gold"].msgstr) == (True, "Pièces")
    assert (found["Test"].fuzzy, found["Test"].tcomment) == (False, "Checked twice.")
    assert told(api.load(tmp_path, language="fr").start())[0] == "Give it 2 coins from the supply."
    assert "fr: 1 of 4 texts translated (25%), 2 to review" in automa("info", tmp_path).out

    started(tmp_path, COINS)
    assert told(api.load(tmp_path, language="fr").start())[0] == "Donnez-lui 2 pièces."
    assert "fr: 3 of 4 texts" in automa("info", tmp_path).out
    fill(path, {"It has one coin.": ["{coins} pièce", "{coins} pièces"]})
    assert "fr: 4 of 4 texts" in automa("info", tmp_path).out
    before = path.read_bytes()
    assert started(tmp_path, COINS).read_bytes() == before


def test_plurals_that_share_a_singular_stay_apart(tmp_path):
    rules = (
        'game:\n  tell "A fish"\n  tell plural(2, "A fish", "Fish")\n  tell plural(2, "A fish", "Fishes")\n'
    )
    path = started(tmp_path, rules)
    text = path.read_text().replace(
        '"Fishes"\nmsgstr[0] ""\nmsgstr[1] ""', '"Fishes"\nmsgstr[0] "a"\nmsgstr[1] "b"'
    )
    assert text.count("msgctxt") == 2
    path.write_text(text)
    assert told(api.load(tmp_path, language="fr").start()) == ["A fish", "Fish", "b"]


AS_EDITORS_SAVE = r"""# A note above the header.
msgid ""
msgstr ""
"Language: fr_FR\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=3; plural=(n == 0 || n == 1) ? 0 : ((n != 0 && n % "
"1000000 == 0) ? 1 : 2);\n"
"X-Generator: Weblate 5.4\n"

#, python-brace-format
msgid ""
"Give it {coins} coins "
"from the bank."
msgstr ""
"Donnez-lui {coins} "
"\"pièces\"."

msgid "It has one coin."
msgid_plural "It has {coins} coins."
msgstr[0] "Il a {coins} pièce."
msgstr[1] "Il a {coins} de pièces."
msgstr[2] "Il a {coins} pièces."

#, fuzzy
#~| msgid "Older"
#~ msgid "Old"
#~ msgstr "Vieux"
"""


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_file_is_read_as_editors_save_it(tmp_path, encoding, newline):
    path = started(tmp_path, COINS, "fr-FR").rename(tmp_path / "translations" / "fr_FR.po")
    path.write_text(AS_EDITORS_SAVE, encoding=encoding, newline=newline)
    for _ in "before an update", "after it":
        assert automa("lint", tmp_path, "--strict").status == 0
        assert told(api.load(tmp_path, language="fr-FR").start()) == [
            'Donnez-lui 2 "pièces".',
            "Il a 2 pièces.",
        ]
        automa("translate", tmp_path, "FR_fr")
    assert [file.name for file in path.parent.iterdir()] == ["fr_FR.po"]
    assert all(words in path.read_text() for words in ("A note above", "X-Generator: Weblate", "Vieux"))


@pytest.mark.parametrize(
    "comment", ["#check this", "  #!", "#.note", "#:rules.automa:3", "#,no-wrap", "#,", "#~"]
)
def test_a_comment_needs_no_space(tmp_path, comment):
    path = started(tmp_path, COINS)
    path.write_text(f'{comment}\nmsgid "Test"\nmsgstr "Essai"\n{comment}\n')
    assert (findings(tmp_path), api.load(tmp_path, language="fr").title) == ([], "Essai")


def test_marks_without_a_space_keep_their_meaning(tmp_path):
    path = started(tmp_path, COINS)
    path.write_text(
        'msgid ""\nmsgstr ""\n'
        '#check\n#,fuzzy\n#|msgid "T"\nmsgid "Test"\nmsgstr "Essai"\n#~msgid "Old"\n#~msgstr "Vieux"\n'
    )
    assert api.load(tmp_path, language="fr").title == "Test"
    found = entries(started(tmp_path, COINS))
    assert (found["Test"].tcomment, found["Test"].fuzzy, found["Old"].msgstr) == ("check", True, "Vieux")


@pytest.mark.parametrize(
    ("translation", "message"),
    [
        ("Donnez {pièces}.", "the original has no `{pièces}`"),
        ("Donnez {coins.real} {coins}.", "the original has no `{coins.real}`"),
        ("Donnez {random(1..6)} {coins}.", "the original has no `{random(1..6)}`"),
        ("Donnez.", "this leaves out `{coins}`"),
        ("Donnez {coins.", "this `{` has no partner"),
        ("Donnez {*{coins}.", "this `{*` is never closed"),
    ],
)
def test_a_wrong_placeholder_is_reported_and_the_original_is_shown(tmp_path, translation, message):
    path = started(tmp_path, COINS)
    fill(path, {GIVE: translation})
    assert findings(tmp_path) == [
        (path.read_text().split("\n").index(f'msgstr "{translation}"') + 1, message)
    ]
    assert told(api.load(tmp_path, language="fr").start())[0] == "Give it 2 coins from the bank."


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ('"Il a {coins} pièce."', '"Il a {coins} pièce.', 20, "this is not a line of a PO file"),
        ('"Il a {coins} pièce."', '"Il a "une" pièce."', 20, "this is not a line of a PO file"),
        ("#, fuzzy", "<<<<<<< HEAD", 24, "this is not a line of a PO file"),
        ('msgid "It has one coin."\n', "", 18, "this line is out of place"),
        ("plural=(n == 0", "plural=(exit() == 0", 6, "this is no valid rule for plurals"),
        ("nplurals=3", "nplurals=2", 6, "this is no valid rule for plurals"),
    ],
)
def test_a_broken_file_is_reported_and_never_overwritten(tmp_path, old, new, line, message):
    path, text = started(tmp_path, COINS), AS_EDITORS_SAVE.replace(old, new)
    path.write_text(text)
    assert findings(tmp_path) == [(line, message)]
    result = automa("translate", tmp_path, "fr")
    assert (result.status, path.read_text()) == (1, text)
    assert f"fr.po:{line}:1" in result.err
    assert "fr: its file is broken" in automa("info", tmp_path).out
    assert told(api.load(tmp_path).start())[0] == "Give it 2 coins from the bank."
    with pytest.raises(api.RulesError, match=message):
        api.load(tmp_path, language="fr")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('msgstr[1] "Il a {coins} de pièces."\n', "", "this has 2 forms, and the language has 3 forms"),
        ("{coins} pièce.", "une pièce.", "form 0 is shown for both 0 and 1, but has no number"),
    ],
)
def test_plural_forms_are_checked(tmp_path, old, new, message):
    started(tmp_path, COINS).write_text(AS_EDITORS_SAVE.replace(old, new))
    assert findings(tmp_path) == [(20, message)]


def test_a_file_must_be_named_after_one_language(tmp_path):
    path = started(tmp_path, COINS, "pt-BR")
    for name in "french.po", "pt_BR.po", "xx.po":
        path.with_name(name).write_bytes(path.read_bytes())
    assert [message.split(" is ")[0] for _, message in findings(tmp_path)] == [
        "`french`",
        "`translations/pt-BR.po`",
        "`xx`",
    ]


@pytest.mark.parametrize("code", ["French", "xx", "../fr", ""])
def test_translate_refuses_what_is_no_language(tmp_path, code):
    result = automa("translate", write_rules(tmp_path, COINS), code)
    assert (result.status, "is not the code of a language" in result.err) == (2, True)
    assert not (tmp_path / "translations").exists()


def test_two_lone_rule_files_do_not_share_a_translation(tmp_path):
    (tmp_path / "other.automa").touch()
    assert "a folder of its own" in automa("translate", write_rules(tmp_path, COINS), "fr").err


def test_a_zip_takes_its_translations_along(tmp_path):
    folder, zipped = tmp_path / "coins", tmp_path / "coins.zip"
    folder.mkdir()
    fill(started(folder, COINS), {"Test": "Essai"})
    automa("pack", folder, "--output", zipped)
    assert api.load(zipped, language="fr").title == "Essai"
    assert "unpack it" in automa("translate", zipped, "de").err
