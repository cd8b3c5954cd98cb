"""Reads a data file into rows of cells."""

from collections.abc import Collection

from dsl import nodes
from dsl.data import formats
from dsl.data.sheets import Sheet
from dsl.diagnostics import Diagnostic
from dsl.source import Source


def read_rows(
    source: Source, known: Collection[str], key: str | None, faults: list[Diagnostic]
) -> nodes.Rows:
    """`known` are the fields' names, and `key` the one that names a row; an untyped table has neither.

    A fault of one row adds to `faults`; one that spoils the whole file is raised.
    """
    if formats.is_yaml(source):
        from dsl.data import yaml_rows

        return yaml_rows.read(source, known, key, faults)
    return Sheet(source, known).rows(faults)
