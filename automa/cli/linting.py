"""`automa lint`."""

import json
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import RULESET_HELP, CardsFlag, pairs, say, show_diagnostic
from dsl.diagnostics import Diagnostic, RulesError, in_order
from dsl.wording import counted

if TYPE_CHECKING:
    from dsl.bundle import Bundle
    from dsl.ruleset import Model


class Format(StrEnum):
    text = "text"
    json = "json"
    github = "github"


def lint(
    rulesets: Annotated[list[str], typer.Argument(metavar="RULESET...", help=RULESET_HELP)],
    format: Annotated[Format, typer.Option(help="For people, for programs, or for GitHub.")] = Format.text,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    cards: CardsFlag = None,
) -> None:
    """Check rulesets without playing them."""
    from automa.rules import load_bundle, locate

    found: list[Diagnostic] = []
    for path in [locate(ruleset) for ruleset in rulesets]:
        try:
            found += _faults(load_bundle(path, pairs("--cards", cards)))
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


def _faults(bundle: "Bundle") -> list[Diagnostic]:
    import dsl.lint

    model, found = dsl.lint.lint(bundle)
    if all(diagnostic.severity == "warning" for diagnostic in found):
        try:
            found += _refusals_to_start(model)
        except RulesError as error:
            found += error.diagnostics
    return in_order(found)


def _refusals_to_start(model: "Model") -> Iterator[Diagnostic]:
    """Sets a game up with the default options, as far as its first line."""
    from dsl.ruleset import Ruleset
    from interpreter.compile.routines import standalone
    from interpreter.errors import InputError
    from interpreter.options import settle
    from interpreter.program import Program

    # `settle` would stop at the first `require` that refuses, and not say where it stands.
    ruleset = Ruleset(**vars(model))
    ruleset.preconditions = []
    program = Program(ruleset)
    try:
        options = settle(program, {}).values
    except InputError as error:
        span = (model.seats or model.declarations[0]).span
        yield Diagnostic("play-error", f"a game cannot start with the default options: {error}", span)
        return
    m = program.new_machine(options, 0)
    for precondition in model.preconditions:
        holds = standalone(program.linkage, precondition.condition)
        for m.state in m.states:
            if not holds(m, []):
                reason = standalone(program.linkage, precondition.reason)(m, [])
                message = f"a game cannot start with the default options: {reason}"
                hint = "change the defaults or the data that this refuses"
                yield Diagnostic("play-error", message, precondition.condition.span, hint)
                break


def _annotation(diagnostic: Diagnostic) -> str:
    def escaped(text: str, special: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in "%\r\n" + special else c for c in text)

    place = f"file={escaped(diagnostic.file, ':,')},line={diagnostic.line},col={diagnostic.column}"
    message = diagnostic.message + (f"\n{diagnostic.hint}" if diagnostic.hint else "")
    return f"::{diagnostic.severity} {place},title={diagnostic.code}::{escaped(message)}"
