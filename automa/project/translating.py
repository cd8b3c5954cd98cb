"""What there is to translate in a ruleset, how much of it is done, and its PO files."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from automa.game.examples import examples
from automa.game.languages import program_files, template
from automa.game.rules import Rules
from dsl.files.bundle import Bundle
from dsl.source import Source, Span
from dsl.text import i18n
from dsl.text.wording import counted
from dsl.translations import files, merging, po
from dsl.translations.extraction import Entry, extract, fixed, without_repeats
from dsl.translations.known_languages import plural_rules
from interpreter.runtime.errors import InputError


@dataclass(frozen=True)
class Progress:
    done: int
    fuzzy: int
    total: int

    def __str__(self) -> str:
        share = 100 * self.done // max(self.total, 1)
        to_review = f", {self.fuzzy} to review" if self.fuzzy else ""
        return f"{self.done} of {counted(self.total, 'text')} translated ({share}%){to_review}"


def language_code(written: str) -> str:
    """Raises InputError if there is no such language."""
    code = i18n.code_of(written)
    if code is None or not plural_rules(code):
        raise InputError(i18n.not_a_language(written))
    return code


def texts_of(rules: Rules, code: str) -> list[Entry]:
    """With the program's own words, if it does not come with them in this language."""
    titles = (
        entry
        for each in examples(rules.bundle)
        for entry in fixed(each.title, "The title of an example position", _first_line(each.source))
    )
    is_built_in = i18n.best_match([code], [i18n.DEFAULT, *program_files()])
    return without_repeats([*extract(rules.ruleset), *titles, *(() if is_built_in else _program_texts())])


def _first_line(source: Source) -> Span:
    return Span(replace(source, name=f"positions/{source.name}"), 0, 0)


def _program_texts() -> Iterator[Entry]:
    for each in po.parse(template()):
        context = f"{po.PROGRAM}: {each.msgctxt}" if each.msgctxt and not each.msgid_plural else po.PROGRAM
        notes = [f"A word of the program itself, in {each.occurrences[0][0]}", *each.comment.splitlines()]
        yield Entry(each.msgid, each.msgid_plural, context, [], notes)


def progress(source: Source, entries: Sequence[Entry]) -> Progress:
    """Raises RulesError if the file is broken."""
    translation = po.read(source)
    keys = [po.key(entry.id, entry.context, entry.plural_id) for entry in entries]
    done = sum(key in (translation.program if is_program else translation.rules) for is_program, key in keys)
    return Progress(done, len(translation.fuzzy.intersection(keys)), len(keys))


def updated(bundle: Bundle, code: str, entries: Sequence[Entry], title: str) -> tuple[Source, Progress]:
    """The language's file as it should be. Raises RulesError if the one that is there is broken."""
    existing = files.by_code(bundle).get(code)
    name = existing or f"{files.FOLDER}/{code}.po"
    old = None
    if existing:
        source = files.read(bundle, existing)
        po.read(source)  # for its errors, with their lines in the file as it is
        old = po.parse(source)
    new = Source(name, bundle.files.path(name), str(merging.merged(old, entries, title, code)))
    return new, progress(new, entries)
