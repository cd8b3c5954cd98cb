"""Warnings: rules that can be played, but probably do not say what their author meant."""

from collections.abc import Callable, Iterable

from dsl.bundle import Bundle
from dsl.check import analyse
from dsl.diagnostics import Diagnostic, in_order
from dsl.ruleset import Model

Rule = Callable[[Model], Iterable[Diagnostic]]

RULES: tuple[Rule, ...] = ()


def lint(bundle: Bundle) -> tuple[Model, list[Diagnostic]]:
    """All that can be understood of the files, and every error and warning in them."""
    model, errors = analyse(bundle)
    return model, in_order([*errors, *(warning for rule in RULES for warning in rule(model))])
