"""`automa sheet`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import CardsFlag, RulesetArgument, data_called, pairs, say, with_warnings_shown
from dsl.text.wording import counted


def sheet(
    ruleset: RulesetArgument,
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="A set of cards or a table.", show_default=False)
    ],
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new .csv, .tsv or .xlsx file. Without it, print CSV."),
    ] = None,
    cards: CardsFlag = None,
) -> None:
    """Write cards or a table as a spreadsheet, to load with --cards."""
    from automa.game.rules import load_rules
    from automa.presentation import sheets, shell
    from interpreter.runtime.errors import InputError

    checked = with_warnings_shown(load_rules(ruleset, pairs("--cards", cards))).ruleset
    data = data_called(name, checked)
    if data.marked("private"):
        raise InputError(f"`{name}` is private to the rules, so it has no spreadsheet")
    if output:
        sheets.write(output, checked, data)
        flag = shell.command("--cards", f"{name}={output}")
        say(f"Wrote {counted(len(data.rows), 'row')} to {output}. To use them, add {flag}")
    elif sys.stdout.isatty():
        say(sheets.delimited(sheets.grid(checked, data)).removesuffix("\n"))
    else:
        sys.stdout.write(sheets.delimited(sheets.grid(checked, data)))
