"""A CSV file as the readers see it, with all that is needed to write back only what has changed."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypedDict

from dsl.data import csv_rows
from dsl.data.cell_text import as_written
from dsl.data.sheets import Sheet, is_comment
from dsl.diagnostics import RulesError
from dsl.files.bundle import source_of
from dsl.source import Source

_LINE_END = re.compile(r"\r\r\n|\r\n|\r|\n")
_ENCODINGS = ("utf-8", "cp1252", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_BLANK_ROW = re.compile(r'(?:"[^"]*"|[^\n])*')


class EditedRow(TypedDict):
    origin: int | None  # its position in the file as it was read
    cells: list[str]


@dataclass(frozen=True)
class Line:
    """A row of the sheet."""

    bounds: list[tuple[int, int]]  # of each cell in the source, with its quotes and spaces
    cells: list[str]
    is_comment: bool = False


class Original:
    """A text with the encoding, byte-order mark and line ends that reading it does away with."""

    def __init__(self, content: bytes, name: str) -> None:
        self.source = source_of(content, name, name)
        texts = ((each, content.decode(each, "replace")) for each in _ENCODINGS)
        self._encoding, text = next(
            (each for each in texts if _LINE_END.sub("\n", each[1].lstrip("\ufeff")) == self.source.text),
            ("utf-8", self.source.text),
        )
        self._text = text.lstrip("\ufeff")
        self._mark = text[: len(text) - len(self._text)]
        ends = list(_LINE_END.finditer(self._text))
        self._starts = [0, *(each.end() for each in ends)]
        self.line_end = ends[0][0] if ends else "\n"

    def between(self, start: int, end: int) -> str:
        """For offsets in the source."""
        places = (self.source.position(min(at, len(self.source.text))) for at in (start, end))
        start, end = (self._starts[line - 1] + column - 1 for line, column in places)
        return self._text[start:end]

    def encoded(self, text: str) -> bytes:
        try:
            return (self._mark + text).encode(self._encoding)
        except UnicodeEncodeError:
            return text.encode("utf-8-sig", "replace")


class Layout:
    """Every row, the blank ones too. `known` are the names of the fields."""

    def __init__(self, source: Source, known: Sequence[str]) -> None:
        self.source, self.separator = source, csv_rows.possible_separators(source)[0]
        self.sheet: Sheet | None = None
        for names in (known, ()):
            with suppress(RulesError):
                self.sheet = self.sheet or Sheet(source, names)
                self.separator = self.sheet.separator
        declared = csv_rows.SEPARATOR_LINE.match(source.text)
        self.start = at = declared.end() if declared else 0
        self.lines: list[Line] = []
        for row in csv_rows.read(source, self.separator):
            self.lines += self._blank(at, row.span.start)
            self.lines.append(
                Line(list(self._bounds(row)), list(map(as_written, row.cells)), is_comment(row))
            )
            at = row.span.end + 1
        self.lines += self._blank(at, len(source.text))
        self.width = max((len(line.cells) for line in self.lines), default=0)

    def _blank(self, start: int, end: int) -> Iterator[Line]:
        while start < end and (found := _BLANK_ROW.match(self.source.text, start)):
            bounds = []
            for piece in found[0].split(self.separator):
                bounds.append((start, start + len(piece)))
                start += len(piece) + 1
            yield Line(bounds, [""] * len(bounds))

    def _bounds(self, row: csv_rows.Row) -> Iterator[tuple[int, int]]:
        text, start = self.source.text, row.span.start
        for cell in row.cells:
            is_quoted = cell.span.start > start and text[cell.span.start - 1] == '"'
            end = text.index('"', cell.span.end) if is_quoted else cell.span.end
            end = text.find(self.separator, end, row.span.end)
            yield start, row.span.end if end < 0 else end
            start = end + 1

    def cell_at(self, offset: int, length: int) -> tuple[int, int | None]:
        """Its row and column. What covers a whole row has no column."""
        row = max(0, bisect_right(self.lines, offset, key=lambda line: line.bounds[0][0]) - 1)
        bounds = self.lines[row].bounds if self.lines else [(0, 0)]
        if len(bounds) > 1 and length >= bounds[-1][1] - bounds[0][0]:
            return row, None
        return row, max(0, bisect_right(bounds, offset, key=lambda each: each[0]) - 1)


def rewritten(
    original: Original, layout: Layout, rows: Sequence[EditedRow], columns: Sequence[int | None]
) -> bytes:
    """`columns` has the origin of each."""
    kept = [at + 1 for at, origin in enumerate(columns) if origin is not None]
    width = max([0, *kept, *(len(_trimmed(row["cells"])) for row in rows)])
    columns = [*columns, *[None] * width][:width]
    has_same_columns = columns == list(range(layout.width))
    # In a file of one column, any other separator might be taken for the file's own.
    signs = layout.separator if width > 1 else csv_rows.possible_separators(layout.source)
    rows = list(rows)
    while rows and rows[-1]["origin"] is None and not any(rows[-1]["cells"]):
        rows.pop()

    def text_of(cells: list[str], old: Line | None) -> str:
        if old and cells == _trimmed(old.cells) and (has_same_columns or old.is_comment or not cells):
            return original.between(old.bounds[0][0], old.bounds[-1][1])
        length = max(len(cells), len(old.cells)) if old and any(old.cells) and has_same_columns else width
        pieces = []
        for text, at in zip([*cells, *[""] * width][:length], columns, strict=False):
            if old and at is not None and at < len(old.cells) and old.cells[at] == text:
                piece = original.between(*old.bounds[at])
            else:
                piece = quoted(text, signs).replace("\n", original.line_end)
            pieces.append(piece)
        return layout.separator.join(pieces)

    parts = [original.between(0, layout.start)]
    for row in rows:
        old = None if row["origin"] is None else layout.lines[row["origin"]]
        end = original.between(old.bounds[-1][1], old.bounds[-1][1] + 1) if old else original.line_end
        parts += text_of(_trimmed(row["cells"]), old), end or original.line_end * (row is not rows[-1])
    return original.encoded("".join(parts))


def quoted(text: str, separators: str) -> str:
    """So that the readers give this text back."""
    text = "'" + text if csv_rows.FORMULA_GUARD.match(text) else text
    return '"' + text.replace('"', '""') + '"' if any(sign in text for sign in f'{separators}"\n') else text


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((at + 1 for at, text in enumerate(cells) if text), default=0)]
