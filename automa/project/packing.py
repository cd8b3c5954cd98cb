"""Chooses the files of a ruleset that are shared, and zips them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from automa.game.examples import example_files
from automa.game.rules import name_of
from dsl.check import check
from dsl.data.formats import file_and_sheet
from dsl.diagnostics import RulesError, fault
from dsl.files import archive, pictures
from dsl.files.bundle import Bundle, is_visible, read_bundle, read_zip, visible_files
from dsl.source import whole_file
from dsl.translations import files as translations

_CREDIT = r"(read_?me|(un)?licen[cs]es?|copying|copyright|credits|authors|notice)"
_LICENCE = r"(mit|apache|bsd|[al]?gpl|lesser|mpl|ofl|cc0?)([-.](by|nc|nd|sa|\d))*"
_TEXT = r"\.(txt|md|markdown|rst)"
_CREDITS = re.compile(rf"{_CREDIT}([-_.]{_LICENCE})?({_TEXT})?", re.IGNORECASE)
# In the ruleset's own folder, also `credits-art.txt` and `licences/font.txt`.
_PAGES = re.compile(
    rf".*\.md|(.*/)?({_CREDITS.pattern}|{_CREDIT}([-_/][^.]*|[-_./].*{_TEXT}))", re.IGNORECASE
)


@dataclass(frozen=True)
class Packed:
    content: bytes
    names: list[str]
    left_out: list[str]


def pack(path: Path) -> Packed:
    """Other files stay out: they may be saves, a scanned rulebook or the owner's own cards."""
    bundle = read_bundle(path)
    ruleset = check(bundle)
    if faults := list(pictures.faults(bundle, ruleset)):
        raise RulesError(*faults)
    for test in ruleset.tests:
        if test.position:
            bundle.data_file(test.position, "")
    pages, others = _pages_and_others(bundle, path)
    needed = [source.name for source in bundle.rules] + [file_and_sheet(name)[0] for name in bundle.data]
    icon = {pictures.ICON}.intersection(others)
    names = sorted(
        {*needed, *pages, *ruleset.pictures, *icon, *example_files(bundle), *translations.names(bundle)}
    )
    files = {name: bundle.content(name, whole_file(str(path / name))) for name in names}
    try:
        content = archive.pack(archive.Archive(re.sub(r"[^\w -]+", "-", name_of(path)), files))
    except UnicodeError as error:
        hint = "rename the file whose name is garbled"
        raise fault(
            "unreadable-file", f"a zip cannot hold this: {error}", whole_file(str(path)), hint
        ) from None
    read_zip(content, f"{name_of(path)}.zip")  # raises what a reader of the zip would be told
    return Packed(content, names, [name for name in others if name not in files])


def _pages_and_others(bundle: Bundle, path: Path) -> tuple[list[str], list[str]]:
    if bundle.archive:
        names = list(filter(is_visible, bundle.archive.files))
    elif os.path.isdir(path):
        names = list(visible_files(path))
    else:  # a lone rule file may lie among anything
        names = [file.name for file in path.parent.iterdir() if file.is_file()]
        return [name for name in names if _CREDITS.fullmatch(name) and _is_text(bundle, name)], []
    pages = [name for name in names if _PAGES.fullmatch(name) and _is_text(bundle, name)]
    return pages, sorted(set(names) - set(pages))


def _is_text(bundle: Bundle, name: str) -> bool:
    """A scan or a PDF may have a name without an ending."""
    if Path(name).suffix:
        return True
    content = bundle.content(name, whole_file(name))
    return b"\0" not in content and not content.startswith(b"%PDF")
