"""The files that go into a project and come out of it."""

import zipfile
from io import BytesIO

import pytest

from automa.workbench.tasks import starting
from dsl.diagnostics import AutomaError
from dsl.files.archive import pack
from tests.workbench.bench import workspace_of

EMPTY = workspace_of({})


def test_a_new_automa_has_its_name_as_its_title():
    assert '\nautoma "Old \\{crow}"\n' in starting.new(EMPTY, "old_{crow}")["rules.automa"].decode()


def test_texts_become_utf8_and_other_files_stay_as_they_are():
    files = {
        "rules.automa": "# Zoë\n".encode("utf-16"),
        "cards.csv": "name\nZoë\n".encode("cp1252"),
        "excel.csv": b"\xef\xbb\xbfname\r\n",
        "map.png": b"\x89PNG\xe9",
        "book.pdf": b"x" * 2_000_001,
        ".hidden": b"",
    }
    taken = starting.from_zip(EMPTY, "crow.zip", pack(files, "crow"))
    assert taken.files == {
        "rules.automa": "# Zoë\n".encode(),
        "cards.csv": "name\nZoë\n".encode(),
        "excel.csv": b"\xef\xbb\xbfname\r\n",
        "map.png": b"\x89PNG\xe9",
    }
    assert taken.remarks == [
        "`book.pdf` is left out: it is larger than 2 MB.",
        "`cards.csv` was not UTF-8, so it was read as Windows-1252. Check its accented letters.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(pack({"a.automa": b""}, "")[:-9], "cut short"), (pack({"../a.automa": b""}, ""), "lies outside")],
    ids=["cut", "outside"],
)
def test_a_bad_zip_is_refused(content, cause):
    with pytest.raises(AutomaError, match=cause):
        starting.from_zip(EMPTY, "crow.zip", content)


def test_a_folder_needs_rules_and_must_fit_in_a_zip():
    with pytest.raises(AutomaError, match=r"no \.automa file"):
        starting.from_files(EMPTY, {"cards.csv": b""})
    with pytest.raises(AutomaError, match="at most 10,000 files and 50 MB"):
        starting.added(EMPTY, dict.fromkeys((f"{n}.png" for n in range(26)), b"x" * 2_000_000))


def test_a_project_with_errors_is_zipped_whole():
    zipped = zipfile.ZipFile(BytesIO(starting.zipped(workspace_of({"rules.automa": "(", "notes.txt": "x"}))))
    assert {name: zipped.read(name) for name in zipped.namelist()} == {
        "crow/notes.txt": b"x",
        "crow/rules.automa": b"(",
    }
