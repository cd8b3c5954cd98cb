"""What is known before play: fixed numbers, the keys of rows, and the values that a `match` covers."""

import operator
from collections.abc import Callable
from typing import Any

from dsl import limits
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model
from dsl.text.wording import quoted

ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "mod": operator.mod,
}
COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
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


def written_key(key: nodes.Expr | None) -> str | int | None:
    match key:
        case nodes.Name():
            return key.text
        case nodes.Attribute():
            return key.name.text
        case nodes.Text():
            return key.plain
    return literal(key)


def fixed_key(model: Model, expr: nodes.Expr) -> str | int | None:
    """What a table's index knows the value by, if that is settled before play. A card is its id."""
    match model.meanings.get(expr), expr:
        case symbols.Member(name=name), _:
            return name
        case symbols.NamedCard(id=id), _:
            return id
        case _, nodes.YesNo(value=truth):
            return truth
        case _, nodes.Text(parts=parts) as text:
            return text.plain if all(isinstance(part, str) for part in parts) else None
    return fixed_number(model, expr)


def cell_of(row: nodes.Fields, field: types.Field) -> nodes.Expr | None:
    return next((cell.value for cell in row.fields if cell.name.text == field.name), field.default)


def missing_cases(model: Model, match: nodes.Match) -> str | None:
    """The values that no case names, in words."""
    subject = types.present(model.types.get(match.subject, types.UNKNOWN))
    values = [value for case in match.cases for value in case.values]
    if types.UNKNOWN in (subject, *(model.types.get(value, types.UNKNOWN) for value in values)):
        return None
    covered = {each for value in values for each in case_values(model, value)}
    possible: list[object]
    if isinstance(subject, types.Enum):
        possible = list(subject.members)
    elif subject is types.YES_NO:
        possible = ["yes", "no"]
    elif isinstance(subject, types.Number) and subject.within and types.size(subject.within) <= 1000:
        possible = list(subject.within)
    elif (track := model.track(match.subject)) and match.subject.span.text.endswith(".step"):
        possible = [step for row in track.rows if (step := literal(track.key_of(row))) is not None]
    else:
        return "other values"
    return quoted(value for value in possible if value not in covered) or None


def case_values(model: Model, value: nodes.Expr) -> list[object]:
    """What a case's value stands for, where that is known before play."""
    if isinstance(member := model.meanings.get(value), symbols.Member):
        return [member.name]
    if isinstance(value, nodes.YesNo):
        return ["yes" if value.value else "no"]
    low, high = (value.low, value.high) if isinstance(value, nodes.Range) else (value, value)
    first, last = literal(low), literal(high)
    return [] if first is None or last is None else list(range(first, last + 1)[:1000])
