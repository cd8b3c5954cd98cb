"""The name under the cursor: what it is, where it is declared and where it is used."""

from dataclasses import dataclass

from automa.ide.analysis import Analysis
from automa.ide.completion import follows_a_dot, is_code, parts_before, word_at
from automa.ide.descriptions import explanation, signature
from automa.ide.edits import moved
from automa.ide.occurrences import Occurrence, declared_at, is_same
from automa.ide.scope import Scope
from dsl.files.bundle import SUFFIX
from dsl.source import Source, Span
from grammar import keywords


@dataclass(frozen=True)
class Hover:
    span: Span
    text: str


def hover(analysis: Analysis, source: Source, offset: int) -> Hover | None:
    if not (found := _occurrence_at(analysis, source, offset)):
        return None
    return Hover(
        found.span, "\n\n".join(filter(None, (signature(found.meaning), explanation(found.meaning))))
    )


def definition(analysis: Analysis, source: Source, offset: int) -> Span | None:
    found = _occurrence_at(analysis, source, offset)
    return declared_at(found.meaning) if found else None


def references(analysis: Analysis, source: Source, offset: int, with_declaration: bool = True) -> list[Span]:
    found = _occurrence_at(analysis, source, offset)
    spans = (
        span
        for span, meaning in analysis.occurrences
        if found and is_same(meaning, found.meaning) and (with_declaration or span != declared_at(meaning))
    )
    return sorted(spans, key=lambda span: (span.source.path, span.start))


def _occurrence_at(analysis: Analysis, source: Source, offset: int) -> Occurrence | None:
    """Its span is in `source`, which may be newer than the analysis."""
    for span, meaning in analysis.occurrences:
        now = moved(span, source) if span.source.path == source.path else None
        if now and now.start <= offset <= now.end:
            return Occurrence(now, meaning)
    is_rules = source.name.lower().endswith(SUFFIX) or source.name == analysis.bundle.files.lone
    return _looked_up(analysis, source, offset) if is_rules else None


def _looked_up(analysis: Analysis, source: Source, offset: int) -> Occurrence | None:
    """For a line that the checker has not seen, or could not parse."""
    word = word_at(source, offset)
    if not word.text or not is_code(word):
        return None
    scope = Scope(analysis.names, word)
    if follows_a_dot(word):
        candidates = list(parts_before(word, scope))
    elif word.text in keywords.ALL:
        return None
    else:
        candidates = [*scope.locals.values(), *analysis.names.values(), *scope.members]
    return next((Occurrence(word, each) for each in candidates if each.name == word.text), None)
