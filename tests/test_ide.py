"""What an editor asks of a ruleset, with no protocol and no disk."""

import re

import pytest

from automa.ide import navigation
from automa.ide.analysis import Analysis, analyses
from automa.ide.completion import completions
from automa.ide.descriptions import explanation
from automa.ide.edits import followed, moved
from automa.ide.first_errors import first_errors
from automa.ide.fixes import quick_fixes
from automa.project import Project
from dsl.check import analyse
from dsl.files.folders import Memory
from dsl.model.symbols import BUILT_INS
from dsl.source import Source, Span
from dsl.syntax import parser
from tests.support import ROOT

MAIN = """automa "Harbour"
language 1
var coins "Its coins" = 0
table prices from "prices.csv"
game:
  coins += count(prices)
  tell "{coins}"
"""
FILES = {"main.automa": MAIN.encode(), "prices.csv": b"id,cost\nfish,2\n"}


def analysed(files):
    *_, last = analyses(Project(Memory(files)), Analysis())
    return last, last.bundle.rules[0]


def test_names_in_files_that_are_only_in_memory():
    analysis, main = analysed(FILES)
    assert navigation.hover(analysis, main, MAIN.index("coins +=")).text == "var coins: number\n\nIts coins"
    assert navigation.definition(analysis, main, MAIN.index("coins}")).at == "main.automa:3"
    assert navigation.definition(analysis, main, MAIN.index(".csv")).source.path == "prices.csv"
    assert [span.line for span in navigation.references(analysis, main, MAIN.index("coins}"))] == [3, 6, 7]
    offers = {each.word: each for each in completions(analysis, main, MAIN.index("count"))}
    assert (offers["coins"].kind, offers["count"].signature) == ("variable", "count(items): number")


def test_a_quick_fix():
    analysis, main = analysed(FILES | {"main.automa": MAIN.replace("{coins}", "{coinz}").encode()})
    [(diagnostic, fix)] = quick_fixes(analysis, Span(main, MAIN.index("tell"), len(MAIN)))
    assert (diagnostic.code, fix.span.text, fix.text) == ("unknown-name", "coinz", "coins")


def test_every_built_in_is_explained():
    assert [name for name, symbol in BUILT_INS.items() if not explanation(symbol)] == []


def test_only_the_changed_file_is_parsed_again(monkeypatch):
    parsed, parse = [], parser.parse_file
    monkeypatch.setattr(parser, "parse_file", lambda source: parsed.append(source.name) or parse(source))
    files = {"a.automa": b'automa "A"\nlanguage 1\nvar idle = 0  # allow unused\ngame: do rest\n'}
    project, last = Project(Memory(files)), Analysis()
    for text, codes in ((b"action rest: done", []), (b"action nap: done", ["unknown-name", "unused"])):
        files["b.automa"] = text
        *_, last = analyses(project, last)
        assert [found.code for found in last.diagnostics] == codes
    assert parsed == ["a.automa", "b.automa", "b.automa"]


def test_a_first_look_has_the_edits_errors_and_keeps_those_of_other_lines():
    files = FILES | {"a.automa": b"action a: do gone\naction b: do old\n"}
    project = Project(Memory(files))
    *_, last = analyses(project, Analysis())
    files["a.automa"] = b"action a: do gone\naction b: do new\n"
    first = next(analyses(project, last))
    assert first.model is last.model
    shown = [each.span.text for each in (*first.diagnostics, *first.unconfirmed) if each.severity == "error"]
    assert shown == ["gone", "new"]


def test_a_first_look_finds_only_what_the_whole_check_finds():
    found = 0
    for path in sorted((ROOT / "tests/language/errors").glob("*.automa")):
        text = 'automa "A"\nlanguage 1\n' + path.read_text(encoding="utf-8")
        halves = re.split(r"\n\n(?=\w)", text)
        files = {f"{half}.automa": "\n\n".join(halves[half::2]).encode() for half in (0, 1)}
        project = Project(Memory(files))
        bundle = project.bundle()
        whole = analyse(bundle, project.parse)[1]
        for source in bundle.rules:
            first = first_errors(bundle, project.parse, [source])
            assert set(first) <= set(whole), path.name
            found += len(first)
    assert found > 100


def test_a_place_in_the_last_model_follows_later_edits():
    word = Span(Source("a", "a", "one\ntwo\nthree"), 4, 7)
    assert moved(word, Source("a", "a", "zero\none\ntwo\n3"))[1:] == (9, 12)
    assert moved(word, Source("a", "a", "one\n2\nthree")) is None


@pytest.mark.parametrize(
    ("edited", "marked"),
    [
        ("var idle = 10", "idle"),
        ("shared var idle = 0", "idle"),
        ("var id_le = 0", "id_le"),
        ("var busy = 0", "busy"),
        ("var  = 0", None),
        ("game: done", None),
    ],
)
def test_a_mark_follows_an_edit_of_its_own_line(edited, marked):
    found = followed(Span(Source("a", "a", "var idle = 0"), 4, 8), Source("a", "a", edited))
    assert (found and edited[found.start : found.end]) == marked


HEAVY = """automa "Harbour"
language 1
define usual_extra = 2
var token[1..2, rank in 1..3] = 10 * rank
action battle(place: number, extra: number = usual_extra):
  reset token
game:
  for spot in 1..3 sorted by (-spot, token[1, spot] after battle(1)):
    do battle(spot, extra: 1)
"""


@pytest.mark.parametrize(
    ("at", "hover", "lines"),
    [
        ("rank\n", "rank: number within 1..3", [4, 4]),
        ("spot, token", "spot: number", [8, 8, 8, 9]),
        ("spot, extra", "spot: number", [8, 8, 8, 9]),
        ("usual_extra)", "define usual_extra: number", [3, 5]),
        ("token\n", "var token[1..2, 1..3]: number", [4, 6, 8]),
        ("battle(1)", "action battle(place: number, extra: number = usual_extra)", [5, 8, 9]),
    ],
)
def test_key_names_sorted_loops_defaults_and_trials(at, hover, lines):
    analysis, main = analysed({"main.automa": HEAVY.encode()})
    offset = HEAVY.index(at)
    assert navigation.hover(analysis, main, offset).text == hover
    assert navigation.definition(analysis, main, offset).line == lines[0]
    assert [span.line for span in navigation.references(analysis, main, offset)] == lines


@pytest.mark.parametrize(
    ("at", "words"),
    [
        ("rank\n", {"rank"}),
        ("spot, token", {"spot", "can", "after", "ranked", "path"}),
        ("reset", {"extra", "reset"}),
    ],
)
def test_what_is_offered_in_them(at, words):
    analysis, main = analysed({"main.automa": HEAVY.encode()})
    assert words <= {each.word for each in completions(analysis, main, HEAVY.index(at))}
