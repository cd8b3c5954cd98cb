"""The kinds of data file, told apart by name as a save must, and what their readers share."""

import re

from dsl.source import Source, Span

# What a workbook's text has in place of a value that cannot be read.
DATE = "#DATE!"
UNCALCULATED = "#FORMULA!"

ZIP_START = b"PK\x03\x04"  # as of .xlsx, .ods and .numbers
OLD_OFFICE_START = b"\xd0\xcf\x11\xe0"  # of .xls, and of an .xlsx with a password

YES_NO = dict.fromkeys(("yes", "y", "true"), True) | dict.fromkeys(("no", "n", "false"), False)
MOST_DEPTH = 30  # of JSON and YAML

_WORKBOOK = re.compile(r"(.*?\.xls[xm])(?:#(.*))?", re.IGNORECASE | re.DOTALL)


def file_and_sheet(name: str) -> tuple[str, str | None]:
    """`cards.xlsx#Orders` names one sheet of a workbook."""
    found = _WORKBOOK.fullmatch(name)
    return (found[1], found[2]) if found else (name, None)


def is_workbook(name: str) -> bool:
    return _WORKBOOK.fullmatch(name) is not None


def is_json(source: Source) -> bool:
    return source.name.lower().endswith(".json")


def is_document(source: Source) -> bool:
    """JSON or YAML, as opposed to a spreadsheet."""
    return is_json(source) or source.name.lower().endswith((".yaml", ".yml"))


def is_quoted_scalar(span: Span) -> bool:
    return is_document(span.source) and span.source.text.startswith(("'", '"'), span.start, span.end)
