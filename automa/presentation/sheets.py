"""Writes a set of cards or a table as a spreadsheet that `--cards` reads back."""

import csv
import io
import re
from pathlib import Path

from dsl.data import unparse
from dsl.data.schemas import quantity_headings
from dsl.model import symbols, types
from dsl.model.ruleset import Ruleset
from interpreter.runtime.errors import InputError

Grid = list[list[str | int]]

_FORMULA = re.compile(r"'*[-=+@\t\r]")
_NOT_FOR_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_CELL = 32_767
_LONGEST_TITLE = 31
_WIDEST_COLUMN = 60
_SPARE_ROWS = 500  # that have drop-downs too
_CHOICES = "# choices"


def grid(ruleset: Ruleset, data: symbols.Data) -> Grid:
    """The heading, then the rows. A value that the rules leave to its default stays blank."""
    fields = _fields(data)
    is_stand_in = data.marked("stand_in") and not data.replaced_by
    quantity = quantity_headings(data.record.fields)[:1] if data.copies else []
    rows: Grid = [[*(field.name for field in fields), *quantity, *["# note"] * is_stand_in]]
    for at, row in enumerate(data.rows):
        given = {field.name.text: field.value for field in row.fields}
        cells = [unparse.cell(ruleset, given.get(field.name), field) for field in fields]
        rows.append([*cells, *data.copies[at : at + 1], *["stand-in"] * is_stand_in])
    return rows


def delimited(rows: Grid, separator: str = ",") -> str:
    text = io.StringIO()
    guarded = ([_guarded(cell) for cell in row] for row in rows)
    # A spreadsheet program may split at any of these, and so find a formula in the middle of a text.
    is_risky = any(re.search(r"[,;\t|]\s*[-=+@]", str(cell)) for row in rows for cell in row)
    if is_risky:
        csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL).writerows(guarded)
    else:
        csv.writer(text, delimiter=separator, lineterminator="\n").writerows(guarded)
    return text.getvalue()


def content_of(path: Path, ruleset: Ruleset, data: symbols.Data) -> bytes:
    """Of the kind of file that `path` names."""
    rows, suffix = grid(ruleset, data), path.suffix.lower()
    if suffix == ".xlsx":
        return _workbook(rows, data)
    if suffix not in (".csv", ".tsv"):
        raise InputError(f"`{path}` must end in .csv, .tsv or .xlsx")
    # Without a BOM, Excel does not read UTF-8.
    return delimited(rows, "," if suffix == ".csv" else "\t").encode("utf-8-sig", "replace")


def write(path: Path, ruleset: Ruleset, data: symbols.Data) -> None:
    content = content_of(path, ruleset, data)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise InputError(f"`{path}` exists already: choose another name, or delete it first") from None


def _fields(data: symbols.Data) -> list[types.Field]:
    return [*data.keys, *(field for field in data.record.fields.values() if field not in data.keys)]


def _guarded(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _choices(type: types.Type) -> list[str | int]:
    type = types.present(type)
    if isinstance(type, types.Enum) and not type.of_ids:
        return list(type.members)
    return ["yes", "no"] if type is types.YES_NO else []


def _workbook(rows: Grid, data: symbols.Data) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    book = Workbook()
    sheet, lists = book.worksheets[0], book.create_sheet(_CHOICES)
    sheet.title, sheet.freeze_panes, lists.sheet_state = data.name[:_LONGEST_TITLE], "B2", "hidden"
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = sheet.cell(number, column, _for_xlsx(value) if isinstance(value, str) else value)
            if isinstance(value, str) and value:
                cell.data_type, cell.quotePrefix = "s", bool(_FORMULA.match(value))
            if number == 1:
                cell.font = Font(bold=True)
    for column, field in enumerate(_fields(data), 1):
        letter = get_column_letter(column)
        longest = max(len(str(row[column - 1])) for row in rows)
        sheet.column_dimensions[letter].width = min(longest + 4, _WIDEST_COLUMN)
        is_key = data.index and field in data.keys
        if is_key or not isinstance(types.present(field.type), types.Number):  # or `1-2` would become a date
            sheet.column_dimensions[letter].number_format = "@"
            for cell in sheet[letter]:
                cell.number_format = "@"
        if choices := _choices(field.type):
            # On a sheet of their own, since a list inside the rule holds only 255 characters.
            for number, choice in enumerate(choices, 1):
                lists.cell(number, column, choice)
            rule = DataValidation(type="list", formula1=f"'{_CHOICES}'!${letter}$1:${letter}${len(choices)}")
            rule.add(f"{letter}2:{letter}{len(rows) + _SPARE_ROWS}")
            sheet.add_data_validation(rule)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _for_xlsx(text: str) -> str | None:
    """The cell's own type keeps it from being a formula, but the reader still drops one apostrophe."""
    guarded = str(_guarded(text)) if text.startswith("'") else text
    escaped = _NOT_FOR_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", guarded)
    if len(escaped) > _LONGEST_CELL:
        raise InputError(f"a cell of an xlsx file holds at most {_LONGEST_CELL:,} characters: write a .csv")
    return escaped or None
