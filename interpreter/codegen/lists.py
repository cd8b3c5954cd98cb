"""Writes the sums and differences of lists."""

from dsl.model import nodes, types
from dsl.model.nodes import Expr
from interpreter.codegen import copies, guards
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import lists
from interpreter.runtime.values import is_simple


def arithmetic(v: Emitter, expr: nodes.Arithmetic) -> Code:
    if "-" not in expr.operators:
        return guards.concatenated(v, v.values(expr.operands), expr)
    first = expr.operands[0]
    total = v.value(first)
    for sign, operand in zip(expr.operators, expr.operands[1:], strict=True):
        total = v.out.keep(total)
        total = combined(v, total, sign, v.value(operand), expr, (first, operand))
    return total


def combined(v: Emitter, left: Code, sign: str, right: Code, whole: Expr, sides: tuple[Expr, Expr]) -> Code:
    if sign == "+":
        return guards.concatenated(v, [left, right], whole)
    left, right = v.out.keep(left), v.out.keep(right)
    if v.ruleset.edition > 1 and v.ruleset.types[whole].holds_copies:
        return v.out.call(lists.without_copies, v.m, left, right, weigher(v, whole), whole.span)
    keys, unwanted = (copies.compared(v, each, *sides) for each in (left, right))
    if keys is left and weigher(v, whole) is len:
        return v.out.call(lists.without_simple, v.m, left, unwanted)
    return v.out.call(lists.without, v.m, left, keys, unwanted, weigher(v, whole))


def weigher(v: Emitter, items: Expr) -> lists.Weigh:
    """The function that says how much work it is to go through this list."""
    item = types.item_of(v.ruleset.types[items])
    return len if item and is_simple(item) else lists.deep_weight
