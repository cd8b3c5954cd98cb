"""Spreadsheets for the grid: their cells, what the rules say of them, and the faces of their cards."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, count
from typing import Any

from automa.presentation import gallery
from automa.presentation.direction import isolated
from automa.presentation.sections import SectionBuilder
from automa.project.findings import Stage
from automa.web.pages import rendering
from automa.workbench.tasks.csv_file import EditedRow, Layout, Original, quoted, rewritten
from automa.workbench.workspace import Workspace
from dsl.data import formats
from dsl.data.headings import Headings
from dsl.data.schemas import quantity_headings
from dsl.diagnostics import RulesError
from dsl.files import pictures
from dsl.files.bundle import Bundle
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model
from dsl.source import Source, whole_file
from dsl.text.wording import printable

_FACE = "{% from 'pieces.html' import card %}{{ card(face, 2) }}{{ gallery().definitions() }}"


@dataclass(frozen=True)
class Column:
    type: str
    values: list[str]  # all that a cell may hold, if they can be listed


def read(workspace: Workspace, file: str, sheet: str | None = None) -> dict[str, object]:
    """`known` is to be given back to `written`, so that it finds the same cells."""
    known = _known(workspace, file)
    layout = _layout(workspace.contents[file], file, sheet, known)
    rows = [{"cells": line.cells, "isComment": line.is_comment} for line in layout.lines]
    return {"rows": rows, "width": layout.width, "known": known}


def written(
    _workspace: Workspace,
    file: str,
    content: bytes,
    known: list[str],
    rows: list[EditedRow],
    columns: list[int | None],
) -> bytes:
    """`content` is the file as it was read, so a request can be repeated or left out for a later one."""
    return rewritten(_original(content, file), _layout(content, file, None, tuple(known)), rows, columns)


def about(
    workspace: Workspace, file: str, places: list[dict[str, Any]], sheet: str | None = None
) -> dict[str, object]:
    """The heading's row, what each column holds, and the cell of each of the `places` in this sheet."""
    layout = _layout(workspace.contents[file], file, sheet, _known(workspace, file))
    starts = layout.source.line_starts
    cells = [
        layout.cell_at(
            starts[min(each["line"], len(starts)) - 1] + each.get("column", 1) - 1,
            each.get("end", 0) - each.get("start", 0),
        )
        if not sheet or any(source.text == layout.source.text for source in _at_fault(workspace, file, each))
        else None
        for each in places
    ]
    users = list(_users(workspace.analysis.model, file))
    if sheet:
        users = [each for each in users if _reads(workspace.analysis.bundle, each, layout.source)]
    return {
        "heading": layout.cell_at(layout.sheet.heading.span.start, 0)[0] if layout.sheet else 0,
        "columns": _columns(layout, users[0]) if users else {},
        "hasCards": any(each.kind == "cards" for each in users),
        "cells": cells,
    }


def face(workspace: Workspace, file: str, row: int, sheet: str | None = None) -> str | None:
    """As HTML. None if this row is no card."""
    rules = workspace.rules()
    layout = _layout(workspace.contents[file], file, sheet, _known(workspace, file))
    for data in _users(rules.ruleset, file):
        if data.kind != "cards" or row >= len(layout.lines) or not _reads(rules.bundle, data, layout.source):
            continue
        for fields, card in zip(data.rows, rules.program.tables[data].by_key.values(), strict=True):
            if fields.span.start == layout.lines[row].bounds[0][0]:
                gallery.current.set(
                    gallery.Gallery(rules.ruleset.looks, partial(pictures.find, rules.bundle))
                )
                copies = f"× {len(card.copies)}" * bool(card.copies[1:])
                drawn = SectionBuilder(rules).face(card, copies)
                return isolated(printable(rendering.templates.from_string(_FACE).render(face=drawn)))
    return None


def workbook(workspace: Workspace, file: str, place: dict[str, Any]) -> dict[str, object]:
    """Its sheets, and the one to show: that of a problem at `place`, or else one that the rules read."""
    from dsl.data.workbooks import sheet_titles

    content, data = workspace.contents[file], workspace.analysis.bundle.data.values()
    titles = sheet_titles(content, whole_file(file))
    for source in chain(_at_fault(workspace, file, place), (each for each in data if each.path == file)):
        for title in titles:
            with suppress(RulesError):
                if _layout(content, file, title, ()).source.text == source.text:
                    return {"titles": titles, "chosen": title}
    return {"titles": titles, "chosen": titles[0]}


def as_csv(workspace: Workspace, file: str, sheet: str) -> dict[str, bytes]:
    """First a new file with the sheet's cells, then the rule files that read it in place of the sheet."""
    layout = _layout(workspace.contents[file], file, sheet, ())
    stem = posixpath.join(posixpath.dirname(file), "_".join(re.findall(r"\w+", sheet.lower())) or "sheet")
    taken = {name.lower() for name in workspace.contents}
    names = (f"{stem}{ending}.csv" for ending in chain([""], (f"_{number}" for number in count(2))))
    name = next(name for name in names if name.lower() not in taken)
    # Rows of one width, since the reader takes a longer row for a slip.
    rows = ([*line.cells, *[""] * layout.width][: layout.width] for line in layout.lines)
    files = {name: "".join(",".join(quoted(cell, ",") for cell in row) + "\n" for row in rows).encode()}
    checked = next(each for each in workspace.project.lint_in_stages(0) if each.stage is Stage.CHECK)
    users = (each for each in _users(checked.model, file) if _reads(checked.bundle, each, layout.source))
    for span in sorted((each.node.content.span for each in users), key=lambda span: -span.start):
        rules = span.source.name
        original = Original(files.get(rules, workspace.contents[rules]), rules)
        path = posixpath.relpath(f"/{name}", f"/{posixpath.dirname(rules)}")
        before, after = original.between(0, span.start), original.between(span.end, len(original.source.text))
        files[rules] = original.encoded(f'{before}"{path}"{after}')
    return files


_original = lru_cache(2)(Original)


@lru_cache(4)
def _layout(content: bytes, file: str, sheet: str | None, known: tuple[str, ...]) -> Layout:
    if sheet is None:
        return Layout(_original(content, file).source, known)
    from dsl.data.workbooks import sheet_text

    return Layout(Source(file, file, sheet_text(content, sheet, "", whole_file(file))), known)


def _at_fault(workspace: Workspace, file: str, place: dict[str, Any]) -> Iterator[Source]:
    """A place in a workbook does not say which sheet it is on."""
    wanted = file, place.get("line"), place.get("column")
    spans = (each.span for each in (*workspace.analysis.diagnostics, *workspace.analysis.unconfirmed))
    return (span.source for span in spans if (span.source.path, span.line, span.column) == wanted)


def _users(model: Model, file: str) -> Iterator[symbols.Data]:
    for data in model.all(symbols.Data):
        path = data.node.content
        if isinstance(path, nodes.Text) and path.as_path(formats.file_and_sheet(path.plain)[0]) == file:
            yield data


def _reads(bundle: Bundle, data: symbols.Data, source: Source) -> bool:
    assert isinstance(data.node.content, nodes.Text)
    found = bundle.data.get(bundle.data_key(data.node.content, data.name))
    return found is not None and found.text == source.text


def _known(workspace: Workspace, file: str) -> tuple[str, ...]:
    typed = (data for data in _users(workspace.analysis.model, file) if data.node.of)
    return next((tuple(data.record.fields) for data in typed), ())


def _columns(layout: Layout, data: symbols.Data) -> dict[int, Column]:
    fields, found = data.record.fields, {}
    quantities = quantity_headings(fields) if data.kind == "cards" else []
    with suppress(RulesError):
        columns = layout.sheet.columns() if layout.sheet else {}
        names = Headings(fields, quantities).matched([each.name for each in columns.values()])
        for at, column in columns.items():
            name = names.get(column.name.text, "")
            if name in quantities:
                found[at] = Column("number of copies", [])
            elif name in fields and (type := fields[name].type) is not types.UNKNOWN:
                found[at] = Column(str(type), _values(types.present(type)))
    return found


def _values(type: types.Type) -> list[str]:
    if isinstance(type, types.Enum) and not type.of_ids:
        return list(map(str, type.members))
    return ["yes", "no"] if type is types.YES_NO else []
