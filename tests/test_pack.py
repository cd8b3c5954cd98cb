"""`automa pack`, and rulesets in zips."""

import io
import json
import os
import random
import stat
import struct
import unicodedata
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

import automa as api
from automa.web.pages.catalog import load_catalog
from dsl import limits
from dsl.check import check
from dsl.diagnostics import RulesError
from dsl.files.bundle import read_bundle, zipped_files
from tests.support import HEADER, automa

RULES = HEADER + '\ntable pay from "dane/żółć.csv"\n\ngame:\n  wait "Go."\n  tell "Pays {pay[1].coins}."\n'
CROW = {"règles.automa": RULES, "dane/żółć.csv": "place,coins\n1,5\n"}
WINDOWS, UNIX = 0, 3  # where a zip says that it was made
APPLE_DOUBLE = b"\0\5\26\7\0\2\0\0Mac OS X"


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def folder(files, name="crow"):
    for file, text in files.items():
        Path(name, file).parent.mkdir(parents=True, exist_ok=True)
        Path(name, file).write_text(text, encoding="utf-8")
    return name


def zipped(files, method=zipfile.ZIP_DEFLATED, system=UNIX):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
            archive.filelist[-1].create_system = system
    return content.getvalue()


def with_raw_names(files, system=UNIX):
    """Names as bytes, without the flag that says UTF-8."""
    stand_ins = {name: chr(ord("A") + index) * len(name) for index, name in enumerate(files)}
    content = zipped({stand_ins[name]: text for name, text in files.items()}, system=system)
    for name, stand_in in stand_ins.items():
        content = content.replace(stand_in.encode(), name)
    return content


def with_field(content, offset, layout, value):
    """Changes a field of the first entry in the zip's directory."""
    changed = bytearray(content)
    struct.pack_into(layout, changed, content.index(b"PK\1\2") + offset, value)
    return bytes(changed)


def names_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.namelist()


def test_a_packed_ruleset_gives_the_same_game():
    assert automa("pack", "funfair").status == 0
    flags = ("--auto", "--json", "--seed", 3)
    assert automa("run", "funfair.zip", *flags) == automa("run", "funfair", *flags)
    assert "funfair/README.md" in names_in("funfair.zip")


@pytest.mark.parametrize(
    "command",
    ["info", "lint", "test", "schema", "compile", "sheet {} pay", "graph"],
)
def test_a_command_takes_the_zip_as_the_folder(command):
    automa("pack", folder(CROW))
    command = command if "{}" in command else command + " {}"
    from_zip, from_folder = (automa(*command.format(name).split()) for name in ("crow.zip", "crow"))
    assert (from_zip.status, from_zip.out.replace("crow.zip", "crow")) == (
        from_folder.status,
        from_folder.out,
    )


def test_simulate_takes_a_zip():
    automa("pack", "harbour")
    flags = ("--games", 5, "--json")
    zipped, bundled = (
        json.loads(automa("simulate", name, *flags).out) for name in ("harbour.zip", "harbour")
    )
    assert zipped["score"] == bundled["score"]


def test_the_api_and_the_catalog_take_a_zip():
    automa("pack", folder(CROW))
    assert api.load("crow.zip").title == "Test"
    entry = load_catalog(["crow.zip"])["crow"]
    assert (entry.title, entry.rules().name, entry.is_editable) == ("Test", "crow", False)


def test_a_game_resumes_by_its_zip_and_without_it():
    automa("pack", folder(CROW))
    automa("play", "crow.zip", input="quit\n")
    automa("run", "crow.zip", "--save", "game.json")
    assert "Pays 5." in automa("play", "--resume", "crow.zip", input="\n").out
    os.remove("crow.zip")
    assert "Pays 5." in automa("run", "--resume", "game.json", "--auto").out


def test_fmt_checks_a_zip_and_says_how_to_change_it():
    content = zipped({"a.automa": HEADER + "var   x = 1\n"})
    Path("crow.zip").write_bytes(content)
    checked, refused = automa("fmt", "--check", "crow.zip"), automa("fmt", "crow.zip")
    assert checked.status == 1 and f"Would format {Path('crow.zip/a.automa')}" in checked.out
    assert refused.status == 2 and "unpack `crow.zip`" in refused.err
    assert Path("crow.zip").read_bytes() == content


def test_what_is_packed():
    test = 'test "a" from "start.yaml":\n  expect yes\n'
    kept = {**CROW, "README.md": "", "LICENCE": "", "credits.txt": "", "a.automa": test, "start.yaml": "{}"}
    result = automa("pack", folder({**kept, "game.json": "", "mine.csv": "", ".git/README": ""}))
    assert names_in("crow.zip") == sorted(f"crow/{name}" for name in kept)
    assert result.out.endswith("do not read them: game.json, mine.csv\n")


def test_a_lone_file_takes_its_data_and_licence():
    folder({**CROW, "LICENSE": "", "diary.md": "", "other.automa": "?"})
    assert automa("pack", "crow/règles.automa").out == (
        "Packed 3 files into règles.zip:\n  LICENSE\n  dane/żółć.csv\n  règles.automa\n"
    )
    assert "Pays 5." in automa("run", "règles.zip", "--auto").out


PRIVATE = {
    **dict.fromkeys(
        ["Notice-of-rent-increase.pdf", "license-scan.jpg", "licence.pdf", "credits.xlsx"], "mine"
    ),
    "NOTICE": "%PDF-1.4",
    "authors": "\0\0JFIF",
    "licences/driving.png": "mine",
}
CREDITS = dict.fromkeys(["README.md", "LICENSE-MIT", "LICENSE-CC-BY-4.0.txt", "COPYING.LESSER"], "Free.")


def test_a_lone_file_takes_no_other_neighbour():
    folder({**CROW, **CREDITS, **PRIVATE, "license-key.txt": "mine", "notice-to-quit.md": "mine"})
    automa("pack", "crow/règles.automa")
    assert names_in("règles.zip") == sorted(f"règles/{name}" for name in {**CROW, **CREDITS})


def test_the_credits_of_a_folder_or_a_zip_are_plain_text():
    kept = {**CROW, **CREDITS, "credits-art.txt": "", "licences/font.txt": "", "art/LICENSE": ""}
    Path("crow.zip").write_bytes(zipped({f"crow/{name}": text for name, text in (kept | PRIVATE).items()}))
    for given in folder(kept | PRIVATE), "crow.zip":
        out = automa("pack", given, "--output", "shared.zip", "--force").out
        assert names_in("shared.zip") == sorted(f"crow/{name}" for name in kept)
        assert out.endswith(f"do not read them: {', '.join(sorted(PRIVATE))}\n")


def test_packing_is_reproducible():
    automa("pack", folder(CROW))
    os.utime("crow/règles.automa", (10**9, 10**9))
    os.chmod("crow/règles.automa", 0o700)
    automa("pack", "crow", "--output", "again.zip")
    automa("pack", "crow.zip", "--output", "repacked.zip")
    assert len({Path(name).read_bytes() for name in ("crow.zip", "again.zip", "repacked.zip")}) == 1
    assert {entry.date_time for entry in zipfile.ZipFile("crow.zip").infolist()} == {(1980, 1, 1, 0, 0, 0)}
    assert automa("pack", "crow").status == 0


def test_only_force_replaces_a_file():
    Path("crow.zip").write_bytes(b"mine")
    assert "--force" in automa("pack", folder(CROW)).err
    assert automa("pack", "crow", "--output", "crow/règles.automa", "--force").status == 2
    assert Path("crow.zip").read_bytes() == b"mine"
    assert automa("pack", "crow", "--force").status == 0
    assert len(names_in("crow.zip")) == 2


@pytest.mark.parametrize("files", [{"a.automa": HEADER + "var x = y\n"}, {**CROW, "a\\b.md": ""}])
def test_what_would_not_open_is_not_packed(files):
    assert automa("pack", folder(files)).status == 1
    assert not Path("crow.zip").exists()


def test_a_link_does_not_bring_in_a_file_from_outside():
    Path("private").write_text("secret")
    Path(folder(CROW), "README.md").symlink_to("../private")
    assert "outside-folder" in automa("pack", "crow").err


WRAPPED = {f"crow-main/{name}": text for name, text in CROW.items()}
FINDER = {
    **WRAPPED,
    "crow-main/.DS_Store": b"\0",
    "crow-main/._règles.automa": APPLE_DOUBLE,
    "__MACOSX/crow-main/._règles.automa": APPLE_DOUBLE,
}
AS_PEOPLE_MAKE_THEM = {
    "loose files": zipped(CROW, zipfile.ZIP_STORED),
    "GitHub": zipped({"crow-main/": "", "crow-main/.github/old.automa": "?", **WRAPPED}),
    "Finder": with_raw_names({unicodedata.normalize("NFD", n).encode(): text for n, text in FINDER.items()}),
    "Explorer": with_raw_names(
        {"règles.automa".encode("cp850"): RULES, "dane/żółć.csv".encode("cp852"): CROW["dane/żółć.csv"]}
    ),
    "PowerShell": with_raw_names(
        {n.replace("/", "\\").encode(): text for n, text in WRAPPED.items()}, WINDOWS
    ),
    "another case": zipped({"règles.automa": RULES, "Dane/ŻÓŁĆ.CSV": CROW["dane/żółć.csv"]}),
    "dot first": zipped({f"./{name}": text for name, text in CROW.items()}),
    "with a rulebook": zipped({**CROW, "rules.pdf": bytes(2 * limits.FILE_BYTES)}),
}


@pytest.mark.parametrize("kind", AS_PEOPLE_MAKE_THEM)
def test_zips_as_people_make_them(kind):
    bundle = read_bundle(zipped_files(AS_PEOPLE_MAKE_THEM[kind], "crow.zip"))
    check(bundle)
    assert {source.name: source.text for source in (*bundle.rules, *bundle.data.values())} == CROW


@pytest.mark.parametrize(
    "files, file, line, message",
    [
        ({**CROW, "dane/żółć.csv": "place,coins\n1,5\n1,6\n"}, "dane/żółć.csv", 3, "1"),
        ({"a.automa": RULES, "dane/żółć.tsv": ""}, "a.automa", 4, "there is no file"),
        ({"a.automa": RULES.replace("dane", "..")}, "a.automa", 4, "outside the ruleset's folder"),
        ({"a.automa": " " * (limits.FILE_BYTES + 1)}, "a.automa", 1, "larger than 2 MB"),
    ],
)
def test_an_error_names_the_zip_the_file_and_the_line(files, file, line, message):
    Path("Crow.ZIP").write_bytes(zipped({f"c/{name}": text for name, text in files.items()}))
    found = json.loads(automa("lint", "Crow.ZIP", "--format", "json").out)[0]
    assert (found["file"], found["line"]) == (str(Path("Crow.ZIP/c", file)), line)
    assert message in found["message"]


GOOD = zipped(CROW)
REFUSED = {
    "empty": (lambda: b"", "is not a zip file"),
    "a web page": (lambda: b"<!doctype html>", "is not a zip file"),
    "cut short": (lambda: GOOD[:-30], "is damaged or cut short"),
    "wrong checksum": (lambda: with_field(GOOD, 16, "<I", 1), "is damaged"),
    "no rules": (lambda: zipped({"crow.zip": GOOD}), "has no .automa files"),
    "password": (lambda: with_field(GOOD, 8, "<H", 0x801), "password"),
    "bzip2": (lambda: with_field(GOOD, 10, "<H", zipfile.ZIP_BZIP2), "another method"),
    "large": (lambda: bytes(limits.ZIP_BYTES + 1), "is larger than 50 MB"),
    "unpacks large": (lambda: with_field(GOOD, 24, "<I", 2**31), "unpacks to more than 50 MB"),
    "lies": (lambda: with_field(zipped({"a.automa": bytes(10**7)}), 24, "<I", 9), "is damaged"),
    "an entry is lost": (lambda: with_field(GOOD, 32, "<H", 999), "is damaged"),
    "overlaps": (lambda: with_field(GOOD, 20, "<I", len(GOOD)), "is damaged"),
    "many files": (lambda: zipped({str(n): "" for n in range(10_001)}, 0), "more than 10,000 files"),
    "many rules": (lambda: zipped({f"{n}.automa": "" for n in range(2001)}, 0), "at most 2000 rule files"),
    "parent": (lambda: zipped({**CROW, "a/../../b": ""}), "`a/../../b`, which lies outside"),
    "absolute": (lambda: zipped({**CROW, "/b": ""}), "`/b`, which lies outside"),
    "drive": (lambda: zipped({**CROW, "C:b": ""}), "`C:b`, which lies outside"),
    "backslash": (lambda: with_raw_names({b"..\\a.automa": ""}), "a backslash"),
    "parent on Windows": (lambda: with_raw_names({b"..\\a.automa": ""}, WINDOWS), "which lies outside"),
    "null": (lambda: with_raw_names({b"a.automa\0b": ""}), "a control character"),
    "link": (lambda: with_field(GOOD, 38, "<I", stat.S_IFLNK << 16), "which is a link"),
    "twice": (lambda: zipped({**CROW, "./re\u0300gles.automa": ""}), "twice"),
}


@pytest.mark.parametrize("kind", REFUSED)
def test_refusals(kind):
    make, cause = REFUSED[kind]
    with pytest.raises(RulesError) as refusal:
        read_bundle(zipped_files(make(), "crow.zip"))
    (found,) = refusal.value.diagnostics
    assert found.file == "crow.zip" and cause in found.message


def test_a_damaged_zip_never_gives_other_rules():
    chance = random.Random(1)
    for _ in range(2000):
        content = bytearray(GOOD)
        for _ in range(chance.randint(1, 3)):
            content[chance.randrange(len(content))] = chance.choice((0, 255, chance.randrange(256)))
        with suppress(RulesError):
            assert [
                source.text for source in read_bundle(zipped_files(bytes(content), "crow.zip")).rules
            ] == [RULES]
