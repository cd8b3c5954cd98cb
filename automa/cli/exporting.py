"""`automa sheet`, `automa schema` and `automa compile`."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from automa.cli.common import CardsFlag, RulesetArgument, pairs, say
from dsl.wording import counted, did_you_mean, quoted
from interpreter.errors import InputError

if TYPE_CHECKING:
    from dsl.ruleset import Ruleset
    from dsl.symbols import Data

_NAME_HELP = "A set of cards or a table."


def sheet(
    ruleset: RulesetArgument,
    name: Annotated[str, typer.Argument(metavar="NAME", help=_NAME_HELP, show_default=False)],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new .csv, .tsv or .xlsx file. Without it, print CSV."),
    ] = None,
    cards: CardsFlag = None,
) -> None:
    """Write a set of cards or a table as a spreadsheet, to fill in and load with --cards."""
    from automa import sheets
    from automa.rules import load_rules

    checked = load_rules(ruleset, pairs("--cards", cards)).ruleset
    data = _data_called(name, checked)
    if output:
        sheets.write(output, checked, data)
        say(f"Wrote {counted(len(data.rows), 'row')} to {output}. To use them, add --cards {name}={output}")
    elif sys.stdout.isatty():
        say(sheets.delimited(sheets.grid(checked, data)).removesuffix("\n"))
    else:
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace")
        sys.stdout.write(sheets.delimited(sheets.grid(checked, data)))


def schema(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="[RULESET]", help="A ruleset, or a built-in schema such as `save`."),
    ] = None,
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="A set of cards, a table, or `position`.")
    ] = None,
) -> None:
    """Print JSON Schemas: the built-in ones, or those of a ruleset's cards, tables and positions."""
    import grammar

    built_in = sorted(path.stem for path in Path(grammar.__file__).with_name("schemas").glob("*.json"))
    if ruleset is None:
        _print_json({each: grammar.schema(each) for each in built_in})
    elif ruleset in built_in and name is None:
        _print_json(grammar.schema(ruleset))
    else:
        from automa.rules import load_rules
        from dsl.schemas import of_data, of_position

        try:
            checked = load_rules(ruleset).ruleset
        except InputError as error:
            raise InputError(f"{error}; the built-in schemas are {quoted(built_in, 'and')}") from None
        if name is None:
            _print_json({each: of_data(data) for each, data in _replaceable(checked).items()})
        elif name == "position" and name not in _replaceable(checked):
            _print_json(of_position(checked))
        else:
            _print_json(of_data(_data_called(name, checked)))


def compile_(ruleset: RulesetArgument) -> None:
    """Print a checked ruleset's syntax tree as JSON."""
    from automa.rules import load_bundle, locate
    from dsl.ast_json import as_json
    from dsl.check import check

    checked = check(load_bundle(locate(ruleset)))
    _print_json({"title": checked.title, "declarations": as_json(checked.declarations)})


def _print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def _replaceable(ruleset: "Ruleset") -> dict[str, "Data"]:
    from dsl.symbols import Data

    return {data.name: data for data in ruleset.all(Data) if data.kind != "track"}


def _data_called(name: str, ruleset: "Ruleset") -> "Data":
    known = _replaceable(ruleset)
    if name not in known:
        hint = did_you_mean(name, known) or f"it has {quoted(known, 'and') or 'none'}"
        raise InputError(f"this ruleset has no cards or table called `{name}`: {hint}")
    return known[name]
