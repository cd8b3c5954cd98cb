"""Faults as data, and their plain-text form."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dsl.source import Span
from dsl.text.wording import printable

_EXCERPT_WIDTH = 140


class Fix(NamedTuple):
    """An edit that an editor can offer."""

    title: str
    span: Span
    text: str
    is_certain: bool = False  # nothing else can have been meant, so `lint --fix` applies it


class Replay(NamedTuple):
    """How a game gets to a fault."""

    way: str
    command: str
    test: str | None
    game: str = ""  # for a front end that plays it again


@dataclass(frozen=True)
class Diagnostic:
    code: str
    message: str
    span: Span
    hint: str | None = None
    severity: Literal["error", "warning", "note"] = "error"
    fix: Fix | None = None
    replay: Replay | None = None

    @property
    def file(self) -> str:
        return self.span.source.path

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    def __str__(self) -> str:
        number = str(self.line)
        margin = " " * len(number)
        lines = [
            f"{self.severity}[{self.code}]: {self.message}",
            f"{margin} ┌─ {self.file}:{self.line}:{self.column}",
        ]
        if self.span.source.text.strip():
            excerpt, pointer = _excerpt(self.span)
            lines += [f"{margin} │", f"{number} │ {excerpt}", f"{margin} │ {pointer} {self.hint or ''}"]
        elif self.hint:
            lines.append(f"{margin} │ {self.hint}")
        if replay := self.replay:
            lines += [f"{margin} = {replay.way}", f"{margin} = To see it: {replay.command}"]
            if replay.test:
                lines += [
                    f"{margin} = To keep it as a test, beside the rules:",
                    "",
                    *replay.test.splitlines(),
                ]
        return "\n".join(printable(line.replace("\n", " ")).rstrip() for line in lines)


class AutomaError(Exception):
    """Any fault that a user can mend. Its text is the whole message."""


class RulesError(AutomaError):
    """The rules or their data are at fault, before play or in it."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = diagnostics

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))


def fault(code: str, message: str, span: Span, hint: str | None = None) -> RulesError:
    return RulesError(Diagnostic(code, message, span, hint))


def in_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(dict.fromkeys(diagnostics), key=lambda found: (found.file, found.span.start))


def _excerpt(span: Span) -> tuple[str, str]:
    line = span.source.lines[span.line - 1]
    start = span.column - 1
    first = max(0, start - _EXCERPT_WIDTH // 2) if len(line) > _EXCERPT_WIDTH else 0
    shown = line[first : first + _EXCERPT_WIDTH].replace("\t", " ")
    start -= first
    marked = shown[start : start + span.end - span.start]
    return shown, " " * _width(shown[:start]) + "^" * max(1, _width(marked))


def _width(text: str) -> int:
    return sum(
        0 if unicodedata.category(c) in ("Mn", "Me") else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in printable(text)
    )
