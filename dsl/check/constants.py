"""Whole numbers that are known before play, as ranges and keys need them."""

import operator
from collections.abc import Callable

from dsl import limits, nodes, symbols
from dsl.ruleset import Model

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}
_MOST_LOOKUPS = 50


def literal(expr: nodes.Expr | None) -> int | None:
    """The value of a number written out, with or without a minus."""
    if isinstance(expr, nodes.Negate) and isinstance(expr.value, nodes.Number):
        return -expr.value.value
    return expr.value if isinstance(expr, nodes.Number) else None


def fixed_number(model: Model, expr: nodes.Expr) -> int | None:
    """The value of arithmetic on numbers and on `define`s that no module replaces."""
    lookups = 0

    def value(part: nodes.Expr) -> int:
        nonlocal lookups
        match part:
            case nodes.Number():
                return part.value
            case nodes.Negate():
                return -value(part.value)
            case nodes.Arithmetic():
                total = value(part.operands[0])
                for sign, operand in zip(part.operators, part.operands[1:], strict=True):
                    total = ARITHMETIC[sign](total, value(operand))
                    if abs(total) > limits.NUMBER:
                        raise OverflowError
                return total
            case nodes.Name() if lookups < _MOST_LOOKUPS:
                lookups += 1
                symbol = model.names.get(part.text)
                if isinstance(symbol, symbols.Routine) and not (symbol.parameters or symbol.hooks):
                    model.meanings[part] = symbol
                    if isinstance(symbol.node, nodes.Define) and not symbol.node.parameters:
                        return value(symbol.node.value)
        raise LookupError

    try:
        return value(expr)
    except (LookupError, ArithmeticError, RecursionError):
        return None
