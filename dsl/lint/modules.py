"""Replacements that hide each other."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from itertools import islice, product
from typing import NamedTuple

from dsl.analysis.constants import COMPARISONS, literal
from dsl.diagnostics import Diagnostic
from dsl.lint.common import MIRRORED, shape, warning
from dsl.lint.outcomes import usuals
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model

# These keep the work for each `replace` bounded.
_MOST_RIVALS = 50
_MOST_TERMS = 32
_MOST_DEFINES = 20


class _Constraint(NamedTuple):
    """A test of one value. Enum members count from 0, and `no` and `yes` are 0 and 1."""

    subject: Hashable
    allows: Callable[[int], bool]
    bounds: list[int]  # the result can change only next to these values
    among: range | None


Disjunction = list[tuple[_Constraint, ...]]  # a condition in disjunctive normal form


def hidden_replacements(model: Model) -> Iterator[Diagnostic]:
    for routine in model.all(symbols.Routine):
        earlier: list[tuple[symbols.Hook, Disjunction]] = []
        for hook in routine.hooks:
            if hook.node.kind != "replace" or not _is_understood(model, hook):
                continue
            condition = hook.module.node.condition
            terms: Disjunction = _Normaliser(model).terms(condition, True) if condition else [()]
            rivals = () if usuals(model, hook) else reversed(earlier[-_MOST_RIVALS:])
            if hidden := next((rival for rival, its in rivals if _can_coincide(terms, its)), None):
                message = (
                    f"this hides the `replace {routine.name}` of `{hidden.module.name}` "
                    f"({hidden.node.span.at}) whenever both modules are on"
                )
                hint = "build on it with `usual`, or give the modules conditions that exclude each other"
                yield warning("hidden-replace", message, hook.node.target, hint)
            earlier.append((hook, terms))


def _is_understood(model: Model, hook: symbols.Hook) -> bool:
    parts = nodes.walk(hook.node, *filter(None, [hook.module.node.condition]))
    return all(model.types.get(part) is not types.UNKNOWN for part in parts if isinstance(part, nodes.Expr))


def _can_coincide(terms: Disjunction, others: Disjunction) -> bool:
    return any(_is_possible(one + other) for one, other in product(terms, others))


def _is_possible(term: tuple[_Constraint, ...]) -> bool:
    by_subject = defaultdict(list)
    for claim in term:
        by_subject[claim.subject].append(claim)
    for claims in by_subject.values():
        among = claims[0].among
        tried = {bound + step for claim in claims for bound in claim.bounds for step in (-1, 0, 1)}
        if among:
            tried = {value for value in tried if value in among} | {among[0]}
        if not any(all(claim.allows(value) for claim in claims) for value in tried):
            return False
    return True


class _Normaliser:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.defines_left = _MOST_DEFINES

    def terms(self, expr: nodes.Expr, holds: bool) -> Disjunction:
        symbol = self.model.meanings.get(expr)
        if isinstance(expr, nodes.Not):
            return self.terms(expr.value, not holds)
        if isinstance(expr, nodes.YesNo):
            return [()] if expr.value == holds else []
        if isinstance(expr, nodes.Logic):
            parts = [self.terms(operand, holds) for operand in expr.operands]
            if (expr.operator == "and") == holds:
                return [sum(term, ()) for term in islice(product(*parts), _MOST_TERMS)]
            return [term for part in parts for term in part][:_MOST_TERMS]
        define = symbol.node if isinstance(symbol, symbols.Routine) and not symbol.hooks else None
        if isinstance(define, nodes.Define) and self.defines_left:
            self.defines_left -= 1
            return self.terms(define.value, holds)
        if isinstance(expr, nodes.Comparison) and (claim := self.comparison(expr, holds)):
            return [(claim,)]
        if isinstance(expr, nodes.Comparison) and expr.operator in ("==", "!="):
            subject: Hashable = frozenset(shape(self.model, side) for side in (expr.left, expr.right))
            holds = holds == (expr.operator == "==")
        else:
            subject = shape(self.model, expr)
        return [(_Constraint(subject, lambda value: value == holds, [0, 1], range(2)),)]

    def comparison(self, expr: nodes.Comparison, holds: bool) -> _Constraint | None:
        left, sign, right = expr.left, expr.operator, expr.right
        if sign in COMPARISONS and self.constant(left) is not None:
            left, sign, right = right, MIRRORED[sign], left
        written = [right] if sign in COMPARISONS else nodes.children(right)
        values = [value for item in written if (value := self.constant(item)) is not None]
        if not values or len(values) < len(written):
            return None
        if sign not in COMPARISONS and not isinstance(right, nodes.List | nodes.Range):
            return None
        members = range(values[0], values[-1] + 1) if isinstance(right, nodes.Range) else values

        def allows(value: int) -> bool:
            if sign in COMPARISONS:
                return COMPARISONS[sign](value, values[0]) == holds
            return ((value in members) == (sign == "in")) == holds

        return _Constraint(shape(self.model, left), allows, values, _possible(self.model.types.get(left)))

    def constant(self, node: nodes.Node) -> int | None:
        if isinstance(member := self.model.meanings.get(node), symbols.Member):
            return list(member.enum.members).index(member.name)
        if isinstance(node, nodes.YesNo):
            return int(node.value)
        return literal(node) if isinstance(node, nodes.Expr) else None


def _possible(type: types.Type | None) -> range | None:
    if isinstance(type, types.Enum) and not type.of_ids:
        return range(len(type.members))
    return type.within if isinstance(type, types.Number) else range(2) if type is types.YES_NO else None
