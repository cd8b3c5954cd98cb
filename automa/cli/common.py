"""Arguments and output that several commands share."""

import json
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dsl.diagnostics import Diagnostic, RulesError
from dsl.text import i18n
from dsl.text.wording import did_you_mean, printable, quoted
from interpreter.runtime.errors import InputError

if TYPE_CHECKING:
    from automa.game.rules import Rules
    from dsl.model.ruleset import Ruleset
    from dsl.model.symbols import Data

RULESET_HELP = "A rule file, a folder or .zip of them, or a bundled name."

RulesetArgument = Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP, show_default=False)]
OptionFlag = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="Set an option; NAME.2 for the second automa."),
]
SeedFlag = Annotated[
    int | None, typer.Option(min=0, metavar="N", help="The same seed gives the same shuffles.")
]
PositionFlag = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Start from this YAML file, or from the example of this name."),
]
CardsFlag = Annotated[
    list[str] | None,
    typer.Option("--cards", metavar="NAME=FILE", help="Replace a set of cards or a table by your own file."),
]
LanguageFlag = Annotated[
    str | None,
    typer.Option(metavar="LANG", help="A language's code, such as fr. By default, the ruleset's own."),
]


def pairs(flag: str, given: list[str] | None) -> dict[str, str]:
    from interpreter.runtime.domains import Typed

    found: dict[str, str] = {}
    for pair in given or ():
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise InputError(f"{flag} takes a name, `=` and a value, not `{pair}`")
        if found.setdefault(name.strip(), Typed(value)) != value:
            raise InputError(f"{flag} gives `{name}` twice: `{found[name.strip()]}` and `{value}`")
    return found


def in_language(wanted: str | None, rules: "Rules | None" = None) -> AbstractContextManager[None]:
    """Before there are rules, only the program's own languages are known, and no other is an error yet."""
    from automa.game.languages import Languages

    if rules:
        return i18n.using(Languages.of(rules).get(wanted))
    with suppress(InputError):
        return i18n.using(Languages().get(wanted))
    return i18n.using(i18n.UNTRANSLATED)


def say(text: str = "", *, err: bool = False, colour: str | None = None, bold: bool = False) -> None:
    typer.secho(printable(text), err=err, fg=colour, bold=bold or None)


def show_diagnostic(diagnostic: Diagnostic, *, err: bool = False) -> None:
    headline, *rest = str(diagnostic).split("\n")
    colour = {"error": "red", "warning": "yellow", "note": "cyan"}[diagnostic.severity]
    say(headline, err=err, colour=colour, bold=True)
    say("\n".join(rest) + "\n", err=err)


def show_error(problem: Exception | str) -> None:
    if isinstance(problem, RulesError):
        for diagnostic in problem.diagnostics:
            show_diagnostic(diagnostic, err=True)
    else:
        say(f"error: {problem}", err=True, colour="red")


def with_warnings_shown(rules: "Rules") -> "Rules":
    for warning in rules.owner_warnings:
        show_diagnostic(warning, err=True)
    return rules


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def replaceable_data(ruleset: "Ruleset") -> dict[str, "Data"]:
    from dsl.model.symbols import Data

    return {data.name: data for data in ruleset.all(Data) if data.kind != "track"}


def data_called(name: str, ruleset: "Ruleset") -> "Data":
    known = replaceable_data(ruleset)
    if name not in known:
        hint = did_you_mean(name, known) or f"it has {quoted(known, 'and') or 'none'}"
        raise InputError(f"this ruleset has no cards or table called `{name}`: {hint}")
    return known[name]
