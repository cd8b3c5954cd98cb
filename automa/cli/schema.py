"""`automa schema`."""

from pathlib import Path
from typing import Annotated

import typer

from automa.cli.common import data_called, print_json, replaceable_data
from dsl.text.wording import quoted
from interpreter.runtime.errors import InputError


def schema(
    ruleset: Annotated[
        str | None,
        typer.Argument(metavar="RULESET", help="A ruleset, or a built-in schema such as `save`."),
    ] = None,
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="A set of cards, a table, or `position`.")
    ] = None,
) -> None:
    """Print the built-in JSON Schemas, or those of a ruleset."""
    import grammar

    built_in = sorted(path.stem for path in Path(grammar.__file__).with_name("schemas").glob("*.json"))
    if ruleset is None:
        print_json({each: grammar.schema(each) for each in built_in})
    elif ruleset in built_in and name is None:
        print_json(grammar.schema(ruleset))
    else:
        from automa.game.rules import load_rules
        from dsl.data.schemas import of_data, of_position

        try:
            checked = load_rules(ruleset).ruleset
        except InputError as error:
            raise InputError(f"{error}; the built-in schemas are {quoted(built_in, 'and')}") from None
        if name is None:
            print_json({each: of_data(data) for each, data in replaceable_data(checked).items()})
        elif name == "position" and name not in replaceable_data(checked):
            print_json(of_position(checked))
        else:
            print_json(of_data(data_called(name, checked)))
