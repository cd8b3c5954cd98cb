"""Reads a data file into rows of cells."""

from collections.abc import Collection

from dsl import limits
from dsl.data import documents, formats
from dsl.data.sheets import Sheet
from dsl.diagnostics import Diagnostic, fault
from dsl.model import nodes
from dsl.source import Source


def read_rows(
    source: Source,
    known: Collection[str],
    key: str | None,
    faults: list[Diagnostic],
    warnings: list[Diagnostic],
) -> nodes.Rows:
    """`known` are the fields' names, and `key` the one that names a row; an untyped table has neither.

    A fault of one row adds to `faults`; one that spoils the whole file is raised.
    """
    if formats.is_document(source):
        return _within_limits(documents.read(source, known, key, faults))
    return _within_limits(Sheet(source, known).rows(faults, warnings))


def _within_limits(rows: nodes.Rows) -> nodes.Rows:
    """One cell may hold a long list or sum, and an alias may repeat it."""
    characters = signs = 0
    for cell in nodes.walk(*rows.rows):
        if isinstance(cell, nodes.Cell):
            characters += len(cell.text)
            signs += sum(map(cell.text.count, ",;\n+-*/([{"))
            if len(cell.text) > limits.TEXT_LENGTH:
                raise fault("limit", f"this cell has more than {limits.TEXT_LENGTH:,} characters", cell.span)
            if characters > limits.FILE_BYTES or signs > limits.TOKENS:
                raise fault("limit", "the cells of this file hold too much", cell.span, "split the file")
    return rows
