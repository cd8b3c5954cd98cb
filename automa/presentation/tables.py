"""A table or a track, for a player to read."""

from dsl.analysis.constants import fixed_number
from dsl.model import nodes, symbols, types
from dsl.text.i18n import _
from interpreter.program import Program
from interpreter.runtime.values import Value

Cell = tuple[Value, types.Type]


def headings(data: symbols.Data) -> list[str]:
    return [field.heading for field in data.record.fields.values()]


def cells(program: Program, data: symbols.Data) -> list[list[Cell]]:
    """A key that is a range becomes words, since its value is only the lowest number."""
    found = []
    for written, row in zip(data.rows, program.tables[data].rows, strict=True):
        ranges = {
            cell.name.text: cell.value for cell in written.fields if isinstance(cell.value, nodes.KeyRange)
        }
        found.append(
            [
                (_range(program, ranges[field.name], value), types.TEXT)
                if field.name in ranges
                else (value, field.type)
                for field, value in zip(data.record.fields.values(), row.values, strict=True)
            ]
        )
    return found


def _range(program: Program, key: nodes.KeyRange, low: int) -> str:
    if key.high is None:
        return _("{low} or more").format(low=low)
    return _("{low} to {high}").format(low=low, high=fixed_number(program.ruleset, key.high))
