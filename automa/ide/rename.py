"""Gives a name another spelling, wherever the rules and their data use it.

It works from the files as they are, never from an earlier analysis, and tries the result before it gives it.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from automa.game.examples import example_files
from automa.ide.occurrences import File, Meaning, Occurrence, declared_at, is_same, occurrences_in
from automa.project import Project
from automa.project.findings import Findings
from dsl.check.rows import EFFECT_COLUMNS
from dsl.data.formats import file_and_sheet, is_document, is_workbook
from dsl.diagnostics import AutomaError, Diagnostic
from dsl.files.folders import Memory, Overlay
from dsl.model import symbols, types
from dsl.source import Source, Span
from dsl.text.wording import folded
from grammar import keywords

_SPECIAL_FIELDS = ("id", "step", *EFFECT_COLUMNS)


@dataclass(frozen=True)
class Renaming:
    name: str
    spans: list[Span]

    @property
    def texts(self) -> dict[str, str]:
        """Of the files that change, by name."""
        texts: dict[str, str] = {}
        for source, start, end in sorted(self.spans, key=lambda span: -span.start):
            text = texts.get(source.name, source.text)
            texts[source.name] = text[:start] + self.name + text[end:]
        return texts

    def offset(self, source: Source, at: int) -> int:
        """Where a place of the earlier text comes to lie."""
        before = (span for span in self.spans if span.source.path == source.path and span.end <= at)
        return at + sum(len(self.name) - (span.end - span.start) for span in before)


def rename(project: Project, path: str, offset: int, name: str) -> Renaming:
    """Of the name at this offset. Raises AutomaError, which says why it cannot be done."""
    before = project.lint()
    occurrences = occurrences_in(before.model, before.bundle)
    meaning = _meaning_at(occurrences, path, offset)
    if name == meaning.name:
        return Renaming(name, [])
    _check_name(before, meaning, name)
    _check_readable(project, before, meaning)
    spans = _spans(occurrences, meaning)
    after = _tried(project, Renaming(name, spans))
    if more := _in_positions(_new_faults(before, after), after, meaning):
        after = _tried(project, Renaming(name, spans := spans + more))
    for each in _new_faults(before, after):
        raise AutomaError(f"The name `{name}` would bring an error at {each.span.at}: {each.message}.")
    renaming = Renaming(name, spans)
    now = _links(occurrences_in(after.model, after.bundle), Renaming(name, []))
    if not _links(occurrences, renaming) <= now or _sizes(before) != _sizes(after):
        raise AutomaError(f"`{name}` already means something else where `{meaning.name}` is used.")
    return renaming


def _meaning_at(occurrences: Iterable[Occurrence], path: str, offset: int) -> Meaning:
    for span, meaning in occurrences:
        if span.source.path == path and span.start <= offset <= span.end and not isinstance(meaning, File):
            declared = declared_at(meaning)
            if not declared or not _spells(declared, meaning) or _is_special(meaning, meaning.name):
                raise AutomaError(f"`{meaning.name}` is the language's own name, so it cannot be renamed.")
            return meaning
    raise AutomaError("There is no name to rename here, or an error in its lines must be mended first.")


def _check_name(found: Findings, meaning: Meaning, name: str) -> None:
    if not name.isidentifier():
        raise AutomaError("A name is one word of letters, digits and `_`, and does not start with a digit.")
    if name in keywords.RESERVED or _is_special(meaning, name):
        raise AutomaError(f"`{name}` is a word of the language.")
    if isinstance(meaning, symbols.Declared) and (other := found.model.names.get(name)):
        raise AutomaError(f"`{name}` is taken, at {other.node.span.at}.")


def _check_readable(project: Project, found: Findings, meaning: Meaning) -> None:
    """A use in lines that do not parse would be left behind."""
    for source in found.bundle.rules:
        if meaning.name in re.findall(r"\w+", source.text) and (faults := project.parse(source)[1]):
            raise AutomaError(f"Mend the error at {faults[0].span.at} first: it may hide a use of the name.")


def _spans(occurrences: Iterable[Occurrence], meaning: Meaning) -> list[Span]:
    found = {span for span, each in occurrences if is_same(each, meaning)} | {declared_at(meaning)}
    spans = {_unquoted(span) for span in found if span and _spells(span, meaning)}
    for span in spans:
        if is_workbook(span.source.name):
            file = file_and_sheet(span.source.name)[0]
            raise AutomaError(f"`{meaning.name}` is also in the workbook `{file}`, which is never rewritten.")
    return sorted(spans, key=lambda span: (span.source.path, span.start))


def _tried(project: Project, renaming: Renaming) -> Findings:
    files, edited = project.files, {file: text.encode() for file, text in renaming.texts.items()}
    return Project(Overlay(Memory(edited, files.root, files.lone), files)).lint()


def _new_faults(before: Findings, after: Findings) -> Iterator[Diagnostic]:
    """The faults of an example position are only warnings, but it cannot be played with them."""
    known = Counter((each.code, each.file, each.line) for each in before.diagnostics)
    for each in after.diagnostics:
        known[key := (each.code, each.file, each.line)] -= 1
        if known[key] < 0 and (each.severity == "error" or is_document(each.span.source)):
            yield each


def _in_positions(faults: Iterable[Diagnostic], found: Findings, meaning: Meaning) -> list[Span]:
    """Only its reader knows what a position's words mean, and it points at those that have lost that."""
    bundle = found.bundle
    sources = {source.path: source for source in map(bundle.source, example_files(bundle))}
    lost = (each.span for each in faults if each.file in sources and _spells(each.span, meaning))
    return [_unquoted(span._replace(source=sources[span.source.path])) for span in lost]


def _links(occurrences: Iterable[Occurrence], renaming: Renaming) -> set[tuple[object, object]]:
    """Each use with its declaration, at their places after the renaming."""

    def place(span: Span | None) -> object:
        return span and (span.source.name, renaming.offset(span.source, span.start))

    return {(place(span), place(declared_at(meaning))) for span, meaning in occurrences}


def _sizes(found: Findings) -> list[int]:
    """Some names make a column count copies."""
    return [data.size for data in found.model.all(symbols.Data)]


def _is_special(meaning: Meaning, name: str) -> bool:
    return isinstance(meaning, symbols.Usual) or (
        isinstance(meaning, types.Field) and name in _SPECIAL_FIELDS
    )


def _spells(span: Span, meaning: Meaning) -> bool:
    return folded(_unquoted(span).text) == folded(meaning.name)


def _unquoted(span: Span) -> Span:
    text, around = span.source.text[span.start : span.end], "\"' "
    start = span.end - len(text.lstrip(around))
    return Span(span.source, start, start + len(text.strip(around)))
