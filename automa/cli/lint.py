"""`automa lint`."""

import json
from enum import StrEnum
from typing import Annotated

import typer

from automa.cli.common import RULESET_HELP, CardsFlag, pairs, say, show_diagnostic
from dsl.diagnostics import Diagnostic, RulesError
from dsl.text.wording import counted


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
) -> None:
    """Check rulesets without playing them."""
    from automa.cli.fixing import mend
    from automa.game.rules import locate
    from automa.project import Project

    found: list[Diagnostic] = []
    for path in [locate(ruleset) for ruleset in rulesets]:
        try:
            if fix:
                mend(path, is_for_programs=format is not Format.text)
            with Project.at(path, pairs("--cards", cards)).cached() as project:
                found += project.lint().diagnostics
        except RulesError as error:
            found += error.diagnostics
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    if format is Format.json:
        keys = ("code", "severity", "message", "file", "line", "column", "hint")
        print(json.dumps([{key: getattr(each, key) for key in keys} for each in found], indent=2))
    elif format is Format.github:
        for diagnostic in found:
            say(_annotation(diagnostic))
    else:
        for diagnostic in found:
            show_diagnostic(diagnostic)
        summary = f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}."
        say(summary if found else "No problems found.", colour=None if found else "green")
    raise typer.Exit(1 if errors or (strict and found) else 0)


def _annotation(diagnostic: Diagnostic) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in "%\r\n" + special else c for c in text)

    place = f"file={escaped(diagnostic.file, ':,')},line={diagnostic.line},col={diagnostic.column}"
    message = diagnostic.message + (f"\n{diagnostic.hint}" if diagnostic.hint else "")
    return f"::{diagnostic.severity} {place},title={diagnostic.code}::{escaped(message)}"
