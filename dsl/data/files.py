"""Reads a data file into rows of cells."""

from collections.abc import Collection

from dsl import nodes
from dsl.diagnostics import fault
from dsl.source import Source, Span


def read_rows(source: Source, known: Collection[str], key: str | None) -> nodes.Rows:
    """`known` are the fields' names, and `key` the one that names a row; an untyped table has neither."""
    raise fault("unreadable-file", "this kind of file cannot be read", Span(source, 0, 0))
