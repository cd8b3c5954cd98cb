"""Validates the rows of a `--cards` file against their JSON Schema, once their cells have no errors."""

from collections.abc import Iterator
from typing import Any

from dsl.analysis.constants import fixed_number
from dsl.data import schemas
from dsl.diagnostics import Diagnostic
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model

_DEEPEST = 30  # validation recurses
_LATER = object()  # a value that is worked out, and checked, when the ruleset is made ready to play


def faults(model: Model, data: symbols.Data) -> Iterator[Diagnostic]:
    places: dict[tuple[str | int, ...], nodes.Expr] = {}

    def plain(expr: nodes.Expr, *path: str | int) -> Any:
        places[path] = expr
        type = model.types.get(expr)
        if len(path) > _DEEPEST:
            return _LATER
        if isinstance(expr, nodes.List):
            return [plain(item, *path, index) for index, item in enumerate(expr.items)]
        is_made_here = isinstance(expr, nodes.Fields) or isinstance(model.callee(expr), symbols.TypeName)
        if is_made_here and isinstance(type, types.Record):
            given = zip(type.fields, model.arguments[expr], strict=True)
            return {name: plain(value, *path, name) for name, value in given if value}
        return _scalar(model, expr)

    rows = [plain(row, index) for index, row in enumerate(data.rows)]
    hint = f"`automa schema` shows what `{data.name}` may hold"
    for error in schemas.violations(rows, schemas.of_data(data)):
        if error.instance is _LATER:
            continue
        span = places[tuple(error.absolute_path)].span
        if error.validator in ("minimum", "maximum"):
            yield Diagnostic("out-of-range", error.message, span, hint)
        else:
            message = f"{error.instance!r} does not meet `{error.validator}` in the schema"
            yield Diagnostic("type-mismatch", message, span, hint)


def _scalar(model: Model, expr: nodes.Expr) -> object:
    match expr:
        case nodes.Nothing():
            return None
        case nodes.YesNo():
            return expr.value
        case nodes.Text() if expr not in model.meanings:
            return expr.plain
    if isinstance(meaning := model.meanings.get(expr), symbols.Member | symbols.NamedCard):
        return meaning.id if isinstance(meaning, symbols.NamedCard) else meaning.name
    if model.types.get(expr) is types.ACTION:
        return expr.span.text
    number = fixed_number(model, expr)
    return _LATER if number is None else number
