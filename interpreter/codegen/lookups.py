"""Writes the looking up of a row by its keys, of a field, and of a column by an enum's member."""

from dsl.model import nodes, symbols, types
from dsl.source import Span
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code, is_known, known
from interpreter.runtime import checks, values


def row(v: Emitter, expr: nodes.Index, data: symbols.Data) -> Code:
    out, table = v.out, v.unit.tables[data]
    if data.index:
        return out.call(table.row_for, out.tuple_(v.values(expr.keys)), expr.span)
    key = v.value(expr.keys[0])
    key = out.keep(out.call(values.alike, key) if data.key.type.holds_copies else key)
    if is_known(key) and (found := table.by_key.get(known(key))):
        return out.lift(found)
    out.raise_if(out.compare(key, "not in", table.by_key), table.no_row, key, expr.keys[0].span)
    return out.item(table.by_key, key)


def field(v: Emitter, owner: Code, position: int | Code, span: Span) -> Code:
    if not v.unit.is_filled:
        return v.out.fold(checks.field_so_far, owner, position, span)
    return v.out.item(v.out.attribute(owner, "values"), position)


def column(v: Emitter, expr: nodes.Index) -> Code:
    owner, member = v.kept((expr.owner, expr.keys[0]))
    return field(v, owner, v.out.item(_positions(v, expr), member), expr.owner.span)


def _positions(v: Emitter, expr: nodes.Index) -> dict[str | int, int]:
    """For each member, the position of its column."""
    record, enum = (types.present(v.ruleset.types[part]) for part in (expr.owner, expr.keys[0]))
    assert isinstance(record, types.Record) and isinstance(enum, types.Enum)
    return {
        member: record.position(field.name) for member, field in record.columns_for(enum).items() if field
    }
