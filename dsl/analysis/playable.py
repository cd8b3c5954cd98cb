"""Finds a ruleset without a `game:` block. Play needs this lint rule too, without loading the linter."""

from collections.abc import Iterator

from dsl.diagnostics import Diagnostic
from dsl.model import nodes
from dsl.model.ruleset import Model


def no_game(model: Model) -> Iterator[Diagnostic]:
    is_whole = not any(isinstance(declaration, nodes.Broken) for declaration in model.declarations)
    if model.game and not model.game.body and is_whole:
        hint = "add a `game:` block that plays it from setup to score"
        yield Diagnostic(
            "no-game", "this ruleset has no `game:`, so it cannot be played", model.game.span, hint, "warning"
        )
