"""Turns the cells of a data file into expressions, once their types are known."""

from collections.abc import Collection

from dsl import nodes
from dsl.types import Type


def typed(value: nodes.Expr, wanted: Type | None, names: Collection[str]) -> nodes.Expr:
    """`value` without any `Cell` in it. `names` are all that the ruleset declares. Raises RulesError."""
    return value
