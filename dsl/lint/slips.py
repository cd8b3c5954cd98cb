"""Everyday ways of writing numbers that are valid here, but mean something else."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from dsl.analysis.constants import literal
from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic, Fix
from dsl.model import nodes
from dsl.model.ruleset import Model
from dsl.model.types import UNKNOWN, Optional, spelled
from dsl.source import Span
from dsl.text.wording import shortened

_MOST_SPELLED_OUT = 20
_GROUPED = re.compile(r"(?<![\w,])[1-9]\d{0,2}(?:,\d{3}|, 0\d\d)+(?!\w)")
_TURNED_SIGN = re.compile(r"\s+(=-)|(=-)\s")
_KINDS = (
    *(nodes.Case, nodes.Rows, nodes.List, nodes.Call, nodes.Comparison),
    *(nodes.Repeat, nodes.Range, nodes.Arithmetic, nodes.Assign, nodes.Chain),
)


def slips(model: Model) -> Iterator[Diagnostic]:
    """At most one for each node: its parent, which comes first, knows best what was meant."""
    reported: set[nodes.Node] = set()
    for node in facts(model).with_data.of(*_KINDS):
        for part, found in _in_context(model, node):
            if part not in reported:
                reported.add(part)
                yield found


def _in_context(model: Model, node: nodes.Node) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    match node:
        case nodes.Case():
            yield from _cases(node)
            yield from _thousands(node.values)
        case nodes.Rows():
            yield from _cells(node)
        case nodes.List():
            yield from _items(node)
            yield from _thousands(node.items)
        case nodes.Call() if node.callee.text == "chance" and "chance" not in model.names:
            yield from _odds(node.arguments[0]) if node.arguments else ()
        case nodes.Call():
            yield from _thousands(node.arguments)
        case nodes.Comparison():
            yield from _compared(node)
        case nodes.Repeat() if ends := _dashed(node.times):
            yield node.times, _subtraction(node.times, f"random({spelled(ends)})")
        case nodes.Range() if ends := _backwards(node):
            yield node, _slip(f"`{node.span.text}` has no items", node.span, f"reversed({spelled(ends)})")
        case nodes.Arithmetic():
            yield from _fraction(node)
            yield from _beside_a_fallback(model, node)
        case nodes.Chain() if model.is_fallback(node):
            yield from _never_none(model, node)
        case nodes.Assign(operator="="):
            yield from _turned_sign(node)


# ---- `or else` between values


def _beside_a_fallback(model: Model, sum: nodes.Arithmetic) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    text = sum.span.source.text
    for part in filter(model.is_fallback, sum.operands):
        if not (
            text[: part.span.start].rstrip().endswith("(") and text[part.span.end :].lstrip().startswith(")")
        ):
            message = f"`{shortened(part.span.text)}` is worked out first, before the arithmetic beside it"
            hint = "put brackets round it, or round the arithmetic"
            yield part, Diagnostic("likely-slip", message, part.span, hint, "warning")


def _never_none(model: Model, chain: nodes.Chain) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    for value, following in pairwise(chain.links):
        if not isinstance(type := model.types.get(value, UNKNOWN), Optional) and type is not UNKNOWN:
            message = f"this is never used, because `{shortened(value.span.text)}` is never `none`"
            yield (
                chain,
                Diagnostic("dead-fallback", message, following.span, "remove this fallback", "warning"),
            )


# ---- Ranges


def _dashed(expr: nodes.Expr) -> range | None:
    """The numbers that `1-3` was meant for. Nobody writes a negative number so."""
    match expr:
        case nodes.Arithmetic(operands=(nodes.Number(value=low), nodes.Number(value=high)), operators=("-",)):
            return range(low, high + 1) if low < high else None
    return None


def _backwards(expr: nodes.Expr) -> range | None:
    """`1..0` is left alone, as a way to write no numbers."""
    high, low = (literal(expr.low), literal(expr.high)) if isinstance(expr, nodes.Range) else (None, None)
    return range(low, high + 1) if low is not None and high is not None and low < high != 1 else None


def _cases(case: nodes.Case) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    for value in case.values:
        if ends := _dashed(value):
            yield value, _subtraction(value, spelled(ends))
        elif ends := _backwards(value):
            yield value, _slip(f"no number is in `{value.span.text}`", value.span, spelled(ends))
        elif re.fullmatch(r"\d+(/\d+)+", value.span.text):
            yield (
                value,
                _slip(f"`{value.span.text}` is a division", value.span, value.span.text.replace("/", ", ")),
            )


def _cells(table: nodes.Rows) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    key = table.columns[0].name.text if table.columns else None
    for row in table.rows:
        for cell in row.fields:
            if (ends := _dashed(cell.value)) and cell.name.text == key:
                yield cell.value, _key(row, cell.value, ends)
            elif ends and _is_tight(cell.value):
                yield cell.value, _subtraction(cell.value, spelled(ends))


def _key(row: nodes.Fields, key: nodes.Expr, ends: range) -> Diagnostic:
    """Unless the table names its key, a row has only one. The fix repeats the row."""
    text, keys = row.span.source.text, ends[: _MOST_SPELLED_OUT + 1]
    before, after = (
        text[key.span.start - key.span.column + 1 : key.span.start],
        text[key.span.end : row.span.end],
    )
    rows = f"\n{before}".join(f"{each:<{key.span.end - key.span.start}}{after}" for each in keys)
    fix = Fix("Write a row for each key", key.span._replace(end=row.span.end), rows)
    is_short = len(keys) <= _MOST_SPELLED_OUT
    column = row.fields[0].name.text
    hint = f"write a row for each key, or `{spelled(ends)}` with `[{column}]` after the table's name"
    message = f"`{key.span.text}` is a subtraction, so this row's key is {ends[0] - ends[-1]}"
    return Diagnostic("likely-slip", message, key.span, hint, "warning", fix if is_short else None)


def _items(items: nodes.List) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    for item in items.items:
        if (ends := _dashed(item)) and _is_tight(item):
            if len(items.items) == 1 and items.span.text.startswith("["):
                yield item, _subtraction(item, spelled(ends), items.span)
            elif len(ends) <= _MOST_SPELLED_OUT:
                yield item, _subtraction(item, ", ".join(map(str, ends)))


def _compared(comparison: nodes.Comparison) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    right, sign = comparison.right, {"==": "in", "!=": "not in"}.get(comparison.operator)
    written = re.compile(r"[=!]=\s*\d+-\d+$").search(
        right.span.source.text, comparison.left.span.end, right.span.end
    )
    if sign and written and (ends := _dashed(right)):
        yield (
            right,
            _subtraction(right, f"{sign} {spelled(ends)}", right.span._replace(start=written.start())),
        )
    elif ends := _backwards(right):
        yield right, _slip(f"no number is in `{right.span.text}`", right.span, spelled(ends))


def _subtraction(expr: nodes.Expr, meant: str, replaced: Span | None = None) -> Diagnostic:
    ends = _dashed(expr)
    assert ends
    return _slip(
        f"`{expr.span.text}` is a subtraction, and gives {ends[0] - ends[-1]}", replaced or expr.span, meant
    )


def _is_tight(expr: nodes.Expr) -> bool:
    return " " not in expr.span.text


# ---- Fractions


def _odds(odds: nodes.Expr) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    match odds:
        case nodes.Arithmetic(operands=(nodes.Number(value=times), whole), operators=("/",)):
            out_of = literal(whole)
            message = (
                f"`chance` counts in hundredths, and `{shortened(odds.span.text)}` is rounded down first"
            )
            if out_of is not None and 0 < times <= out_of:
                yield odds, _slip(message, odds.span, str(max(1, round(100 * times / out_of))))
            elif out_of is None and 0 < times < 10:
                yield odds, _slip(message, odds.operands[0].span, str(100 * times))


def _fraction(product: nodes.Arithmetic) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    above, below = map(literal, product.operands[:2])
    if product.operators[0] != "/" or above is None or below is None or not 0 < above < below:
        return
    message = f"numbers are whole, so `{above} / {below}` is 0"
    if product.operators[1:] == ("*",):
        factor = product.span.text.partition("*")[2].strip()
        yield product, _slip(message, product.span, f"{factor} * {above} / {below}".replace(" * 1 / ", " / "))
    else:
        hint = f"multiply first, then divide: `x * {above} / {below}`"
        yield product, Diagnostic("likely-slip", message, product.span, hint, "warning")


# ---- Signs and commas


def _thousands(items: Sequence[nodes.Expr]) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    """`100,200` is two numbers, unless a zero leads or the list's other commas have a space."""
    if len(items) < 2:
        return
    source = items[0].span.source
    ends = {item.span.end for item in items[:-1]}
    has_spaces = any(source.text[end : end + 2] in (", ", ",\n") for end in ends)
    numbers = [
        found
        for found in _GROUPED.finditer(source.text, items[0].span.start, items[-1].span.end)
        if found.start() + found[0].index(",") in ends and (has_spaces or re.search(", ?0", found[0]))
    ]
    if not numbers:
        return
    meant = "".join(
        re.sub(r"\D", "", found[0]) + source.text[found.end() : following.start()]
        for found, following in zip(numbers, [*numbers[1:], numbers[-1]], strict=True)
    )
    message = f"a comma stands between items, so `{shortened(numbers[0][0])}` is not one number"
    yield items[1], _slip(message, Span(source, numbers[0].start(), numbers[-1].end()), meant)


def _turned_sign(assign: nodes.Assign) -> Iterator[tuple[nodes.Node, Diagnostic]]:
    source = assign.span.source
    if found := _TURNED_SIGN.match(source.text, assign.target.span.end):
        message = f"`=-` sets `{shortened(assign.target.span.text)}` to a negative, and takes nothing from it"
        yield assign, _slip(message, Span(source, *found.span(found.lastindex or 0)), "-=")


def _slip(message: str, span: Span, meant: str) -> Diagnostic:
    shown = shortened(" ".join(meant.split()))
    fix = Fix(f"Change to `{shown}`", span, meant)
    return Diagnostic("likely-slip", message, span, f"did you mean `{shown}`?", "warning", fix)
