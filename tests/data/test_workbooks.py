"""xlsx workbooks."""

import datetime
import io
import zipfile

import openpyxl
import pytest

from dsl.data.workbooks import UNPACKED_BYTES
from tests.data.support import errors, one_field, told, write
from tests.support import automa

HEADING = ["ID", "Value"]


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def rules(folder, type, content, sheet=""):
    return write(folder, one_field(type, "c.xlsx" + sheet), {"c.xlsx": content})


def test_values(tmp_path):
    content = workbook(A=[["Title"], [], HEADING, [1.0, 'a, "b"\nc'], [2, 3.0], [3, "'=x"]])
    assert told(rules(tmp_path, "text", content)) == ['a, "b"\nc', "3", "=x"]


def test_errors_name_the_true_row(tmp_path):
    rows = [["Two\nlines"], [], HEADING, [1, datetime.date(2024, 1, 2)], [], [2, "=1+1"], [3, 2.5]]
    found = errors(rules(tmp_path, "number", workbook(A=rows)))
    assert [(each["line"], each["message"]) for each in found] == [
        (4, "the spreadsheet holds a date or a time here (row 4, column `Value`)"),
        (6, "the result of this formula is not in the file (row 6, column `Value`)"),
        (7, "`2.5` is not a whole number (row 7, column `Value`)"),
    ]


def test_formula_gives_its_saved_result(tmp_path):
    saved = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook(A=[HEADING, [1, "=1+1"]]))) as old,
        zipfile.ZipFile(saved, "w") as new,
    ):
        for name in old.namelist():
            part = old.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            new.writestr(name, part.replace(b"<v></v>", b"<v>2</v>"))
    assert told(rules(tmp_path, "number", saved.getvalue())) == ["2"]


def test_choice_of_sheet(tmp_path):
    one, two = [HEADING, [1, 1]], [HEADING, [1, 2]]
    assert told(rules(tmp_path, "number", workbook(A=one, Cs=two))) == ["2"]
    path = rules(tmp_path, "number", workbook(A=one, B=two), "#B")
    assert told(path) == ["2"]
    assert told(path, "--cards", f"cs={tmp_path / 'c.xlsx'}#a") == ["1"]
    [found] = errors(rules(tmp_path, "number", workbook(A=one, B=two)))
    assert found["message"] == "`cs` could be on the sheet `A` or `B`"


def test_save_holds_the_sheet(tmp_path):
    text = one_field("number", "c.xlsx").replace("game:\n", 'game:\n  wait "Ready?"\n')
    path = write(tmp_path, text, {"c.xlsx": workbook(A=[HEADING, [1, 42]])})
    automa("run", path, "--save", tmp_path / "game.json")
    (tmp_path / "c.xlsx").unlink()
    assert told("--resume", tmp_path / "game.json") == ["42"]


@pytest.mark.parametrize(("size", "code"), [(1, "unreadable-file"), (UNPACKED_BYTES + 1, "limit")])
def test_archive_that_is_no_workbook(tmp_path, size, code):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("part.xml", " " * size)
    assert [found["code"] for found in errors(rules(tmp_path, "number", content.getvalue()))] == [code]


def test_a_column_with_no_heading_is_passed_over(tmp_path):
    path = rules(tmp_path, "number", workbook(A=[HEADING, [1, 5, None, "redraw"], [2, 6, None, "done"]]))
    assert told(path) == ["5", "6"]
    assert automa("lint", path).out.count("warning[extra-column]") == 1


@pytest.mark.parametrize(
    ("format", "expected"), [("0\\%", "5"), ('0"%"', "5"), ("0_%", "5"), ("0%", "500%"), ("0%_)", "500%")]
)
def test_only_a_true_percentage_is_multiplied(tmp_path, format, expected):
    book, content = openpyxl.load_workbook(io.BytesIO(workbook(A=[HEADING, [1, 5]]))), io.BytesIO()
    book["A"]["B2"].number_format = format
    book.save(content)
    assert told(rules(tmp_path, "text", content.getvalue())) == [expected]


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def with_replaced(old, new):
    with zipfile.ZipFile(io.BytesIO(workbook(A=[HEADING, [1, 5]]))) as archive:
        return zipped({name: archive.read(name).replace(old, new) for name in archive.namelist()})


UNREADABLE = {
    "has a password": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "an old .xls workbook": b"\xd0\xcf\x11\xe0" + "Workbook".encode("utf-16-le"),
    "is not an xlsx workbook": b"id,value\n1,5\n",
    "is empty": b"",
    "OpenDocument": zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}),
    "cut short": workbook(A=[HEADING])[:900],
    "Strict Open XML": with_replaced(
        b"schemas.openxmlformats.org/officeDocument/2006/relationships",
        b"purl.oclc.org/ooxml/officeDocument/relationships",
    ),
    "cannot be read: Max value is 14": with_replaced(b'<family val="2"', b'<family val="34"'),
}


@pytest.mark.parametrize("cause", UNREADABLE)
def test_an_unreadable_workbook_names_its_cause(tmp_path, cause):
    [found] = errors(rules(tmp_path, "number", UNREADABLE[cause]))
    assert cause in found["message"]
