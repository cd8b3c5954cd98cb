"""What the engine does for the grid."""

import io

import openpyxl
import pytest

from automa.workbench.tasks import sheets
from dsl.diagnostics import RulesError
from tests.support import HEADER
from tests.workbench.bench import workspace_of

RULES = f"""{HEADER}
enum Fruit: cherry, plum
type Plan:
  name: text
  fruit: Fruit
  twigs: number
cards plans of Plan from "plans.csv"
pile deck of Plan
game:
  put plans on deck
"""
ODD = '\ufeffsep=;\r\n# A note\r\nName ; Cost\r\n\r\n"Two\nlines"; "1"\n;\r\nshort\r\n\'=sum;é'.encode()


def edited(content, change=lambda rows, columns: None):
    workspace = workspace_of({"a.csv": content})
    read = sheets.read(workspace, "a.csv")
    rows = [{"origin": at, "cells": list(row["cells"])} for at, row in enumerate(read["rows"])]
    columns = list(range(read["width"]))
    change(rows, columns)
    return sheets.written(workspace, "a.csv", content, [], rows, columns)


def setting(row, column, text):
    return lambda rows, _: rows[row]["cells"].__setitem__(column, text)


def checked(files):
    workspace = workspace_of(files)
    list(workspace.analyses())
    return workspace


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    plans = book.create_sheet("Plans")
    for row in (["Name", "Fruit", "Twigs"], ["Early,\nbird", "plum", 2]):
        plans.append(row)
    book.save(content)
    return content.getvalue()


def test_the_cells_are_those_that_the_rules_get():
    rows = sheets.read(workspace_of({"a.csv": ODD}), "a.csv")["rows"]
    expected = [["# A note"], ["Name", "Cost"], [""], ["Two\nlines", "1"], ["", ""], ["short"], ["=sum", "é"]]
    assert [row["cells"] for row in rows] == expected


@pytest.mark.parametrize(
    "content", [ODD, b"", b"a\tb\r1\t2\r\r", b'a,b\n"\n",\n1,2,3\n', "a,b\r\né,2\r\n".encode("utf-16")]
)
def test_a_file_without_edits_is_written_as_it_was(content):
    assert edited(content) == content


@pytest.mark.parametrize(
    ("text", "written"), [("2", b"2"), ('a;"b"', b'"a;""b"""'), ("a,b", b"a,b"), ("'=1", b"''=1")]
)
def test_an_edit_changes_only_its_cell(text, written):
    assert edited(ODD, setting(3, 1, text)) == ODD.replace(b' "1"', written)


def test_an_encoding_is_kept_while_it_has_the_letters():
    content = "name,cost\ncafé,1\n".encode("cp1252")
    assert edited(content, setting(1, 1, "€")) == "name,cost\ncafé,€\n".encode("cp1252")
    assert edited(content, setting(1, 1, "鳥")) == "name,cost\ncafé,鳥\n".encode("utf-8-sig")


def test_rows_and_columns_come_and_go_around_a_comment():
    def change(rows, columns):
        columns[:] = [1, None]
        rows[1]["cells"], rows[2]["cells"] = ["b", "c"], ["2"]
        rows[3:] = [{"origin": None, "cells": ["5", "6"]}, {"origin": None, "cells": []}]

    assert edited(b'# note\r\na,b\r\n1,"2"\r\n3,4', change) == b'# note\r\nb,c\r\n"2",\r\n5,6\r\n'


def test_a_problem_has_its_cell_and_a_column_its_values():
    plans = 'Name,Copies,Fruit,Twigs\n\n"Early\nbird",3,chery,1\n'
    workspace = checked({"rules.automa": RULES, "plans.csv": plans})
    (span,) = (each.span for each in workspace.analysis.diagnostics if each.severity == "error")
    about = sheets.about(workspace, "plans.csv", [{"line": span.line, "column": span.column}])
    assert about["cells"] == [(2, 2)]
    assert about["columns"][1].type == "number of copies"
    assert about["columns"][2] == sheets.Column("Fruit", ["cherry", "plum"])
    with pytest.raises(RulesError):
        sheets.face(workspace, "plans.csv", 2)


def test_a_face_is_that_of_its_row_and_its_text_stays_text():
    plans = "Name,Copies,Fruit,Twigs\nLeft out,0,plum,1\n<i>Bird,3,cherry,1\nTooth,1,plum,2\n"
    workspace = checked({"rules.automa": RULES, "plans.csv": plans})
    heading, left_out, bird, tooth = (sheets.face(workspace, "plans.csv", row) for row in range(4))
    assert heading is left_out is None
    assert "&lt;i&gt;Bird" in bird
    assert "× 3" in bird
    assert "Tooth" in tooth


def test_a_problem_in_a_workbook_is_marked_on_its_own_sheet():
    rules = RULES.replace("plans.csv", "all.xlsx").replace("cherry, plum", "cherry, fig")
    workspace = checked({"rules.automa": rules, "all.xlsx": workbook()})
    places = [{"line": each.span.line, "column": each.span.column} for each in workspace.analysis.diagnostics]
    assert sheets.about(workspace, "all.xlsx", places, "Plans")["cells"] == [(1, 1)]
    assert sheets.about(workspace, "all.xlsx", places, "Sheet")["cells"] == [None]


def test_a_sheet_of_a_workbook_becomes_a_csv_that_the_rules_read():
    rules = RULES.replace("\n", "\r\n")
    files = {"rules.automa": rules.replace("plans.csv", "all.xlsx"), "all.xlsx": workbook(), "plans.csv": ""}
    workspace = checked(files)
    assert sheets.workbook(workspace, "all.xlsx", {}) == {"titles": ["Sheet", "Plans"], "chosen": "Plans"}
    assert sheets.as_csv(workspace, "all.xlsx", "Sheet") == {"sheet.csv": b"Notes\n"}
    assert sheets.as_csv(workspace, "all.xlsx", "Plans") == {
        "plans_2.csv": b'Name,Fruit,Twigs\n"Early,\nbird",plum,2\n',
        "rules.automa": rules.replace("plans.csv", "plans_2.csv").encode(),
    }
