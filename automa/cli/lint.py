"""`automa lint`."""

import gc
import json
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import RULESET_HELP, CardsFlag, pairs, say, show_diagnostic
from automa.cli.progress import show_progress
from dsl.diagnostics import Diagnostic, RulesError

if TYPE_CHECKING:
    from automa.exploring.explorer import Summary
    from automa.project import Project
    from automa.project.findings import Findings

GamesFlag = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="Play this many games to find faults, or 0 for none.")
]


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def lint(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET", help=RULESET_HELP)],
    format: Annotated[Format, typer.Option(help="For people, for programs, or for GitHub.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    fix: Annotated[bool, typer.Option("--fix", help="First mend the errors whose fix is certain.")] = False,
    cards: CardsFlag = None,
    games: GamesFlag = None,
) -> None:
    """Check rulesets, and play them as any player might."""
    from automa.cli.fixing import mend
    from automa.game.rules import locate
    from automa.project import Project
    from automa.project.findings import verdict

    found: list[Diagnostic] = []
    explored: list[Summary | None] = []
    for ruleset, path in [(ruleset, locate(ruleset)) for ruleset in rulesets]:
        try:
            if fix:
                mend(path, is_for_programs=format is not Format.text)
            with Project.at(path, pairs("--cards", cards)).cached() as project:
                project.called = ruleset
                findings = linted(project, games)
            found += findings.diagnostics
            explored.append(findings.explored)
        except RulesError as error:
            found += error.diagnostics
    counts = Counter[str](diagnostic.severity for diagnostic in found)
    if format is Format.json:
        print(json.dumps(list(map(_as_json, found)), indent=2))
    elif format is Format.github:
        for diagnostic in found:
            say(_annotation(diagnostic))
    else:
        for diagnostic in found:
            show_diagnostic(diagnostic)
        say(verdict(found, explored), colour=None if found else "green")
    raise typer.Exit(1 if counts["error"] or (strict and counts["warning"]) else 0)


def linted(project: "Project", games: int | None = None) -> "Findings":
    """With a progress bar, if the games take long."""
    latest: list[Findings] = []

    def shares() -> Iterator[float]:
        for findings in project.lint_in_stages(games):
            latest[:] = [findings]
            if findings.explored:
                if games:  # a command collects so rarely that thousands of finished games would pile up
                    gc.collect(1)
                yield findings.explored.done

    show_progress(shares(), in_a_log=games is not None)
    return latest[0]


def _as_json(diagnostic: Diagnostic) -> dict[str, object]:
    keys = ("code", "severity", "message", "file", "line", "column", "hint")
    replay = dict(zip(("way", "command", "test"), diagnostic.replay or (), strict=False))
    return {key: getattr(diagnostic, key) for key in keys} | replay


def _annotation(diagnostic: Diagnostic) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in "%\r\n" + special else c for c in text)

    place = f"file={escaped(diagnostic.file, ':,')},line={diagnostic.line},col={diagnostic.column}"
    lines = diagnostic.message, diagnostic.hint, *(diagnostic.replay or ())[:2]
    message = "\n".join(filter(None, lines))
    level = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{level} {place},title={diagnostic.code}::{escaped(message)}"
