"""The text of everything that a ruleset is made of, read from a folder, a zip or a save."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from dsl import limits
from dsl.data import formats
from dsl.diagnostics import Diagnostic, RulesError, fault
from dsl.model import nodes
from dsl.model.ruleset import EDITION
from dsl.source import Source, Span, whole_file
from dsl.text.wording import near_match

if TYPE_CHECKING:
    from dsl.files.archive import Archive

SUFFIX = ".automa"
ZIP_SUFFIX = ".zip"
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]  # only these are full of zero bytes
_NARROW = ["utf_8", "utf_16", "utf_32", "cp1252"]
_NOT_TEXT = re.compile("\0|^ï»¿")  # binary, or marked as UTF-8 and not valid in it


@dataclass(frozen=True)
class Bundle:
    rules: tuple[Source, ...]
    folder: Path | None = None  # none for a save, which holds its data files
    data: dict[str, Source] = field(default_factory=dict)  # filled as the rules ask for them
    replacements: Mapping[str, Source] = field(default_factory=dict)  # by cards set or table
    position: Source | None = None  # the state that a game starts from
    archive: "Archive | None" = None  # a zip's files; `folder` then only names them
    edition: int = EDITION
    has_tests: bool = True  # otherwise the `test`s among the rules are passed over

    def for_play(self) -> "Bundle":
        """In edition 1, what the test files declare is a part of the game."""
        names = _played([source.name for source in self.rules])
        rules = tuple(source for source in self.rules if source.name in names or self.edition == 1)
        return replace(self, rules=rules, has_tests=False) if self.has_tests else self

    def data_file(self, written: nodes.Text, data_name: str) -> Source:
        """The file that `from "…"` names for the cards or table called `data_name`."""
        name, span = self.data_key(written, data_name), written.span
        if name not in self.data:
            if self.folder is None:
                raise fault("unreadable-file", f"the saved game does not hold `{written.plain}`", span)
            file, sheet = formats.file_and_sheet(name)[0], formats.file_and_sheet(written.plain)[1]
            content = self.content(file, span)
            self.data[name] = _data_source(content, self.folder / file, name, data_name, sheet, span)
        return self.data[name]

    def content(self, name: str, span: Span) -> bytes:
        """The bytes of a file in the ruleset's folder or zip."""
        assert self.folder
        path = self.folder / name
        if name.startswith(("/", "../")) if self.archive else _is_outside(self.folder, name, span):
            hint = "move the file into the ruleset's folder"
            raise fault("outside-folder", f"`{name}` lies outside the ruleset's folder", span, hint)
        if self.archive is None:
            return read_bytes(path, span)
        content = self.archive.find(name)
        if content is None:
            near = _near_name(path, self.archive.files)
            raise fault("unreadable-file", f"there is no file `{path}`", span, near)
        return _at_most(limits.FILE_BYTES, content, path, span)

    def source(self, name: str) -> Source:
        """The text of a file in the ruleset's folder or zip."""
        assert self.folder
        path = str(self.folder / name)
        return source_of(self.content(name, whole_file(path)), name, path)

    def files_in(self, subfolder: str, pattern: re.Pattern[str]) -> list[str]:
        """The paths in a subfolder that match as a whole, in order. A save has none."""
        names: Iterable[str] = ()
        if self.archive:
            names = self.archive.files
        elif self.folder:
            names = (f"{subfolder}/{path.name}" for path in self.folder.glob(f"{subfolder}/*"))
        return sorted(name for name in names if pattern.fullmatch(name) and is_visible(name))

    @staticmethod
    def data_key(written: nodes.Text, data_name: str) -> str:
        """A path is relative to the rule file that holds it. One workbook may serve several tables."""
        file, sheet = formats.file_and_sheet(written.plain)
        name = written.as_path(file)
        return f"{name}#{sheet or data_name}" if formats.is_workbook(name) else name

    def guessed_encodings(self) -> Iterator[Diagnostic]:
        """A warning at the first letter that may be wrong, in each file that is not Unicode."""
        for source in filter(
            None, (*self.rules, *self.data.values(), *self.replacements.values(), self.position)
        ):
            if source.is_windows_1252:
                first = next(at for at, letter in enumerate(source.text) if not letter.isascii())
                message = (
                    "this file is not UTF-8, so it is read as Windows-1252, which may garble its letters"
                )
                hint = "save it as UTF-8 (in Excel, as CSV UTF-8)"
                yield Diagnostic("not-unicode", message, Span(source, first, first + 1), hint, "warning")

    def with_replacements(self, files: Mapping[str, Path]) -> "Bundle":
        sources = {}
        for data_name, given in files.items():
            file, sheet = formats.file_and_sheet(str(given))
            path = Path(file)
            span = whole_file(str(path))
            sources[data_name] = _data_source(read_bytes(path), path, path.name, data_name, sheet, span)
        # A test speaks of the ruleset's own cards, so it may not even make sense with an owner's.
        return replace(self.for_play(), replacements=sources) if sources else self


def read_bundle(path: Path, with_tests: bool = True) -> Bundle:
    """Unless `with_tests`, a folder's test files are not even read."""
    if is_zip(path):
        return read_zip(read_bytes(path, most=limits.ZIP_BYTES), str(path))
    if not os.path.isdir(path):
        return Bundle((read_source(path, path.name),), path.parent)
    names = rule_files(path) if with_tests else _played(rule_files(path))
    if not names:
        raise fault("unreadable-file", f"this folder has no {SUFFIX} files", whole_file(str(path)))
    return _with_rules(path, names)


def read_zip(content: bytes, name: str) -> Bundle:
    """Touches no disk. Errors call a file in the zip `name/file`."""
    from dsl.files.archive import unpack

    archive = unpack(content, name)
    names = _rules_among(filter(is_visible, archive.files), name)
    if not names:
        raise fault("unreadable-file", f"this zip has no {SUFFIX} files", whole_file(name))
    return _with_rules(Path(name, archive.root), names, archive)


def _with_rules(folder: Path, names: list[str], archive: "Archive | None" = None) -> Bundle:
    bundle = Bundle((), folder, archive=archive)
    return replace(bundle, rules=tuple(map(bundle.source, names)))


def is_test_file(name: str) -> bool:
    return name.lower() == f"tests{SUFFIX}" or name.lower().startswith("tests/")


def _played(names: list[str]) -> list[str]:
    """A ruleset that has no other files is no test, whatever they are called."""
    return [name for name in names if not is_test_file(name)] or names


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ZIP_SUFFIX and not os.path.isdir(path)


def is_visible(name: str) -> bool:
    """Editors and archives leave hidden files, which are no part of a ruleset."""
    return not any(part.startswith(".") for part in name.split("/"))


def visible_files(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        folders[:] = filter(is_visible, folders)
        yield from (Path(parent, name).relative_to(folder).as_posix() for name in filter(is_visible, files))


def rule_files(folder: Path) -> list[str]:
    """Relative paths in order."""
    return _rules_among(visible_files(folder), str(folder))


def _rules_among(names: Iterable[str], path: str) -> list[str]:
    found = list(islice((name for name in names if name.lower().endswith(SUFFIX)), limits.FILES + 1))
    if len(found) > limits.FILES:
        raise fault("limit", f"a ruleset has at most {limits.FILES} rule files", whole_file(path))
    return sorted(found)


def read_source(path: Path, name: str, asked_at: Span | None = None) -> Source:
    return source_of(read_bytes(path, asked_at), name, str(path))


def _data_source(
    content: bytes, path: Path, name: str, data_name: str, sheet: str | None, span: Span
) -> Source:
    if formats.is_workbook(name):
        from dsl.data.workbooks import sheet_text

        return Source(name, str(path), sheet_text(content, sheet, data_name, span))
    if content.startswith((formats.ZIP_START, formats.OLD_OFFICE_START)):
        hint = "save it as .xlsx, .csv, .tsv or .yaml"
        raise fault("unreadable-file", f"`{path.name}` is a kind of file that cannot be read", span, hint)
    return source_of(content, name, str(path))


def read_bytes(path: Path, asked_at: Span | None = None, most: int = limits.FILE_BYTES) -> bytes:
    span = asked_at or whole_file(str(path))
    try:
        if path.exists() and not path.is_file():
            raise fault("unreadable-file", f"`{path}` is not a file", span)
        with path.open("rb") as file:
            content = file.read(most + 1)
    except FileNotFoundError:
        raise fault("unreadable-file", f"there is no file `{path}`", span, near_file(path)) from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise fault("unreadable-file", f"cannot read `{path}`: {cause}", span) from None
    return _at_most(most, content, path, span)


def _at_most(most: int, content: bytes, path: Path, span: Span) -> bytes:
    if len(content) > most:
        raise fault("limit", f"`{path}` is larger than {most // 10**6} MB", span)
    return content


def near_file(path: Path) -> str | None:
    """A hint that names the neighbour which a missing path most resembles."""
    try:
        return _near_name(path, os.listdir(path.parent))
    except (OSError, ValueError):
        return None


def _near_name(path: Path, names: Iterable[str]) -> str | None:
    stems = {Path(name).stem: name for name in sorted(filter(is_visible, names))}
    match = stems.get(path.stem) or stems.get(near_match(path.stem, stems) or "")
    return f"did you mean `{match}`?" if match and match != path.name else None


def decode(content: bytes, path: str) -> str:
    return source_of(content, path, path).text


def source_of(content: bytes, name: str, path: str) -> Source:
    """Text as editors and spreadsheets save it, with Unix line ends."""
    from charset_normalizer import from_bytes

    # Its statistics misread short files full of signs. With a sample of one byte and no threshold, only
    # validity counts: a byte-order mark decides, then UTF-8, then Windows-1252. Without a mark, UTF-16 is
    # valid in both byte orders, and the right one shows spaces, commas and line ends.
    matches = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        cp_isolation=_WIDE if content[:200].count(0) > 1 else _NARROW,
        preemptive_behaviour=False,
    )
    best = max(matches, key=lambda match: sum(map(str(match).count, " ,\r\n")), default=None)
    if best is None or _NOT_TEXT.search(str(best)):
        raise _not_text(content, name, path)
    text = str(best).lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Source(name, path, text, best.encoding == "cp1252" and not text.isascii())


def _not_text(content: bytes, name: str, path: str) -> RulesError:
    hint = "save it as plain text in UTF-8 (in Excel, as CSV UTF-8)"
    if b"\0" in content:
        return fault("unreadable-file", "this is not a text file", whole_file(path), hint)
    text = content.decode("utf-8-sig", "replace").replace("\r\n", "\n")
    first = max(0, text.find("\ufffd"))
    message = "this file is not saved as UTF-8, but in a code page whose letters cannot be read"
    return fault("unreadable-file", message, Span(Source(name, path, text), first, first + 1), hint)


def _is_outside(folder: Path, name: str, span: Span) -> bool:
    try:
        return not (folder / name).resolve().is_relative_to(folder.resolve())
    except (OSError, RuntimeError, ValueError):
        raise fault("unreadable-file", f"`{name}` is not a path that can be read", span) from None
