"""Which translation a player gets for the languages that they ask for."""

import pytest

import automa as api
from automa.export.engine import language_descriptions
from automa.web.app.descriptions import describe
from dsl.text.i18n import best_match, code_of
from tests.support import automa
from tests.translations.support import fill, findings, started


@pytest.mark.parametrize(
    ("wanted", "codes", "best"),
    [
        ("zh-TW", "zh-Hans zh-Hant", "zh-Hant"),
        ("zh-HK", "zh-Hans zh-Hant", "zh-Hant"),
        ("zh_hk", "zh zh-TW", "zh-TW"),
        ("zh-Hant", "zh-CN zh-HK zh-TW", "zh-TW"),
        ("zh-Hans-HK", "zh-HK zh-CN", "zh-CN"),
        ("zh", "zh-Hant zh-Hans", "zh-Hans"),
        ("zh-TW", "en zh", "zh"),
        ("zh-TW en-GB", "en zh", "en"),
        ("nb-NO", "nn no", "no"),
        ("no", "nn nb", "nb"),
        ("nb-NO", "no nb", "nb"),
        ("sr", "sr-Latn sr-Cyrl", "sr-Cyrl"),
        ("sr-ME", "sr sr-Latn", "sr-Latn"),
        ("sr_RS@latin", "sr sr-Latn", "sr-Latn"),
        ("iw", "he", "he"),
        ("pt", "pt-PT pt-BR", "pt-BR"),
        ("de-CH", "de-AT de", "de"),
        ("fr-fr", "fr fr-FR", "fr-FR"),
        ("ca-ES-valencia fr", "fr ca", "ca"),
        ("it de-AT fr", "fr de", "de"),
        ("* - x-y @ it", "en fr", None),
    ],
)
def test_the_best_match(wanted, codes, best):
    assert best_match(wanted.split(), codes.split()) == best


@pytest.mark.parametrize(
    ("written", "code"),
    [("sr@latin", "sr-Latn"), ("uz_UZ@cyrillic", "uz-Cyrl-UZ"), ("sr@", None), ("sr@../x", None)],
)
def test_a_script_as_gettext_writes_it(written, code):
    assert code_of(written) == code


def test_a_file_may_be_named_as_gettext_names_it(tmp_path):
    rules = 'game:\n  tell "Go."\n'
    path = started(tmp_path, rules, "sr-Latn").rename(tmp_path / "translations" / "sr@latin.po")
    fill(path, {"Test": "Proba"})
    assert automa("translate", tmp_path, "sr@latin").status == 0
    assert (list(path.parent.iterdir()), findings(tmp_path)) == ([path], [])
    assert api.load(tmp_path, language="sr-Latn-RS").title == "Proba"


def test_the_app_describes_an_opened_language_in_its_own_script(tmp_path):
    (table := tmp_path / "languages.json").write_bytes(language_descriptions())
    assert describe(table, "sr-Latn-RS").lists["and"][0] == " i "
    assert describe(table, "sr-RS").lists["and"][0] == " и "
    assert "繁體" in describe(table, "zh-TW").name
    assert describe(table, "pa-PK").direction == "rtl"


@pytest.mark.parametrize(("code", "yes", "no"), [("uz", "ha", "yoʻq"), ("el", "nai", "ochi")])
@pytest.mark.parametrize("kind", ["yes_no", "optional yes_no"])
def test_y_is_yes_and_n_is_no_in_every_language(tmp_path, code, yes, no, kind):
    rules = f'question a "A?": {kind}\nquestion b "B?": list of yes_no\n'
    rules += 'game:\n  repeat 3:\n    tell "<{a}>"\n    wait "Go."\n  tell "<{b}>"\n'
    fill(started(tmp_path, rules, code), {"yes": yes, "no": no, "y or n": f"{yes[0]}/{no[0]}"})
    out = automa("play", tmp_path, "--language", code, input=f"y\n\nN\n\n{no[:2]}\n\nn, y\n").out
    said = [line[3:-1] for line in out.splitlines() if line.startswith("▶ <")]
    assert said == [yes, no, no, f"{no}, {yes}"]
    assert f"{yes[0]}/{no[0]}" not in out


def test_y_is_yes_in_a_report_too(tmp_path):
    rules = 'event raided(won: yes_no):\n  tell "<{won}>"\ngame:\n  wait "Go."\n'
    fill(started(tmp_path, rules, "uz"), {"yes": "ha", "no": "yoʻq"})
    assert "<ha>" in automa("play", tmp_path, "--language", "uz", input="report raided y\n").out
