"""A translation changes a game's words, and nothing else."""

import json
import shutil
import zlib
from base64 import b64decode, b64encode

import pytest

import automa as api
from tests import pseudo
from tests.support import automa, write_rules
from tests.translations.support import entries, fill, started, told


def test_polish_gets_its_three_forms(tmp_path):
    rules = 'game:\n  for n in [1, 2, 5, 12, 22]:\n    tell plural(n, "one coin", "{n} coins")\n'
    fill(started(tmp_path, rules, "pl"), {"one coin": ["jedna moneta", "{n} monety", "{n} monet"]})
    game = api.load(tmp_path, language="pl").start()
    assert told(game) == ["jedna moneta", "2 monety", "5 monet", "12 monet", "22 monety"]


def test_placeholders_move_and_lists_take_the_language(tmp_path):
    rules = """
    enum Good: fish, salt, tea
    game:
      tell "Put {count(Good)} on {and_list(Good)}, or on {or_list([1, 2])}."
      tell joined(Good, ", then ")
      tell "Do this:":
        - "Wait."
        - "Take {fish}." when count(Good) > 1
    """
    translations = {
        "Put {count_Good} on {and_list_Good}, or on {or_list}.": "{or_list}; {and_list_Good}: {count_Good}",
        ", then ": ", dann ",
        "fish": "Fisch",
        "salt": "Salz",
        "Wait.": "Warte.",
        "Take {fish}.": "{fish} nehmen.",
    }
    fill(started(tmp_path, rules, "de"), translations)
    assert told(api.load(tmp_path, language="de").start()) == [
        "1 oder 2; Fisch, Salz und tea: 3",
        "Fisch, dann Salz, dann tea",
        "Do this:\n- Warte.\n- Fisch nehmen.",
    ]


TEXTS_AS_VALUES = """
type Errand:
  id: text
  deed: action
cards errands of Errand:
  "north gate":
    deed: gain(2)
var mood = "calm"
var plan: optional action
question side "Which side?": text
  from ["left", "right"]
question called "What is it called?": text
action gain(amount: number) "Gain {amount}":
  score "Fame" = amount
game:
  let way = "north"
  plan = errands["{way} gate"].deed
  do plan
  mood = side
  tell "It is called {called}, and {mood == "left"}."
  score "Twice" = score("Fame")
  wait "Go on."
"""


def test_the_rules_see_the_original_of_every_text(tmp_path):
    write_rules(tmp_path, TEXTS_AS_VALUES)
    pseudo.translate(tmp_path)
    saves = []
    for language in None, pseudo.CODE:
        game = api.load(tmp_path, language=language).start(seed=1)
        asked = game.prompt
        game.answer(asked.labels[0])
        game.answer("calm")
        assert (asked.choices, game.score()) == (("left", "right"), 4)
        assert game.state() == {"mood": "left", "plan": "Gain 2"}
        game.save(tmp_path / "game.json")
        saves.append((tmp_path / "game.json").read_bytes())
    assert asked.labels == ("⟦leeft⟧", "⟦riight⟧")
    assert told(game) == ["⟦It iis caalleed calm, aand ⟦yyees⟧.⟧"]  # what the player typed stays as it is
    assert saves[0] == saves[1]
    assert api.restore(tmp_path / "game.json").prompt.text == "Go on."
    again = api.restore(tmp_path / "game.json", language=pseudo.CODE)
    assert (again.prompt.text, again.events) == ("⟦Goo oon.⟧", game.events)


@pytest.mark.parametrize(("times", "translation"), [(3000, "{log}b"), (40, "{log}{log}b")])
def test_texts_deep_inside_texts_keep_to_the_limits(tmp_path, times, translation):
    rules = f'var log = ""\ngame:\n  repeat {times}:\n    log = "{{log}}a"\n  tell log\n'
    fill(started(tmp_path, rules), {"{log}a": translation})
    (words,) = told(api.load(tmp_path, language="fr").start())
    assert times <= len(words) <= 200_000


def test_an_unknown_language_lists_those_there_are(tmp_path):
    started(tmp_path, 'game:\n  tell "Hello."\n', "pl")
    assert api.load(tmp_path).languages == ("en", "de", "es", "fr", "pl")
    with pytest.raises(api.InputError, match="no translation into `it`: give en, de, es, fr or pl"):
        api.load(tmp_path, language="it")


def test_a_ruleset_speaks_the_language_that_it_is_written_in(tmp_path):
    rules = 'automa "Le Radin" in "fr"\nlanguage 1\ngame:\n  tell "Prenez {and_list([1, 2])}."\n'
    (tmp_path / "rules.automa").write_text(rules + 'test "mots":\n  do game\n  expect told "1 et 2"\n')
    assert told(api.load(tmp_path).start()) == ["Prenez 1 et 2."]
    assert automa("test", tmp_path).status == 0
    automa("translate", tmp_path, "en")
    fill(tmp_path / "translations" / "en.po", {"Prenez {and_list}.": "Take {and_list}."})
    assert told(api.load(tmp_path, language="en").start()) == ["Take 1 and 2."]
    for code in "French", "xx":
        (tmp_path / "rules.automa").write_text(rules.replace('"fr"', f'"{code}"'))
        assert f"`{code}` is not the code of a language" in automa("lint", tmp_path).out


def test_a_new_language_takes_the_programs_words_along(tmp_path):
    rules = 'game:\n  tell "{1 > 0}"\n'
    assert "yes" not in entries(started(tmp_path, rules, "fr"))
    path = started(tmp_path, rules, "pl")
    assert entries(path)["yes"].msgctxt == "Automa itself"
    fill(path, {"yes": "tak"})
    assert told(api.load(tmp_path, language="pl").start()) == ["tak"]


GREETING = 'game:\n  wait "Hello."\n  wait plural(2, "one boat", "some boats")\n  wait "Goodbye."\n'
FRENCH = {"Hello.": "Bonjour.", "one boat": ["un bateau", "des bateaux"]}


@pytest.fixture
def saved(tmp_path):
    """A game of the folder `private/game`, and the path of that one's French."""
    (folder := tmp_path / "private/game").mkdir(parents=True)
    fill(french := started(folder, GREETING), FRENCH)
    api.load(folder).start().save(tmp_path / "game.json")
    return tmp_path / "game.json", french


def as_format_1(save, ruleset):
    document = json.loads(save.read_text()) | {"format": 1, "source": str(ruleset)}
    del document["translations"], document["edition"]
    save.write_text(json.dumps(document))


def waits(save):
    game, found = api.restore(save, language="fr"), []
    while game.prompt:
        found.append(game.prompt.text)
        game.answer(None)
    return found


def test_a_save_keeps_its_translations_and_names_no_folder_above_its_ruleset(saved, tmp_path):
    save, french = saved
    (packed,) = json.loads(save.read_text())["translations"].values()
    held = zlib.decompress(b64decode(packed)).decode()
    assert "private" not in save.read_text() + held
    assert "#:" in french.read_text() and "#:" not in held
    shutil.rmtree(tmp_path / "private")
    api.restore(save).save(tmp_path / "again.json")
    assert waits(tmp_path / "again.json") == ["Bonjour.", "des bateaux", "Goodbye."]


def test_an_update_mends_and_completes_a_saves_translation_but_takes_nothing_away(saved, monkeypatch):
    save, french = saved
    folder = french.parent.parent
    monkeypatch.chdir(folder.parent)
    fill(french, {"Hello.": "Salut."})
    assert waits(save)[0] == "Salut."
    three_forms = "Plural-Forms: nplurals=3; plural=n < 2 ? 0 : n % 1000000 == 0 ? 1 : 2;"
    french.write_text(f'msgid ""\nmsgstr "{three_forms}\\n"\n\nmsgid "Goodbye."\nmsgstr "Adieu."\n')
    assert waits(save) == ["Bonjour.", "des bateaux", "Adieu."]
    (folder / "rules.automa").write_text('automa "Another game"\n')
    assert waits(save) == ["Bonjour.", "des bateaux", "Goodbye."]


def test_a_save_of_format_1_takes_in_the_translations_that_it_pointed_to(saved, tmp_path):
    save, french = saved
    as_format_1(save, french.parent.parent)
    assert waits(save)[0] == "Bonjour."
    api.restore(save).save(tmp_path / "again.json")
    shutil.rmtree(tmp_path / "private")
    assert "private" not in (tmp_path / "again.json").read_text()
    assert waits(tmp_path / "again.json")[0] == "Bonjour."


@pytest.mark.parametrize(
    "content", [b"no zlib", zlib.compress(bytes(10**8)), zlib.compress(b"\xff")], ids=len
)
def test_a_damaged_translation_in_a_save_stops_only_its_language(saved, content):
    save, _ = saved
    damage = {"translations": {"fr": b64encode(content).decode()}}
    save.write_text(json.dumps(json.loads(save.read_text()) | damage))
    assert api.restore(save).prompt.text == "Hello."
    refused = automa("play", "--resume", save, "--language", "fr")
    assert refused.status and "copy of this file is damaged" in refused.err


def test_a_save_of_format_1_keeps_the_words_of_texts_that_were_reworded_since(saved, tmp_path):
    save, french = saved
    as_format_1(save, folder := french.parent.parent)
    write_rules(folder, GREETING.replace("Hello", "Hello there").replace("boat", "ship"))
    assert automa("translate", folder, "fr").status == 0
    french.write_text(french.read_text() + '\n#, fuzzy\n#~ msgid "Goodbye."\n#~ msgstr "Oui."\n')
    api.restore(save).save(tmp_path / "again.json")
    assert waits(save) == ["Bonjour.", "des bateaux", "Goodbye."]
    shutil.rmtree(folder)
    assert waits(tmp_path / "again.json") == ["Bonjour.", "des bateaux", "Goodbye."]
