"""The tasks behind Publish, under this Python."""

from random import Random

import pytest

from automa.web.app import links
from automa.workbench.tasks import publishing, translating
from dsl.diagnostics import AutomaError, RulesError
from tests.support import automa
from tests.web.client import pictured, write_files
from tests.workbench.bench import workspace_of

FRENCH = pictured()["translations/fr.po"]


def test_a_link_holds_only_what_play_needs():
    others = {"tests.automa": "not even read", "notes.txt": "private", "README.md": "By me"}
    workspace = workspace_of(pictured() | others | {"translations/fr.po": f"#. A note\n{FRENCH}"})
    workspace.change("a/b?", {})
    address, packed = publishing.link(workspace, "https://example.org/").split("#/link/")
    files = links.unpack(packed)
    assert (address, files.root.name) == ("https://example.org/", "a-b-")
    assert sorted(files.names()) == ["README.md", "a.automa", "coin.svg", "translations/fr.po"]
    assert files.version("translations/fr.po").decode().strip() == FRENCH.strip()


def test_a_large_ruleset_is_told_to_use_the_zip():
    workspace = workspace_of(pictured() | {"README.md": Random(1).randbytes(32_000).hex()})
    with pytest.raises(AutomaError, match=r"too large for a link.*Download the app"):
        publishing.link(workspace, "https://example.org/")


def test_errors_refuse_the_app_and_the_link():
    workspace = workspace_of("game:\n  tell missing\n")
    for task, given in (publishing.app, {}), (publishing.link, ""):
        with pytest.raises(RulesError, match="missing"):
            task(workspace, given)


def test_a_po_file_is_that_of_the_command(tmp_path):
    files = pictured()
    made = translating.to_translate(workspace_of(files), "FR")
    assert automa("translate", write_files(tmp_path, files), "fr").status == 0
    assert (made["name"], made["content"]) == ("fr.po", (tmp_path / "translations/fr.po").read_bytes())


@pytest.mark.parametrize("code", ["fr", "pt-BR", "zh-Hant", "sr-Latn"])
def test_a_po_file_comes_back_to_its_language(code):
    workspace = workspace_of(pictured())
    content = translating.to_translate(workspace, code)["content"].replace(
        b'Mine"\nmsgstr "', b'Mine"\nmsgstr "M'
    )
    for name in f"{code} (1).po", "finished.po":
        taken = translating.taken_back(workspace, name, content)
        assert taken["file"] == f"translations/{code}.po"
        assert (taken["old"] and taken["old"].done, taken["new"].done) == (
            (1, 2) if code == "fr" else (None, 1)
        )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("fr.po", FRENCH[:-3], "not a line of a PO file"),
        ("fr.po", FRENCH.replace("français {coin}", "{pièce}"), "the original has no `{pièce}`"),
        ("fr.po", f'msgid ""\nmsgstr "Language: de\\n"\n\n{FRENCH}', "its language is `de`"),
        ("finished.po", FRENCH, "does not say its language"),
        ("fr.po", 'msgid "Of another game"\nmsgstr "Autre"\n', "no finished translation"),
        ("fr.po", "", "no finished translation"),
    ],
)
def test_an_unfit_po_file_is_refused(name, text, cause):
    with pytest.raises(AutomaError, match=cause):
        translating.taken_back(workspace_of(pictured()), name, text.encode())
