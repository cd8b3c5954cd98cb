"""Compiles arithmetic, logic and comparisons."""

from collections.abc import Callable

from dsl import limits, nodes, types
from dsl.constants import ARITHMETIC, COMPARISONS
from dsl.nodes import Expr
from interpreter.compile.actions import ActionCompiler
from interpreter.compile.functions import ranks
from interpreter.compile.shapes import (
    Shape,
    branch,
    constant,
    is_constant,
    related,
    shape,
    value_of,
)
from interpreter.compile.sizes import bounded, concatenated, holds_lists
from interpreter.errors import play_error, too_large
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value, size

Relation = Callable[[Value, Value], bool]

_RELATIONS: dict[str, Relation] = {
    **COMPARISONS,
    "in": lambda item, items: item in items,
    "not in": lambda item, items: item not in items,
}
_SHORT = 100  # a list that costs no more to search than any other step


class OperatorCompiler(ActionCompiler):
    def _negate(self, expr: nodes.Negate) -> Code:
        value = self.value(expr.value)
        return lambda m, f: -value(m, f)

    def _not(self, expr: nodes.Not) -> Code:
        value = self.value(expr.value)
        if slot := shape(value, Shape.SLOT):
            return lambda m, f: not m.state[slot]
        return lambda m, f: not value(m, f)

    def _arithmetic(self, expr: nodes.Arithmetic) -> Code:
        first, *rest = [self.value(operand) for operand in expr.operands]
        if isinstance(self.ruleset.types[expr], types.List):
            return self.sized(
                expr, lambda m, f: concatenated(m, [code(m, f) for code in (first, *rest)], expr.span)
            )
        steps = [(ARITHMETIC[sign], code) for sign, code in zip(expr.operators, rest, strict=True)]
        lowest, highest = -limits.NUMBER, limits.NUMBER

        def add(m: Machine, f: Frame) -> Value:
            total = first(m, f) + second(m, f)
            if not lowest <= total <= highest:
                raise too_large("number", limits.NUMBER, expr.span)
            return total

        second = rest[0]
        if expr.operators == ("+",):
            return add

        def calculate(m: Machine, f: Frame) -> Value:
            total = first(m, f)
            for function, operand in steps:
                try:
                    total = function(total, operand(m, f))
                except ZeroDivisionError:
                    raise play_error("this divides by zero", expr.span) from None
                if not lowest <= total <= highest:
                    raise too_large("number", limits.NUMBER, expr.span)
            return total

        return calculate

    def _logic(self, expr: nodes.Logic) -> Code:
        operands = [self.value(operand) for operand in expr.operands]
        deciding = expr.operator == "or"
        operands = [code for code in operands if not (is_constant(code) and value_of(code) is not deciding)]
        if not operands or is_constant(operands[0]):
            return constant(deciding if operands else not deciding)
        if len(operands) == 1:
            return operands[0]
        if len(operands) == 2:
            left, right = operands
            return (
                (lambda m, f: left(m, f) or right(m, f))
                if deciding
                else lambda m, f: left(m, f) and right(m, f)
            )

        if len(operands) == 3 and not deciding:
            one, two, three = operands
            return lambda m, f: one(m, f) and two(m, f) and three(m, f)

        def logic(m: Machine, f: Frame) -> Value:
            for operand in operands:
                if operand(m, f) is deciding:
                    return deciding
            return not deciding

        return logic

    def relation(self, expr: nodes.Comparison) -> Relation:
        relation = _RELATIONS[expr.operator]
        if expr.operator[0] in "<>" and (order := ranks(self.ruleset.types[expr.left])):
            return lambda left, right: relation(order[left], order[right])
        return relation

    def bounds(self, expr: nodes.Range) -> Callable[[Machine, Frame, Value], bool]:
        """Whether a number is in the range, however wide: no list is made."""
        ends = self.values((expr.low, expr.high))

        def contains(m: Machine, f: Frame, number: Value) -> bool:
            low, high = ends(m, f)
            return number is not None and low <= number <= high

        return contains

    def _comparison(self, expr: nodes.Comparison) -> Code:
        if expr.operator in ("in", "not in") and isinstance(expr.right, nodes.Range):
            number, contains, wanted = self.value(expr.left), self.bounds(expr.right), expr.operator == "in"
            return lambda m, f: contains(m, f, number(m, f)) is wanted
        holds, left, right = self.relation(expr), self.value(expr.left), self.value(expr.right)
        type = types.present(self.ruleset.types[expr.right])
        if not isinstance(type, types.List):
            return related(holds, left, right)
        is_nested = holds_lists(types.present(type.item))
        if is_constant(right) and size(value_of(right)) < _SHORT:
            return related(holds, left, right)

        def among(m: Machine, f: Frame) -> Value:
            one, items = left(m, f), right(m, f)
            m.steps -= len(items) >> 2
            return (one in items) is wanted

        wanted = expr.operator == "in"
        if expr.operator in ("in", "not in") and not is_nested:
            return among

        def with_a_list(m: Machine, f: Frame) -> Value:
            one, items = left(m, f), right(m, f)
            m.steps -= size(items) if is_nested else len(items or ()) >> 2
            return holds(one, items)

        return with_a_list

    def _conditional(self, expr: nodes.Conditional) -> Code:
        condition, then, otherwise = (
            self.value(part) for part in (expr.condition, expr.then, expr.otherwise)
        )
        if is_constant(condition):
            return then if value_of(condition) else otherwise
        return branch(condition, then, otherwise)

    def sized(self, expr: Expr, code: Code) -> Code:
        """Lists of lists or of texts can outgrow the limit with few items of their own."""
        type = types.present(self.ruleset.types[expr])
        item = types.present(type.item) if isinstance(type, types.List) else type
        return bounded(code, expr.span) if holds_lists(item) else code
