"""The open project, as the engine knows it. The page holds the files, and sends those that have changed."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from automa.game.languages import Describe, from_cldr
from automa.game.rules import Rules
from automa.ide.analysis import Analysis, analyses
from automa.ide.fixes import fix_of
from automa.project import Project
from automa.project.findings import Stage
from automa.project.playing import without_tests
from dsl.data.formats import is_workbook
from dsl.diagnostics import Diagnostic
from dsl.files.bundle import Bundle
from dsl.files.folders import Memory
from dsl.source import Source, Span


@dataclass(frozen=True)
class Place:
    """`start` and `end` count as JavaScript does, in UTF-16."""

    file: str
    line: int
    column: int
    start: int
    end: int

    @classmethod
    def of(cls, span: Span) -> "Place":
        start, end = (len(span.source.text[:at].encode("utf-16-le")) // 2 for at in (span.start, span.end))
        return cls(span.source.path, span.line, span.column, start, end)


def problem(diagnostic: Diagnostic) -> dict[str, object]:
    names = ("code", "severity", "message", "hint", "replay")
    fix = None if is_workbook(diagnostic.file) else fix_of(diagnostic, diagnostic.span)
    return {name: getattr(diagnostic, name) for name in names} | {
        "place": Place.of(diagnostic.span),
        "fix": fix,
    }


class Workspace:
    def __init__(self, describe: Describe = from_cldr) -> None:
        self.describe = describe
        self.contents: dict[str, bytes] = {}
        self.project = Project(Memory(self.contents), "automa")
        self.analysis = Analysis()  # the latest, which may be of earlier texts
        self._rules: Rules | None = None
        self._edits = 0
        self._checked_at = -1  # the edit that `analysis` has found no errors after

    def change(self, name: str, files: Mapping[str, bytes | None]) -> None:
        """None removes a file."""
        self.project.name = self.project.called = name
        for file, content in files.items():
            self._rules = None
            self._edits += 1
            if content is None:
                self.contents.pop(file, None)
            else:
                self.contents[file] = content

    def analyses(self) -> Iterator[Analysis]:
        edits = self._edits
        for self.analysis in analyses(self.project, self.analysis, games=None):
            found = self.analysis.found
            is_sound = found and Stage.CHECK not in self.analysis.to_come and not found.errors
            self._checked_at = edits if is_sound else -1
            yield self.analysis

    def rules(self) -> Rules:
        """Ready to play, as the files are now. Raises RulesError."""
        if not self._rules and self._checked_at == self._edits and self.analysis.found:
            self._rules = copy(without_tests(self.analysis.found, self.project.parse, may_keep_helpers=True))
            self._rules.name = self.project.name
        self._rules = self._rules or self.project.rules()
        return self._rules

    def source(self, file: str) -> Source:
        return Bundle((), self.project.files).source(file)

    def cursor(self, file: str, offset: int) -> tuple[Source, int]:
        """For an offset as JavaScript counts it."""
        source = self.source(file)
        return source, len(source.text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le", "ignore"))
