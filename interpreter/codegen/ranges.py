"""Finds the range that a number is sure to lie in, where that spares a check in play."""

from collections import defaultdict
from functools import cached_property
from math import inf

from dsl.analysis.constants import literal
from dsl.analysis.facts import facts
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import BUILT_INS, Trait, having
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset

Bounds = tuple[float, float]

_ANY: Bounds = (-inf, inf)
_DEEPEST = 20
_PICKING = having(Trait.PICKS)


class Ranges:
    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._found: dict[Expr, Bounds] = {}

    def is_within(self, expr: Expr, within: range) -> bool:
        low, high = self._bounds(expr, 0)
        return within[0] <= low and high <= within[-1]

    def _bounds(self, expr: Expr, depth: int) -> Bounds:
        """The bounds of the number, or of every number in the list. `none` does not count."""
        if expr not in self._found:
            self._found[expr] = _ANY  # for a value that depends on itself
            type, number = types.innermost(self._ruleset.types[expr]), literal(expr)
            if number is not None:
                self._found[expr] = number, number
            elif isinstance(type, types.Number) and type.within and not self._sources(expr):
                self._found[expr] = type.within[0], type.within[-1]
            elif depth < _DEEPEST and (sources := self._sources(expr)):
                lows, highs = zip(*(self._bounds(source, depth + 1) for source in sources), strict=True)
                self._found[expr] = min(lows), max(highs)
        return self._found[expr]

    def _sources(self, expr: Expr) -> list[Expr]:
        """The expressions whose numbers, or numbers between them, are all that this can give."""
        match expr, self._ruleset.callee(expr):
            case nodes.Range(), _:
                return [expr.low, expr.high]
            case nodes.List(), _:
                return list(expr.items)
            case nodes.Comprehension(), _:
                return [expr.item]
            case nodes.Conditional(), _:
                return [expr.then, expr.otherwise]
            case nodes.Call(), symbols.BuiltIn(name=name) if name in _PICKING:
                return [expr.arguments[BUILT_INS[name].items_at]]
            case _, symbols.Routine(
                node=nodes.Define(value=value) | nodes.Choice(source=value), hooks=[]
            ) as rule:
                return [] if rule in facts(self._ruleset).fixed_by_tests else [value]
            case _, symbols.Local() as local if types.widened(local.type) == local.type:
                return self._given.get(local, [])
        return []

    @cached_property
    def _given(self) -> dict[symbols.Symbol | None, list[Expr]]:
        """All that each local is ever given, if that is known."""
        ruleset = self._ruleset
        given: dict[symbols.Symbol | None, list[Expr]] = defaultdict(list)
        for node in facts(ruleset).written.of(nodes.For, nodes.Clause, nodes.Let, nodes.Choice):
            match node:
                case nodes.For(name=name, source=value) | nodes.Clause(name=name, source=value):
                    given[ruleset.meanings.get(name)].append(value)
                case nodes.Let(name=name, value=value) | nodes.Choice(candidate=name, source=value):
                    given[ruleset.meanings.get(name)].append(value)
        # Not an action's parameters, which can also come from outside the rules.
        for call, arguments in ruleset.arguments.items():
            rule = ruleset.callee(call)
            if isinstance(rule, symbols.Routine) and rule.kind in ("define", "choice") and not rule.hooks:
                for parameter, argument in zip(rule.parameters, filter(None, arguments), strict=True):
                    given[parameter].append(argument)
        return {local: values for local, values in given.items() if local not in facts(ruleset).assigned}
