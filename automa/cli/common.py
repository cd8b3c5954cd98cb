"""Arguments and output that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from dsl.diagnostics import Diagnostic, RulesError
from dsl.wording import printable
from interpreter.errors import InputError

RULESET_HELP = "A rule file, a folder of them, or a bundled name."

RulesetArgument = Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP, show_default=False)]
OptionFlag = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="Set an option; NAME.2 for the second automa."),
]
SeedFlag = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The same seed gives the same shuffles.")
]
PositionFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Start from the options and state in this YAML file.")
]
CardsFlag = Annotated[
    list[str] | None,
    typer.Option("--cards", metavar="NAME=FILE", help="Replace a set of cards or a table by your own file."),
]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in given or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{flag} takes a name, `=` and a value, not `{pair}`")
        if found.setdefault(name.strip(), value) != value:
            raise InputError(f"{flag} gives `{name}` twice: `{found[name.strip()]}` and `{value}`")
    return found


def say(text: str = "", *, err: bool = False, colour: str | None = None, bold: bool = False) -> None:
    typer.secho(printable(text), err=err, fg=colour, bold=bold or None)


def show_diagnostic(diagnostic: Diagnostic, *, err: bool = False) -> None:
    headline, *rest = str(diagnostic).split("\n")
    say(headline, err=err, colour="red" if diagnostic.severity == "error" else "yellow", bold=True)
    say("\n".join(rest) + "\n", err=err)


def complain(problem: Exception | str) -> None:
    if isinstance(problem, RulesError):
        for diagnostic in problem.diagnostics:
            show_diagnostic(diagnostic, err=True)
    else:
        say(f"error: {problem}", err=True, colour="red")
