"""No bundled translation falls behind. docs/translating.md says how to bring one up to date."""

import pytest

from automa.game.languages import TEMPLATE, Languages, program_files
from automa.game.rules import load_rules
from automa.project.translating import progress, texts_of
from automa.translations.__main__ import in_source
from dsl.translations import files, merging, po


def assert_whole(source, entries):
    done = progress(source, entries)
    assert (done.done, po.read(source).faults) == (done.total, []), f"{source.path}: {done}"
    assert files.is_model_translated(source)


def test_the_programs_words_are_whole():
    entries = in_source()
    assert TEMPLATE.read_text(encoding="utf-8") == str(merging.merged(None, entries, "Automa", None))
    assert sorted(program_files()) == ["de", "es", "fr"]
    for read in program_files().values():
        assert_whole(read(), entries)


@pytest.mark.parametrize("name", ["fractal", "funfair"])
def test_a_ruleset_is_whole(name):
    rules = load_rules(name)
    translations = Languages.of(rules).translations
    assert sorted(translations) == ["de", "fr"]
    for code, read in translations.items():
        assert_whole(read(), texts_of(rules, code))
