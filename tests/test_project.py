"""An author's tasks over files that lie anywhere, and what is remembered of them."""

import subprocess
import sys
from pathlib import Path

import pytest
from babel import Locale
from babel.localedata import locale_identifiers
from babel.messages.plurals import get_plural

from automa.project import Project
from automa.project.findings import Stage
from automa.web.pages.catalog import CatalogEntry
from dsl.diagnostics import RulesError
from dsl.files.folders import Folder, Memory, Overlay
from dsl.source import whole_file
from dsl.translations.known_languages import plural_rules
from tests.support import ROOT, automa

RULES = b'automa "Crow"\nlanguage 1\nvar coins = 2\ngame: do boast\n'
BOAST = b'action boast: tell "It has {coins} coins."\n'
BAD_PO = b'msgid "It has {coins} coins."\nmsgstr "Il a {sous} sous."\n'


@pytest.fixture
def crow(tmp_path, monkeypatch):
    monkeypatch.setenv("AUTOMA_CACHE", str(tmp_path / "cache"))
    (tmp_path / "crow/translations").mkdir(parents=True)
    for name, content in {"a.automa": RULES, "b.automa": BOAST, "translations/fr.po": BAD_PO}.items():
        (tmp_path / "crow" / name).write_bytes(content)
    return tmp_path / "crow"


def test_an_overlay_hides_and_adds_files(crow):
    above = {"b.automa": b"", "new/c.automa": b"c", ".hidden": b""}
    files = Overlay(Memory(above), Folder(crow))
    assert sorted(files.names()) == ["a.automa", "b.automa", "new/c.automa", "translations/fr.po"]
    assert (sorted(files.names("")), list(files.names("new"))) == (["a.automa", "b.automa"], ["new/c.automa"])
    assert [files.read(name, whole_file("")) for name in ("a.automa", "b.automa")] == [RULES, b""]
    before = files.version("b.automa")
    del above["b.automa"]
    assert files.version("b.automa") != before and files.version("missing") is None
    with pytest.raises(RulesError, match="outside the ruleset's folder"):
        files.read("../other.csv", whole_file(""))


def test_each_stage_of_lint_adds_its_findings():
    contents = {"a.automa": RULES + b"var idle = 0\n", "b.automa": BOAST, "positions/p.yaml": b"state: 3"}
    project = Project(Memory(contents))
    counts = {found.stage: len(found.diagnostics) for found in project.lint_in_stages(games=2)}
    assert list(counts) == list(Stage) and list(counts.values()) == [0, 1, 1, 1, 1, 2, 2]
    contents["b.automa"] = b"action baost: done\n"
    assert [each.code for each in next(project.lint_in_stages()).diagnostics] == ["unknown-name"]


def test_serve_knows_what_lint_knows(crow):
    served = CatalogEntry("crow", crow, is_editable=True)
    served.rules()
    assert [each.message for each in served.warnings()] == ["the original has no `{sous}`"]
    (crow / "translations/fr.po").write_bytes(BAD_PO.replace(b"{sous}", b"{coins}"))
    assert served.warnings() == []


@pytest.mark.parametrize(
    ("command", "slow", "names"),
    [
        ("lint", "dsl.syntax.parser.parse_file", ["a.automa", "b.automa", "b.automa"]),
        ("test", "dsl.syntax.parser.parse_file", ["a.automa", "b.automa", "b.automa"]),
        ("fmt --check", "dsl.formatting.formatted", ["a.automa", "b.automa", "b.automa"]),
        ("lint", "dsl.translations.po.read", ["translations/fr.po"]),
    ],
)
def test_a_later_command_works_only_on_the_edited_file(crow, monkeypatch, command, slow, names):
    module, _, function = slow.rpartition(".")
    seen, work = [], getattr(__import__(module, fromlist=[function]), function)
    monkeypatch.setattr(slow, lambda source: seen.append(source.name) or work(source))
    first = automa(*command.split(), crow)
    assert automa(*command.split(), crow) == first
    (crow / "b.automa").write_bytes(BOAST.replace(b"{coins}", b"{cions}").replace(b": ", b":  "))
    assert automa(*command.split(), crow) != first
    assert seen == names


def test_remembered_findings_name_the_file_as_it_was_typed(crow, monkeypatch):
    (crow / "b.automa").write_bytes(BOAST + b"var = 3\n")
    automa("lint", crow)
    monkeypatch.chdir(crow.parent)
    printed = automa("lint", "crow").out
    assert f"{Path('crow/b.automa')}:2:" in printed and f"{Path('crow/translations/fr.po')}:2:" in printed
    assert str(crow) not in printed


def test_damage_to_what_is_remembered_changes_nothing(crow):
    first = automa("lint", crow)
    [entry] = (each for each in (crow.parent / "cache").glob("*.files") if b"sous" in each.read_bytes())
    entry.write_bytes(entry.read_bytes().replace(b"sous", b"ecus"))
    assert automa("lint", crow) == first


def test_the_table_of_languages_is_babels():
    for name in locale_identifiers():
        assert plural_rules(name.replace("_", "-"))[-1].formula == get_plural(Locale.parse(name)).plural_expr
    assert plural_rules("en-UK") and plural_rules("zh-TW") and plural_rules("iw")
    assert not plural_rules("xx") and not plural_rules("fr-JP")


_WITHOUT_LIBRARIES = f"""
import sys
sys.modules.update(dict.fromkeys("babel rich typer pygls multiprocessing subprocess".split()))
from automa.project import Project
from dsl.files.folders import Memory
more = '''table prices:
  | size: number | name: text |
  | 1 | "日本" |
test "It counts":
  expect prices[1].name == "日本"
'''.encode()
files = {{"a.automa": {RULES + BOAST}, "b.automa": more, "translations/fr.po": {BAD_PO}}}
project = Project(Memory(files), "crow")
assert [each.code for each in project.lint().errors] == ["bad-translation"]
assert '| "日本"     |' in project.format("b.automa")
assert [each.failure for each in project.test()[1]] == [None]
assert project.pack().names == sorted(files)
assert "nplurals=3" in project.translate("pl")[0].text
"""


def test_the_tasks_run_without_the_libraries_that_the_app_lacks():
    subprocess.run([sys.executable, "-c", _WITHOUT_LIBRARIES], cwd=ROOT, check=True)
