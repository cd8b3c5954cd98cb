"""A made-up language, which marks and lengthens every text: `Take {n}.` becomes `⟦Taakee {n}.⟧`."""

import re
import shutil
from functools import cache

from automa.game.rules import load_rules, locate
from automa.project.translating import texts_of
from automa.translations.__main__ import in_source
from dsl.translations import merging, po
from dsl.translations.extraction import Entry

CODE = "eo"


def marked(text):
    pieces = re.split(r"(\{\{|\}\}|\{\w+\})", text)
    pieces[::2] = [re.sub("[aeiouy]", r"\g<0>\g<0>", words) for words in pieces[::2]]
    return f"⟦{''.join(pieces)}⟧"


@cache
def program_texts():
    """From the source, so that a test of a new message does not wait for the template."""
    return [
        Entry(each.id, each.plural_id, ": ".join(filter(None, [po.PROGRAM, each.context])))
        for each in in_source()
    ]


def made_up(ruleset, folder, code=CODE):
    """Copies a ruleset's folder into `folder`, without its tests, and translates it. Gives the copy."""
    source = locate(ruleset)
    copy = shutil.copytree(source, folder / source.name, ignore=shutil.ignore_patterns("tests", "*.po"))
    translate(copy, code)
    return copy


def translate(folder, code=CODE, into=marked):
    file = merging.merged(None, [*texts_of(load_rules(folder), "en"), *program_texts()], "Test", code)
    for entry in file:
        last = len(entry.msgstr_plural) - 1
        entry.msgstr = "" if entry.msgid_plural else into(entry.msgid)
        entry.msgstr_plural = {
            form: into(entry.msgid if form == 0 < last else entry.msgid_plural)
            for form in entry.msgstr_plural
        }
    (folder / "translations").mkdir(exist_ok=True)
    (folder / "translations" / f"{code}.po").write_text(str(file), encoding="utf-8")


def unmarked(words):
    """The words outside all marks, and those inside that came from a placeholder unlengthened."""
    outside, depth = "", 0
    for letter in words:
        depth += (letter == "⟦") - (letter == "⟧")
        outside += letter if depth <= 0 else " "
    untouched = [word for word in re.findall(r"[^\W\d_]+", words) if re.search("[aeiouy]", _short(word))]
    return list(dict.fromkeys([*re.findall(r"[^\W\d_]{2,}", outside), *untouched]))


def _short(word):
    return re.sub(r"([aeiouy])\1", "", word, flags=re.IGNORECASE)
