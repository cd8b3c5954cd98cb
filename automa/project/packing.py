"""Chooses the files of a ruleset that are shared, and zips them."""

import re
from dataclasses import dataclass
from pathlib import Path

from automa.game.examples import example_files
from dsl.data.formats import file_and_sheet
from dsl.diagnostics import RulesError, fault
from dsl.files import archive, pictures
from dsl.files.bundle import Bundle, read_bundle, zipped_files
from dsl.model.ruleset import Ruleset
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


def pack(bundle: Bundle, ruleset: Ruleset, zip_name: str) -> Packed:
    """Other files stay out: they may be saves, a scanned rulebook or the owner's own cards."""
    if faults := list(pictures.faults(bundle, ruleset)):
        raise RulesError(*faults)
    for test in ruleset.tests:
        if test.position:
            bundle.data_file(test.position, "")
    pages, others = _pages_and_others(bundle)
    needed = [source.name for source in bundle.rules] + [file_and_sheet(name)[0] for name in bundle.data]
    icon = {pictures.ICON}.intersection(others)
    names = sorted(
        {*needed, *pages, *ruleset.pictures, *icon, *example_files(bundle), *translations.names(bundle)}
    )
    files = {name: bundle.content(name) for name in names}
    try:
        content = archive.pack(files, re.sub(r"[^\w -]+", "-", zip_name))
    except UnicodeError as error:
        hint = "rename the file whose name is garbled"
        raise fault(
            "unreadable-file", f"a zip cannot hold this: {error}", whole_file(str(bundle.files.root)), hint
        ) from None
    read_bundle(zipped_files(content, f"{zip_name}.zip"))  # raises what a reader of the zip would be told
    return Packed(content, names, [name for name in others if name not in files])


def _pages_and_others(bundle: Bundle) -> tuple[list[str], list[str]]:
    if bundle.files.lone:  # which may lie among anything
        return [name for name in bundle.files_in("", _CREDITS) if _is_text(bundle, name)], []
    names = list(bundle.files.names())
    pages = [name for name in names if _PAGES.fullmatch(name) and _is_text(bundle, name)]
    return pages, sorted(set(names) - set(pages))


def _is_text(bundle: Bundle, name: str) -> bool:
    """A scan or a PDF may have a name without an ending."""
    if Path(name).suffix:
        return True
    content = bundle.content(name)
    return b"\0" not in content and not content.startswith(b"%PDF")
