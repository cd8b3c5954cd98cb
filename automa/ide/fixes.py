"""The quick fixes for diagnostics."""

import re
from collections.abc import Iterator

from automa.ide.analysis import Analysis
from automa.ide.edits import moved
from dsl.diagnostics import Diagnostic, Fix
from dsl.source import Span

_NEAR_MATCH = re.compile(r"did you mean `([^`…]+)`\?")
_FILE_NAME = re.compile(r'([^"/\\]+?)(?:(?<=\.xls[xm])#[^"]*)?"$')


def quick_fixes(analysis: Analysis, chosen: Span) -> Iterator[tuple[Diagnostic, Fix]]:
    """Of the diagnostics that touch `chosen`. Each fix's span is in its source."""
    for diagnostic in (*analysis.diagnostics, *analysis.unconfirmed):
        span = moved(diagnostic.span, chosen.source) if diagnostic.file == chosen.source.path else None
        touches = span and span.start <= chosen.end and chosen.start <= span.end
        if span and touches and (fix := fix_of(diagnostic, span)):
            yield diagnostic, fix


def fix_of(diagnostic: Diagnostic, span: Span) -> Fix | None:
    """Its own, or that of its near match. `span` is where the diagnostic now stands."""
    if diagnostic.fix:
        replaced = moved(diagnostic.fix.span, span.source)
        return diagnostic.fix._replace(span=replaced) if replaced else None
    meant = _NEAR_MATCH.search(diagnostic.hint or "")
    misspelt = meant and _misspelt(diagnostic, span, meant[1])
    return Fix(f"Change to `{meant[1]}`", misspelt, meant[1]) if meant and misspelt else None


def _misspelt(diagnostic: Diagnostic, span: Span, meant: str) -> Span | None:
    """The part of the marked text that the suggestion stands for."""
    text = span.source.text[span.start : span.end]
    if diagnostic.code == "unreadable-file":
        is_the_file = diagnostic.message.startswith("there is no file")
        found = _FILE_NAME.search(text) if is_the_file else None
    elif re.fullmatch(r"\w+", text) or not meant.isidentifier():
        return span if text else None
    else:
        named = reversed(re.findall(r"`([^`]+)`", diagnostic.message))
        places = (re.search(rf"(?<!\w)({re.escape(word)})(?!\w)", text) for word in named)
        found = next(filter(None, places), None)
    return Span(span.source, span.start + found.start(1), span.start + found.end(1)) if found else None
