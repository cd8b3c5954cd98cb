"""Infers the types that declarations leave out, each before the first that needs it."""

from dsl.check import names, table_keys
from dsl.check.context import Context, NotInferredYet
from dsl.check.data_files import set_column_type
from dsl.check.expressions import ExpressionChecker
from dsl.check.rows import with_cells_read
from dsl.model import nodes, symbols, types
from dsl.model.types import UNKNOWN, Type


def infer_missing_types(context: Context) -> None:
    checker = ExpressionChecker(context)
    untyped = [symbol for symbol in context.model.names.values() if symbol.type is None]
    _infer_all(checker, untyped)
    # Telling a member from a rule of the same name can make a false cycle, so these get a second try.
    unsettled = [symbol for symbol in untyped if symbol.type is UNKNOWN]
    for symbol in unsettled:
        symbol.type = None
    _infer_all(checker, unsettled)


def _infer_all(checker: ExpressionChecker, untyped: list[symbols.Declared]) -> None:
    for symbol in untyped:
        waiting = [symbol] if symbol.type is None else []
        while waiting:
            current = waiting[-1]
            checker.context.inferring.add(current)
            try:
                current.type = _infer(checker, current)
                waiting.pop()
            except NotInferredYet as needed:
                waiting.append(needed.symbol)
    checker.context.inferring.clear()


def _infer(checker: ExpressionChecker, symbol: symbols.Declared) -> Type:
    if isinstance(symbol, symbols.Data):
        return _infer_columns(checker, symbol)
    node = symbol.node
    parameters = symbol.parameters if isinstance(symbol, symbols.Routine) else ()
    if isinstance(symbol, symbols.Var):
        parameters = tuple(filter(None, symbol.key_locals))
    with checker.context.quietly(), checker.context.scope(*parameters):
        if isinstance(node, nodes.Graph):
            return types.List(types.widened(checker.item_type(node.source)))
        if isinstance(node, nodes.Choice):
            return types.optional(checker.item_type(node.source))
        if isinstance(node, nodes.Option | nodes.Var | nodes.Define) and node.value:
            return checker.settled(symbol.name, node.value)
    return UNKNOWN


def _infer_columns(checker: ExpressionChecker, table: symbols.Data) -> Type:
    context = checker.context
    untyped = [field for field in table.record.fields.values() if field.type is UNKNOWN and _is_bare(field)]
    wanted: dict[str, Type | None] = dict.fromkeys(field.name for field in untyped)
    table.rows = tuple(with_cells_read(context, row, wanted) for row in table.rows)
    for field in untyped:
        cells = [cell.value for row in table.rows for cell in row.fields if cell.name.text == field.name]
        filled = len(cells)
        cells += [field.default] if field.default else []
        reported = len(context.diagnostics)
        found = _column_type(checker, cells, field, field in table.keys)
        if field is table.key:
            table_keys.suggest_brackets(context, table, reported)
        set_column_type(context, table, field, found, filled)
    return types.List(table.record)


def _is_bare(field: types.Field) -> bool:
    return isinstance(field.node, nodes.Column) and field.node.type is None


def _column_type(
    checker: ExpressionChecker, cells: list[nodes.Expr], field: types.Field, is_key: bool
) -> Type:
    context = checker.context
    if any(_is_action(context, cell) for cell in cells):
        has_none = any(isinstance(cell, nodes.Nothing) for cell in cells)
        return types.Optional(types.ACTION) if has_none else types.ACTION
    reported = len(context.diagnostics)
    bare = [cell for cell in cells if isinstance(cell, nodes.Name)]
    all_rules = all(isinstance(context.lookup(cell.text), symbols.Routine) for cell in bare)
    type = checker.common(cells, names.enum_with_all(context, bare) if is_key or not all_rules else None)
    if types.innermost(type) is types.NOTHING:
        hint = f"give its type in the heading, as in `{field.name}: optional number`"
        return context.error("cannot-infer", f"no cell shows the type of `{field.name}`", field.node, hint)
    return types.widened(type) if len(context.diagnostics) == reported else UNKNOWN


def _is_action(context: Context, cell: nodes.Expr) -> bool:
    """Seen without checking the arguments, which may read the very table that holds them."""
    name = cell.callee if isinstance(cell, nodes.Call) else cell
    if not isinstance(name, nodes.Name) or (name is cell and name.text in context.enums_with):
        return isinstance(cell, nodes.Chain)
    symbol = context.model.names.get(name.text)
    return isinstance(symbol, symbols.Routine) and symbol.is_action
