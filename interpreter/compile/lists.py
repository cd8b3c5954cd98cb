"""Compiles what makes a list: brackets, comprehensions and ranges."""

from collections.abc import Callable

from dsl import limits, nodes, symbols
from interpreter.compile.operators import OperatorCompiler
from interpreter.compile.shapes import (
    Shape,
    constant,
    shape,
)
from interpreter.errors import out_of_steps, too_large
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value


class ListCompiler(OperatorCompiler):
    def _list(self, expr: nodes.List) -> Code:
        if all(isinstance(self.ruleset.meanings.get(item), symbols.Member) for item in expr.items):
            return constant(tuple(self.ruleset.meanings[item].name for item in expr.items))
        if len(expr.items) == 1:
            only = self.value(expr.items[0])
            return self.sized(expr, lambda m, f: (only(m, f),))
        items = self.values(expr.items)
        return self.sized(expr, lambda m, f: tuple(items(m, f)))

    def _comprehension(self, expr: nodes.Comprehension) -> Code:
        gather = self.gatherer(expr, 0)

        def comprehension(m: Machine, f: Frame) -> Value:
            found: list[Value] = []
            gather(m, f, found)
            return tuple(found)

        return self.sized(expr, comprehension)

    def gatherer(
        self, expr: nodes.Comprehension, level: int
    ) -> Callable[[Machine, Frame, list[Value]], None]:
        clause, before = expr.clauses[level], self.extra_nodes
        source, local = self.value(clause.source), self.local(clause.name)
        condition = self.value(clause.condition) if clause.condition else None
        inner = self.gatherer(expr, level + 1) if level + 1 < len(expr.clauses) else None
        item = self.value(expr.item) if inner is None else constant(None)
        each = self.charge(expr.item, clause, since=before) - 3
        takes_all = condition is None and shape(item, Shape.LOCAL) == local

        def gather(m: Machine, f: Frame, found: list[Value]) -> None:
            items = source(m, f)
            m.steps -= each * len(items)
            if m.steps < 0:
                raise out_of_steps(expr.span)
            if takes_all:
                found += items
            for f[local] in () if takes_all else items:
                if condition is None or condition(m, f):
                    if inner is None:
                        found.append(item(m, f))
                    else:
                        inner(m, f, found)
            if len(found) > limits.LIST_ITEMS:
                raise too_large("list", limits.LIST_ITEMS, expr.span)

        return gather

    def _range(self, expr: nodes.Range) -> Code:
        low, high = self.value(expr.low), self.value(expr.high)

        def numbers(m: Machine, f: Frame) -> Value:
            first, last = low(m, f), high(m, f)
            if last - first >= limits.LIST_ITEMS:
                raise too_large("list", limits.LIST_ITEMS, expr.span)
            found = tuple(range(first, last + 1))
            m.steps -= len(found) >> 2
            return found

        return numbers
