"""Range analysis: which values an expression can have, and whether a condition can be true or false.

Enum members count as their positions, `no` as 0 and `yes` as 1. An owner may replace any table or set of
cards, and a stand-in is meant to be replaced, so only their declared types are trusted.
"""

from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

from dsl.analysis.constants import cell_of, literal
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import facts as rule_facts
from dsl.lint.common import MIRRORED
from dsl.lint.ranges.intervals import (
    ANY,
    FAR,
    FROM_ZERO,
    Intervals,
    between,
    calculated,
    exactly,
    negated,
    satisfying,
    union,
)
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from dsl.model.ruleset import Model

Facts = Mapping[str, Intervals]  # what earlier conditions showed, by the text of an expression
NO_FACTS: Facts = {}

_MOST_FACTS = 16
_MOST_DEPTH = 40
_SELECTIONS = ("distinct", "shuffled", "sorted")
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
# Those of which no more is known than their type says.
NOT_FOLLOWED = (
    *(
        nodes.Call,
        nodes.Cell,
        nodes.Chain,
        nodes.SortKeys,
        nodes.StartingValue,
        nodes.Trial,
        nodes.Comprehension,
        nodes.Do,
        nodes.Draw,
        nodes.Fields,
        nodes.Index,
    ),
    *(
        nodes.KeyRange,
        nodes.List,
        nodes.Name,
        nodes.Nothing,
        nodes.Range,
        nodes.Text,
        nodes.Told,
        nodes.Unreadable,
    ),
)


class BranchFacts(NamedTuple):
    """What is known once a condition has held, or has not. None where that cannot happen."""

    held: Facts | None
    failed: Facts | None


class ConstantCondition(NamedTuple):
    part: Expr
    holds: bool
    facts: Facts


class RangeAnalysis:
    def __init__(self, model: Model) -> None:
        self.model = model
        # A declaration that did not parse may have held a `replace`.
        self.whole = not any(isinstance(node, nodes.Broken) for node in model.declarations)
        self.lets: dict[symbols.Symbol | None, Expr] = {}
        self.sources: dict[symbols.Symbol | None, Expr] = {}
        self.remembered: dict[object, Intervals] = {}
        self.ranks: dict[types.Enum, dict[str | int, int]] = {}
        self.depth = 0
        meaning = model.meanings.get
        self.effects = cache(partial(effects_of, model))
        assigned = {None} | rule_facts(model).assigned
        for node in rule_facts(model).written.of(nodes.Let, nodes.For, nodes.Clause, nodes.Choice):
            if isinstance(node, nodes.Let) and meaning(node.name) not in assigned:
                self.lets[meaning(node.name)] = node.value
            elif isinstance(node, nodes.For | nodes.Clause) and meaning(node.name) not in assigned:
                self.sources[meaning(node.name)] = node.source
            elif isinstance(node, nodes.Choice) and node.kind == "choice" and meaning(node.candidate):
                self.sources[meaning(node.candidate)] = node.source

    def type(self, expr: Expr) -> types.Type:
        return self.model.types.get(expr, types.UNKNOWN)

    def definition(self, expr: Expr) -> Expr | None:
        """What this names, if it is a `let` that never changes or a `define` that nothing replaces."""
        symbol = self.model.callee(expr)
        if isinstance(symbol, symbols.Routine) and isinstance(symbol.node, nodes.Define):
            return (
                symbol.node.value if self.whole and not (symbol.hooks or symbol.marked("stand_in")) else None
            )
        return self.lets.get(symbol)

    def written_out(self, expr: Expr) -> Expr:
        for _ in range(_MOST_DEPTH):
            if not (definition := self.definition(expr)):
                break
            expr = definition
        return expr

    def built_in(self, expr: nodes.Node) -> str | None:
        return self.model.built_in(expr) if isinstance(expr, nodes.Call) and expr.arguments else None

    # ---- Values

    def of(self, expr: Expr, facts: Facts = NO_FACTS) -> Intervals:
        """Never empty."""
        type = self.type(expr)
        found = _of_type(type)
        if _is_counted(type) and self.depth < _MOST_DEPTH:
            self.depth += 1
            found = (found & self._worked_out(expr, facts)) or found
            self.depth -= 1
        return (
            (found & facts.get(expr.span.text, ANY)) or found if facts and self._is_subject(expr) else found
        )

    def _worked_out(self, expr: Expr, facts: Facts) -> Intervals:
        symbol = self.model.meanings.get(expr)
        if isinstance(symbol, symbols.Member):
            return self._rank(symbol) if symbol.enum is self.type(expr) else ANY
        if isinstance(symbol, symbols.NamedCard):
            return ANY
        if origin := self.definition(expr) or self.sources.get(symbol):
            return self._of_origin(expr, origin, symbol in self.sources)
        match expr:
            case nodes.Number() | nodes.YesNo():
                return exactly(int(expr.value))
            case nodes.Negate():
                return negated(self.of(expr.value, facts))
            case nodes.Arithmetic():
                total = self.of(expr.operands[0], facts)
                for sign, operand in zip(expr.operators, expr.operands[1:], strict=True):
                    total = calculated(total, sign, self.of(operand, facts))
                return total
            case nodes.Conditional():
                branches = zip(
                    (expr.then, expr.otherwise), self.branch_facts(expr.condition, facts), strict=True
                )
                return union(self._as(expr, part, known) for part, known in branches if known is not None)
            case nodes.Logic() | nodes.Not() | nodes.Comparison():
                held, failed = self.branch_facts(expr, facts)
                return between(int(failed is None), int(held is not None))
            case nodes.OfSeat():
                return self.of(expr.value)
            case nodes.Attribute():
                return self._of_field(expr)
            case nodes.Name() if isinstance(symbol, symbols.BuiltIn) and symbol.name == "seat":
                return between(1, FAR)
            case nodes.Call() if name := self.built_in(expr):
                return self._of_function(name, expr, facts)
            case _ if not isinstance(expr, NOT_FOLLOWED):
                raise NotImplementedError(expr)
        return ANY

    def _rank(self, member: symbols.Member) -> Intervals:
        if member.enum not in self.ranks:
            self.ranks[member.enum] = {name: rank for rank, name in enumerate(member.enum.members)}
        rank = self.ranks[member.enum].get(member.name)
        return ANY if rank is None else exactly(rank)

    def _as(self, whole: Expr, part: Expr, facts: Facts) -> Intervals:
        return self.of(part, facts) if _alike(self.type(whole), self.type(part)) else ANY

    def _of_origin(self, expr: Expr, origin: Expr, is_item: bool) -> Intervals:
        key = (origin, is_item)
        if key not in self.remembered:
            self.remembered[key] = ANY  # for a `define` that leads back to itself
            self.remembered[key] = self._items(expr, origin) if is_item else self._as(expr, origin, NO_FACTS)
        return self.remembered[key]

    def _items(self, item: Expr, items: Expr) -> Intervals:
        """The possible values of a list's items, where `item` stands for one of them."""
        items = self.written_out(items)
        key = (items, self.type(item))
        if key not in self.remembered:
            found = self.remembered[key] = ANY
            if isinstance(items, nodes.Range) and isinstance(self.type(item), types.Number):
                found = between(self.of(items.low).low, self.of(items.high).high)
            elif isinstance(items, nodes.List):
                found = union(self._as(item, each, NO_FACTS) for each in items.items)
            elif isinstance(items, nodes.Call) and self.built_in(items) in _SELECTIONS:
                found = self._items(item, items.arguments[-1])
            self.remembered[key] = found or ANY
        return self.remembered[key]

    def _of_function(self, name: str, call: nodes.Call, facts: Facts) -> Intervals:
        items = call.arguments[0]
        if name == "count":
            length = self.length(items)
            return FROM_ZERO if length is None else exactly(length)
        if name == "abs":
            values = self.of(items, facts)
            return (values | negated(values)) & FROM_ZERO
        if name == "divide_up" and len(call.arguments) == 2:
            return negated(calculated(negated(self.of(items, facts)), "/", self.of(call.arguments[1], facts)))
        if name in ("min", "max") and isinstance(items, nodes.List) and items.items:
            each = [self._as(call, item, facts) for item in items.items]
            pick = min if name == "min" else max
            return between(pick(values.low for values in each), pick(values.high for values in each))
        return self._items(call, items) if name in ("min", "max", "random") else ANY

    def length(self, items: Expr) -> int | None:
        items = self.written_out(items)
        symbol = self.model.meanings.get(items)
        if isinstance(items, nodes.List):
            return len(items.items)
        if isinstance(items, nodes.Range):
            low, high = literal(items.low), literal(items.high)
            return None if low is None or high is None else max(0, high - low + 1)
        if isinstance(symbol, symbols.TypeName) and isinstance(symbol.type, types.Enum):
            return len(symbol.type.members)
        return None

    def _of_field(self, expr: nodes.Attribute) -> Intervals:
        owner = expr.owner.owner if isinstance(expr.owner, nodes.Index) else expr.owner
        track = self.model.meanings.get(owner)
        if not isinstance(track, symbols.Data) or track.kind != "track" or track.marked("stand_in"):
            return ANY
        name = expr.name.text
        if name == "step" and owner is expr.owner:
            return self.steps(track)
        if (track, name) not in self.remembered and (field := track.record.fields.get(name)):
            self.remembered[track, name] = ANY
            cells = [cell_of(row, field) for row in track.rows]
            self.remembered[track, name] = union(
                self._as(expr, cell, NO_FACTS) if cell else ANY for cell in cells
            )
        return self.remembered.get((track, name), ANY)

    def steps(self, track: symbols.Data) -> Intervals:
        if track not in self.remembered:
            steps = [literal(track.key_of(row)) for row in track.rows]
            known = [step for step in steps if step is not None]
            self.remembered[track] = between(min(known), max(known)) if known and known == steps else ANY
        return self.remembered[track]

    # ---- Conditions

    def branch_facts(
        self, condition: Expr, facts: Facts, settled: list[ConstantCondition] | None = None
    ) -> BranchFacts:
        """Adds to `settled` each smallest part that is always true or always false."""
        if isinstance(condition, nodes.Not):
            held, failed = self.branch_facts(condition.value, facts, settled)
            return BranchFacts(failed, held)
        if isinstance(condition, nodes.Logic):
            return self._logic(condition, facts, settled)
        ways = self._simple(condition, facts)
        if settled is not None and None in ways:
            settled.append(ConstantCondition(condition, ways.failed is None, facts))
        if self.effects(condition).changes:
            return BranchFacts(*(None if known is None else NO_FACTS for known in ways))
        return ways

    def _logic(
        self, logic: nodes.Logic, facts: Facts, settled: list[ConstantCondition] | None
    ) -> BranchFacts:
        onward: Facts | None = facts
        stopped: Facts | None = None
        for operand in logic.operands:
            if onward is not None:
                held, failed = self.branch_facts(operand, onward, settled)
                onward, stop = (held, failed) if logic.operator == "and" else (failed, held)
                stopped = _either(stopped, stop)
        return BranchFacts(onward, stopped) if logic.operator == "and" else BranchFacts(stopped, onward)

    def _simple(self, condition: Expr, facts: Facts) -> BranchFacts:
        known = NO_FACTS if self.effects(condition).changes else facts
        if isinstance(condition, nodes.Comparison):
            is_membership = condition.operator in ("in", "not in")
            return self._membership(condition, known) if is_membership else self._comparison(condition, known)
        if self.type(condition) is not types.YES_NO:
            return BranchFacts(known, known)
        values = self.of(condition, known)
        return BranchFacts(*(self._learn(known, condition, values & exactly(truth)) for truth in (1, 0)))

    def _comparison(self, comparison: nodes.Comparison, facts: Facts) -> BranchFacts:
        left, right = comparison.left, comparison.right
        if not _alike(types.present(self.type(left)), types.present(self.type(right))):
            return BranchFacts(facts, facts)
        lefts, rights = self.of(left, facts), self.of(right, facts)

        def given(sign: str) -> Facts | None:
            known = self._learn(facts, left, satisfying(lefts, sign, rights))
            return self._learn(known, right, satisfying(rights, MIRRORED[sign], lefts))

        return BranchFacts(given(comparison.operator), given(_OPPOSITE[comparison.operator]))

    def _membership(self, comparison: nodes.Comparison, facts: Facts) -> BranchFacts:
        item, items = comparison.left, comparison.right
        if not _is_counted(self.type(item)):
            return BranchFacts(facts, facts)
        outside = values = self.of(item, facts)
        if isinstance(items, nodes.Range) and isinstance(self.type(item), types.Number):
            low, high = self.of(items.low).high, self.of(items.high).low
            outside = values.without(low, high) if low <= high else values
        for each in items.items if isinstance(items, nodes.List) else ():
            outside = satisfying(outside, "!=", self._as(item, each, NO_FACTS))
        among = self._learn(facts, item, values & self._items(item, items))
        not_among = self._learn(facts, item, outside)
        return BranchFacts(among, not_among) if comparison.operator == "in" else BranchFacts(not_among, among)

    def _learn(self, facts: Facts | None, expr: Expr, values: Intervals) -> Facts | None:
        if facts is None or not values:
            return None
        if len(facts) < _MOST_FACTS and self._is_subject(expr):
            return {**facts, expr.span.text: values}
        return facts

    def _is_subject(self, expr: Expr) -> bool:
        """Whether the expression gives the same value again while no state changes."""
        is_member = isinstance(self.model.meanings.get(expr), symbols.Member)
        if is_member or isinstance(expr, nodes.Number | nodes.YesNo):
            return False
        return _is_counted(types.present(self.type(expr))) and self.effects(expr).skippable


def _is_counted(type: types.Type) -> bool:
    return _alike(type, type)


def _alike(one: types.Type, other: types.Type) -> bool:
    """Whether both types map their values to the same numbers."""
    if isinstance(one, types.Enum):
        return one is other and not one.of_ids
    return one is other is types.YES_NO or (isinstance(one, types.Number) and isinstance(other, types.Number))


def _of_type(type: types.Type) -> Intervals:
    if isinstance(type, types.Number) and type.within:
        return between(type.within[0], type.within[-1])
    if isinstance(type, types.Enum) and type.members and not type.of_ids:
        return between(0, len(type.members) - 1)
    return between(0, 1) if type is types.YES_NO else ANY


def _either(one: Facts | None, other: Facts | None) -> Facts | None:
    if one is None or other is None:
        return other if one is None else one
    return {text: values | other[text] for text, values in one.items() if text in other}
