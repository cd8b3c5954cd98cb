"""Applies the fixes that are certain, over and over: one error may hide another."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from dsl.check import find_errors
from dsl.diagnostics import Diagnostic, Fix
from dsl.files.bundle import Bundle
from dsl.source import Source
from dsl.syntax.parser import Parser

_MOST_ROUNDS = 200


class Change(NamedTuple):
    """Of one line, or of the few that one fix takes in."""

    name: str  # of the file
    line: int
    before: str
    after: str


@dataclass(frozen=True)
class Fixed:
    texts: dict[str, str]  # of the rule files that change, by name
    changes: list[Change]


def fixed(bundle: Bundle, parse: Parser) -> Fixed:
    result = Fixed({}, [])
    for _ in range(_MOST_ROUNDS):
        errors = find_errors(bundle, parse)[1]
        rules = tuple(_mended(source, errors, result) for source in bundle.rules)
        if rules == bundle.rules:
            break
        bundle = replace(bundle, rules=rules)
    return result


def _mended(source: Source, errors: list[Diagnostic], result: Fixed) -> Source:
    text, done = "", 0
    for fix in _apart(source, errors):
        text += source.text[done : fix.span.start] + fix.text
        done = fix.span.end
        result.changes.append(_change(fix))
    if not done:
        return source
    result.texts[source.name] = text + source.text[done:]
    return replace(source, text=result.texts[source.name])


def _apart(source: Source, errors: list[Diagnostic]) -> Iterator[Fix]:
    """The file's certain fixes, at most one to a line."""
    fixes = (each.fix for each in errors if each.fix and each.fix.is_certain)
    last_line = 0
    for fix in sorted((fix for fix in fixes if fix.span.source is source), key=lambda fix: fix.span.start):
        if fix.span.line > last_line:
            last_line = source.position(fix.span.end)[0]
            yield fix


def _change(fix: Fix) -> Change:
    source, start, end = fix.span
    if source.text.startswith("\n", start, end):  # a whole line goes, with the end of the one above
        return Change(source.name, fix.span.line + 1, fix.span.text, "")
    left = source.lines[fix.span.line - 1][: fix.span.column - 1]
    line, column = source.position(end)
    right = source.lines[line - 1][column - 1 :]
    return Change(source.name, fix.span.line, left + source.text[start:end] + right, left + fix.text + right)
