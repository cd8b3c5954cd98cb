"""The keys that a table names in brackets: their ranges, and the overlaps and gaps between its rows."""

from collections.abc import Collection
from dataclasses import replace
from itertools import islice

from dsl import limits
from dsl.analysis.constants import cell_of, fixed_key, fixed_number
from dsl.check.context import Context
from dsl.data.numbers import is_range, key_range
from dsl.diagnostics import Diagnostic, Fix, RulesError, fault
from dsl.model import nodes, symbols, types
from dsl.model.row_index import Key, RowIndex, TooIntricate, spelled
from dsl.model.types import UNKNOWN
from dsl.text.wording import did_you_mean, quoted, shortened

_MOST_GAPS = 5
_MOST_KEYS = 20


def check_names(table: symbols.Data) -> None:
    fields, names = table.record.fields, table.node.keys
    if names and table.kind == "track":
        raise fault("misplaced", "a track's only key is its step", names[0].span, "remove the brackets")
    if len(names) > _MOST_KEYS:
        raise fault("limit", f"a table has at most {_MOST_KEYS} keys", names[-1].span)
    for position, name in enumerate(names):
        if name.text not in fields:
            hint = did_you_mean(name.text, fields) or f"it has {quoted(fields, 'and')}"
            raise fault("unknown-field", f"`{table.name}` has no column `{name.text}`", name.span, hint)
        if name.text in (earlier.text for earlier in names[:position]):
            raise fault("duplicate-name", f"`{name.text}` is a key twice", name.span)


def read_ranges(context: Context, table: symbols.Data) -> None:
    """Turns those in the columns of keys into `KeyRange`s. A column without a type is then of numbers."""
    keys = {name.text: table.record.fields[name.text] for name in table.node.keys}
    if not keys and not isinstance(table.node.content, nodes.Rows):
        return

    def read(field: nodes.Field) -> nodes.Field:
        key, value = keys.get(field.name.text), field.value
        try:
            if key and (key.type is UNKNOWN or isinstance(types.present(key.type), types.Number)):
                if isinstance(value, nodes.Range):
                    value = nodes.KeyRange(value.span, value.low, value.high)
                elif isinstance(value, nodes.Cell):
                    value = key_range(value) or value
                if isinstance(value, nodes.KeyRange) and key.type is UNKNOWN:
                    key.type = types.NUMBER
            elif isinstance(value, nodes.KeyRange) and not key:
                hint = _name_the_key(table, field.name.text) if table.kind == "table" else None
                raise fault("misplaced", "only a table's key can be a range without an end", value.span, hint)
        except RulesError as error:
            context.diagnostics += error.diagnostics
            value = nodes.Unreadable(value.span)
        return field if value is field.value else replace(field, value=value)

    if keys or any(isinstance(field.value, nodes.KeyRange) for row in table.rows for field in row.fields):
        table.rows = tuple(replace(row, fields=tuple(map(read, row.fields))) for row in table.rows)


def hint_for_count(table: symbols.Data, given: int) -> str | None:
    if table.node.keys:
        return f"write `{table.name}[{', '.join(key.name for key in table.keys)}]`"
    columns = ", ".join(islice(table.record.fields, given))
    return f"for several keys, name them: `table {table.name}[{columns}]`" if table.kind == "table" else None


def suggest_brackets(context: Context, table: symbols.Data, reported: int) -> None:
    """For the errors since `reported`. Without brackets, `1..3` is a list, and `1-3` in a sheet a text."""
    errors = context.diagnostics[reported:]
    may_help = errors and not table.node.keys and table.kind == "table"
    if may_help and any(key and is_range(key.span.text) for key in map(table.key_of, table.rows)):
        hint = _name_the_key(table, table.key.name)
        context.diagnostics[reported:] = [replace(error, hint=hint) for error in errors]


def _name_the_key(table: symbols.Data, column: str) -> str:
    keys = ", ".join([*(name.text for name in table.node.keys), column])
    return f"to use ranges as keys, name the column: `table {table.name}[{keys}]`"


def index(context: Context, table: symbols.Data) -> None:
    """Once the rows have been checked."""
    rows = [tuple(_key(context, row, field) for field in table.keys) for row in table.rows]
    if any(UNKNOWN in keys for keys in rows):
        return
    columns = [_values(field, [keys[at] for keys in rows]) for at, field in enumerate(table.keys)]
    try:
        table.index = RowIndex(rows, columns)
    except TooIntricate:
        context.error("limit", "the ranges of this table cut each other too often", table.node.name)
        return
    for later, earlier in sorted(table.index.overlaps.items()):
        shared = ", ".join(map(spelled, map(_shared, rows[earlier], rows[later])))
        hint = f"the first is at {table.rows[earlier].span.at}"
        context.error("duplicate-key", f"`{table.name}` has two rows for `{shared}`", table.rows[later], hint)
    if table.rows and (gaps := list(islice(table.index.gaps(), _MOST_GAPS + 1))):
        names = [f"`{', '.join(map(spelled, gap))}`" for gap in gaps[:_MOST_GAPS]]
        message = f"`{table.name}` has no row for {'; '.join(names)}{' and more' * (len(gaps) > _MOST_GAPS)}"
        span = table.rows[0].span if table.replaced_by else table.node.name.span
        hint = "a game that looks there would stop: add a row, or widen a range"
        context.model.warnings.append(Diagnostic("missing-row", message, span, hint, "warning"))


def _key(context: Context, row: nodes.Fields, field: types.Field) -> Key:
    """UNKNOWN after an error."""
    model, cell = context.model, cell_of(row, field)
    found = model.types.get(cell, UNKNOWN) if cell else field.type
    if (
        UNKNOWN in (found, field.type)
        or not types.fits(found, field.type)
        or (field.is_required and not cell)
    ):
        return UNKNOWN
    if cell is None:
        return context.error("missing-field", f"this has no value for the key `{field.name}`", row)
    if not isinstance(types.present(field.type), types.Number):
        key = fixed_key(model, cell)
        return _not_fixed(context, cell) if key is None else key
    if isinstance(cell, nodes.Arithmetic) and is_range(cell.span.text):
        meant = "..".join(operand.span.text for operand in cell.operands)
        message, fix = (
            f"`{cell.span.text}` is a subtraction, not a range",
            Fix(f"Change to `{meant}`", cell.span, meant),
        )
        context.diagnostics.append(
            Diagnostic("type-mismatch", message, cell.span, f"write `{meant}`", fix=fix)
        )
        return UNKNOWN
    ends = (cell.low, cell.high) if isinstance(cell, nodes.KeyRange) else (cell, cell)
    low, high = (fixed_number(model, end) if end else limits.NUMBER for end in ends)
    if low is None or high is None:
        return _not_fixed(context, cell)
    if low > high:
        return context.error("out-of-range", "this range is empty", cell, f"did you mean `{high}..{low}`?")
    return range(low, high + 1)


def _not_fixed(context: Context, cell: nodes.Expr) -> Key:
    hint = "write a number, a range, a member, a card, a text, yes or no"
    return context.error("not-constant", f"`{shortened(cell.span.text)}` cannot be a key", cell, hint)


def _values(field: types.Field, keys: list[Key]) -> Collection[Key]:
    """Those of its type, or else those between the least and the greatest that it has."""
    type = types.present(field.type)
    if isinstance(type, types.Number):
        ends = min((each.start for each in keys), default=0), max((each.stop for each in keys), default=0)
        return type.within or range(*ends)
    if isinstance(type, types.Enum) and not type.of_ids:
        return tuple(type.members)
    return (True, False) if type is types.YES_NO else dict.fromkeys(keys)


def _shared(one: Key, other: Key) -> Key:
    return range(max(one.start, other.start), min(one.stop, other.stop)) if isinstance(one, range) else one
