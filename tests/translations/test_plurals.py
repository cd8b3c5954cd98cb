"""Plural forms: what a translator is asked for, what lint says, and what a player reads."""

import shutil
import subprocess

import polib
import pytest

import automa as api
from tests.support import automa, write_rules
from tests.translations.support import entries, fill, findings, started, told

BOATS = 'game:\n  for n in [1, 2, 5, 1000000]:\n    tell plural(n, "{n} boat", "{n} boats")\n'
MILLIONS = "nplurals=3; plural=(n == 1 ? 0 : n != 0 && n % 1000000 == 0 ? 1 : 2);"
BARCOS = ["1 barco", "2 barcos", "5 barcos", "1000000 barcos"]


def written(folder, code, header, forms, rules=BOATS, ids=("{n} boat", "{n} boats")):
    """The header is on line 3, and the forms begin on line 7."""
    write_rules(folder, rules)
    lines = ['msgid ""', 'msgstr ""', f'"Plural-Forms: {header}\\n"' if header else "", ""]
    lines += [f'msgid "{ids[0]}"', f'msgid_plural "{ids[1]}"']
    lines += [f'msgstr[{form}] "{text}"' for form, text in enumerate(forms)]
    path = folder / "translations" / f"{code}.po"
    path.parent.mkdir()
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


def played(folder, code):
    return told(api.load(folder, language=code).start())


def assert_gettext_takes(path):
    if not shutil.which("msgfmt"):
        pytest.skip("needs gettext")
    done = subprocess.run(["msgfmt", "-c", "-o", "-", path], capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("code", "numbers"),
    [
        ("es", ["1", "0, 2, 3, 4, 5, …"]),
        ("fr", ["0, 1", "2, 3, 4, 5, 6, …"]),
        ("pt-BR", ["0, 1", "2, 3, 4, 5, 6, …"]),
        ("pt-PT", ["1", "0, 2, 3, 4, 5, …"]),
        ("pl", ["1", "2, 3, 4, 22, 23, …", "0, 5, 6, 7, 8, …"]),
    ],
)
def test_each_form_comes_with_its_numbers(tmp_path, code, numbers):
    entry = entries(started(tmp_path, BOATS, code))["{n} boat"]
    assert entry.comment.splitlines()[2:] == [f"Form {at} is for {each}" for at, each in enumerate(numbers)]
    assert len(entry.msgstr_plural) == len(numbers)


@pytest.mark.parametrize(
    ("header", "forms", "warning"),
    [
        (None, ["{n} barco", "{n} barcos"], None),
        ("nplurals=2; plural=n != 1;", ["{n} barco", "{n} barcos"], None),
        (MILLIONS, ["{n} barco", "{n} barcos", ""], "`msgstr[2]` is empty"),
        (MILLIONS, ["{n} barco", "", "{n} barcos"], "`msgstr[1]` is empty"),
    ],
)
def test_two_forms_are_enough_for_spanish(tmp_path, header, forms, warning):
    written(tmp_path, "es", header, forms)
    for _ in "before an update", "after it":
        assert played(tmp_path, "es") == BARCOS
        assert [message for _, message in findings(tmp_path)] == [warning] * bool(warning)
        automa("translate", tmp_path, "es")


@pytest.mark.parametrize("header", [None, MILLIONS])
def test_a_form_for_millions_is_used(tmp_path, header):
    path = written(tmp_path, "es", header, ["{n} barco", "{n} de barcos", "{n} barcos"])
    for _ in "before an update", "after it":
        assert (played(tmp_path, "es"), findings(tmp_path)) == ([*BARCOS[:3], "1000000 de barcos"], [])
        automa("translate", tmp_path, "es")
    assert "Form 1 is for 1000000, 2000000, …" in path.read_text(encoding="utf-8")


def test_a_half_filled_entry_is_reported_and_the_original_is_shown(tmp_path):
    fill(started(tmp_path, BOATS, "pl"), {"{n} boat": ["{n} łódź", "{n} łodzie", ""]})
    out = automa("lint", tmp_path).out
    assert "`msgstr[2]` is empty" in out and "fill it in for 0, 5, 6, 7, 8, …" in out
    assert played(tmp_path, "pl")[2] == "5 boats"


DIFFER = "the same form, but they differ in this language, which has"


@pytest.mark.parametrize(
    ("code", "header", "forms", "found"),
    [
        ("ru", "nplurals=2; plural=n != 1;", 2, [(3, f"this gives 0 and 2 {DIFFER} 3 forms")]),
        ("fr", "nplurals=2; plural=n != 1;", 2, [(3, f"this gives 0 and 2 {DIFFER} 2 forms")]),
        ("ru", None, 2, [(7, "this has 2 forms, and the language has 3 forms")]),
        ("ja", "nplurals=2; plural=n != 1;", 2, []),
        ("cs", "nplurals=4; plural=n == 1 ? 0 : n >= 2 && n <= 4 ? 1 : 3;", 4, []),  # one is for fractions
    ],
)
def test_the_header_must_suit_the_language(tmp_path, code, header, forms, found):
    written(tmp_path, code, header, ["{n} x"] * forms)
    assert findings(tmp_path) == found


ARABIC = "nplurals=6; plural=n<3 ? n : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;"


def test_a_form_for_one_number_may_spell_it_out(tmp_path):
    written(tmp_path, "ar", ARABIC, ["لا قوارب", "قارب واحد", "قاربان", "{n} قوارب", "{n} قاربًا", "{n} قارب"])
    assert findings(tmp_path) == []
    assert played(tmp_path, "ar") == ["قارب واحد", "قاربان", "5 قوارب", "1000000 قارب"]


@pytest.mark.parametrize(
    ("one", "forms", "missing"),
    [
        ("{n} {c} boat", ["{n} {c} Boot", "{c} Boote"], "`{n}`"),
        ("{n} {c} boat", ["{n} Boot", "{n} {c} Boote"], "`{c}`"),
        ("{n} {c} boat", ["ein Boot", "{n} {c} Boote"], "`{c}` and `{n}`"),
        ("a {c} boat", ["ein Boot", "{n} {c} Boote"], "`{c}`"),
    ],
)
def test_nothing_else_may_be_left_out(tmp_path, one, forms, missing):
    ids = one, "{n} {c} boats"
    rules = f'game:\n  let n = 1\n  let c = 7\n  tell plural(n, "{ids[0]}", "{ids[1]}")\n'
    written(tmp_path, "de", "nplurals=2; plural=n != 1;", forms, rules, ids)
    assert findings(tmp_path) == [(7, f"this leaves out {missing}")]
    assert played(tmp_path, "de") == [one.format(n=1, c=7)]


def test_no_form_is_lost_when_a_text_stops_being_a_plural_or_becomes_one(tmp_path):
    plural = 'game:\n  let n = 2\n  tell plural(n, "A coin.", "{n} coins.")\n'
    plain, forms = 'game:\n  tell "A coin."\n', ["Moneta.", "{n} monety.", "{n} monet."]
    path = started(tmp_path, plural, "pl")
    fill(path, {"A coin.": forms})
    file = polib.pofile(str(started(tmp_path, plain, "pl")))
    assert [list(each.msgstr_plural.values()) for each in file.obsolete_entries()] == [forms]
    file.find("A coin.").msgstr, file.find("A coin.").flags = "Jedna moneta.", []
    file.save()
    for rules, words in (plural, "2 monety."), (plain, "Jedna moneta."), (plural, "2 monety."):
        started(tmp_path, rules, "pl")
        assert played(tmp_path, "pl") == [words]
        assert_gettext_takes(path)


def test_gettext_takes_a_file_with_stress(tmp_path):
    path = started(tmp_path, BOATS + '    tell "Take {n}."\n', "de")
    fill(path, {"{n} boat": ["{*ein*} Boot", "{*{n}*} Boote"], "Take {n}.": "{*Nimm*} {n}."})
    assert played(tmp_path, "de")[:3] == ["ein Boot", "Nimm 1.", "2 Boote"]
    assert_gettext_takes(path)
