"""Finds the owner's files, and the rows in them, that a `require` outside any block has refused."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from dsl.diagnostics import RulesError
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Ruleset
from dsl.text.i18n import ngettext
from interpreter.program import Program
from interpreter.runtime.errors import InputError
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Card, Record, Text, Value
from interpreter.runtime.wording import all_of


class RefusedFiles(InputError):
    """`names` are those of the cards sets and tables whose files are at fault."""

    def __init__(self, message: str, names: list[str]) -> None:
        super().__init__(message, names)
        self.names = names

    def __str__(self) -> str:
        return str(self.args[0])


def refusal(program: Program, m: Machine, precondition: nodes.Precondition) -> InputError:
    """The reason of a `require` that is not met, and where it lies if it reads an owner's file."""
    reason = program.evaluate(precondition.reason, m)
    files = _replaced(program.ruleset, precondition.condition)
    if not files:
        return InputError(str(reason))
    blamed = {id(row) for row in _offenders(program, m, precondition.condition)} or set(map(id, _in(reason)))
    rows = {data: _written_rows(program, data, blamed) for data in files}
    files = [data for data in files if rows[data]] or files
    places = "; ".join(_place(data, rows[data]) for data in files)
    return RefusedFiles(f"{reason} ({places})", [data.name for data in files])


def _replaced(ruleset: Ruleset, condition: nodes.Expr) -> list[symbols.Data]:
    """The data from an owner's files that it reads, also through other rules."""
    pending: list[nodes.Node] = [condition]
    seen = set[symbols.Declared]()
    for root in pending:
        for node in nodes.walk(root):
            meant = ruleset.meanings.get(node)
            symbol = meant.cards if isinstance(meant, symbols.NamedCard) else meant
            if isinstance(symbol, symbols.Routine | symbols.Graph | symbols.Data) and symbol not in seen:
                seen.add(symbol)
                pending.append(symbol.node)
    return [data for data in ruleset.all(symbols.Data) if data in seen and data.replaced_by]


def _offenders(program: Program, m: Machine, condition: nodes.Expr) -> Iterator[Value]:
    """The rows that break a condition which says that all rows are so, or that none is."""
    ruleset = program.ruleset
    match _defined(ruleset, condition):
        case nodes.Logic(operands=operands):
            for operand in operands:
                with suppress(RulesError):  # an earlier operand may have guarded it
                    yield from _offenders(program, m, operand)
        case nodes.Call(arguments=(tests,)) as call if ruleset.built_in(call) == "all":
            yield from (row for row, passes in _by_row(program, m, tests) if not passes)
        case nodes.Not(value=nodes.Call(arguments=(tests,)) as call) if ruleset.built_in(call) == "any":
            yield from (row for row, fails in _by_row(program, m, tests) if fails)
        case nodes.Comparison(left=found, operator="==", right=nodes.List(items=())):
            yield from (row for row, _item in _by_row(program, m, found))
        case nodes.Comparison(
            left=nodes.Call(arguments=(found,)) as call, operator="==", right=nodes.Number(value=0)
        ) if ruleset.built_in(call) == "count":
            yield from (row for row, _item in _by_row(program, m, found))


def _by_row(program: Program, m: Machine, expr: nodes.Expr) -> Iterator[tuple[Value, Value]]:
    """Each item of a list, after the row that its first `for` made it from."""
    made = _defined(program.ruleset, expr)
    if isinstance(made, nodes.Comprehension) and (rows := _of_rows(program.ruleset, made)):
        yield from zip(program.evaluate(rows, m), program.evaluate(made, m), strict=True)


@lru_cache(maxsize=16)  # a program keeps the code of each expression that it is given
def _of_rows(ruleset: Ruleset, made: nodes.Comprehension) -> nodes.Comprehension | None:
    """The same list, with the name of its first `for` as the item. None if it never uses that name."""
    for node in nodes.walk(made):
        if isinstance(node, nodes.Name) and node in ruleset.types and node.text == made.clauses[0].name.text:
            rows = replace(made, item=node)
            ruleset.types[rows] = types.List(ruleset.types[node])
            return rows
    return None


def _defined(ruleset: Ruleset, expr: nodes.Expr) -> nodes.Expr:
    rule = ruleset.meanings.get(expr)
    if isinstance(rule, symbols.Routine) and isinstance(rule.node, nodes.Define) and not rule.parameters:
        return _defined(ruleset, rule.node.value)
    return expr


def _in(value: Value) -> Iterator[Card | Record]:
    """The cards and rows that a text names."""
    if isinstance(value, Card | Record):
        yield value
    elif isinstance(value, Text | tuple):
        for part in value.values if isinstance(value, Text) else value:
            yield from _in(part)


def _written_rows(program: Program, data: symbols.Data, blamed: set[int]) -> list[nodes.Fields]:
    """`blamed` goes by identity, since two rows of a table may be equal."""
    values = [row for row in program.tables[data].rows if not isinstance(row, Card) or row.number == 1]
    return [
        written
        for written, value in zip(data.rows, values, strict=False)
        if blamed & set(map(id, value.copies if isinstance(value, Card) else [value]))
    ]


def _place(data: symbols.Data, rows: list[nodes.Fields]) -> str:
    from dsl.data import csv_rows, formats
    from dsl.data.sheets import Sheet

    if not rows:
        return str(data.replaced_by)
    source = rows[0].span.source
    if formats.is_document(source):
        message = ngettext("{file}, line {numbers}", "{file}, lines {numbers}", len(rows))
        numbers = [row.span.line for row in rows]
    else:
        message = ngettext("{file}, row {numbers}", "{file}, rows {numbers}", len(rows))
        sheet = Sheet(source, data.record.fields)
        starts = {row.span.start for row in rows}
        numbers = [
            line.number for line in csv_rows.read(source, sheet.separator) if line.span.start in starts
        ]
    return message.format(file=data.replaced_by, numbers=all_of(numbers))
