"""Follows a place through later edits, since the text may be newer than what is known of it."""

from difflib import Match, SequenceMatcher
from functools import lru_cache

from dsl.source import Source, Span


def moved(span: Span, to: Source) -> Span | None:
    """The same place in another version of the text, if its lines are in both."""
    if span.source.text == to.text:
        return Span(to, span.start, span.end)
    if not span.source.text:  # a whole file
        return Span(to, 0, 0)
    first, last = span.line - 1, span.source.position(span.end)[0] - 1
    for old, new, size in _shared_lines(span.source, to):
        if old <= first and last < old + size:
            shift = to.line_starts[new] - span.source.line_starts[old]
            return Span(to, span.start + shift, span.end + shift)
    return None


def followed(span: Span, to: Source) -> Span | None:
    """Like `moved`, but it also keeps a place whose lines were edited beside it or inside it."""
    if found := moved(span, to):
        return found
    old, new = span.source.text, to.text
    head = _shared_start(old, new)
    tail = len(old) - _shared_start(old[head:][::-1], new[head:][::-1])
    if head < span.start < tail or head < span.end < tail:
        return None
    shift = len(new) - len(old)
    start, end = span.start + shift * (span.start >= tail), span.end + shift * (span.end > head)
    return Span(to, start, end) if start < end else None


def _shared_start(one: str, other: str) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


@lru_cache(maxsize=16)
def _shared_lines(one: Source, other: Source) -> list[Match]:
    return SequenceMatcher(None, one.lines, other.lines).get_matching_blocks()
