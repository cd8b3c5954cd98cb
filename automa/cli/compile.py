"""`automa compile`."""

from typing import TYPE_CHECKING

from automa.cli.common import RulesetArgument, print_json

if TYPE_CHECKING:
    pass


def compile_(ruleset: RulesetArgument) -> None:
    """Print a checked ruleset's syntax tree as JSON."""
    from automa.game.rules import load_bundle, locate
    from dsl.check import check
    from dsl.model.ast_json import as_json

    checked = check(load_bundle(locate(ruleset)))
    print_json({"title": checked.title, "declarations": as_json(checked.declarations)})
