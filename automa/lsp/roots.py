"""Finds the ruleset that a file belongs to, and lays the editor's unsaved texts over its folder."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from automa.lsp.buffers import Buffer
from dsl.data.formats import is_workbook
from dsl.diagnostics import RulesError
from dsl.files.bundle import SUFFIX, Bundle, has_title, rule_files
from dsl.files.folders import Files, Folder, Memory, Overlay, is_visible

_MOST_FOLDERS = 1000  # a rule file in a home folder does not make a ruleset of all that is there

Open = Mapping[str, Buffer]


@dataclass(frozen=True)
class Root:
    folder: Path
    lone: str | None = None  # a file that stands alone
    is_on_disk: bool = True

    @property
    def path(self) -> str:
        return str(self.folder / (self.lone or ""))

    def may_read(self, path: str) -> bool:
        if self.lone and path.lower().endswith(SUFFIX):
            return path == self.path
        return Path(path).is_relative_to(self.folder)

    def files(self, buffers: Open) -> Files:
        unsaved = {
            Path(path).relative_to(self.folder).as_posix(): buffer.source.text.encode(errors="replace")
            for path, buffer in buffers.items()
            if Path(path).is_relative_to(self.folder) and not is_workbook(path)
        }
        above = Memory(unsaved, self.folder, self.lone)
        return Overlay(above, Folder(self.folder, self.lone)) if self.is_on_disk else above


def roots_of(buffers: Open) -> dict[str, Root]:
    """By the path of each open file that has one. A data file may have none."""
    roots = {}
    for path, buffer in buffers.items():
        with suppress(OSError, ValueError):  # a path that no file can have
            if root := _ruleset_around(buffer, buffers):
                roots[path] = root
            elif buffer.is_rules:
                roots[path] = Root(Path(path).parent, Path(path).name, buffer.is_file)
    return roots


def _ruleset_around(buffer: Buffer, buffers: Open) -> Root | None:
    """The nearest folder upwards with a title, if it has only one."""
    if buffer.is_file and (_is_rule_file(buffer.source.name) or not buffer.is_rules):
        for folder in Path(buffer.source.path).parents:
            files = Root(folder).files(buffers)
            if _titles(files, filter(_is_rule_file, files.names(""))):
                with suppress(RulesError):
                    if not _is_too_large(folder) and _titles(files, rule_files(files)) == 1:
                        return Root(folder)
                break
            if folder.name.startswith("."):
                break
    return None


def _is_rule_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and is_visible(name)


def _titles(files: Files, names: Iterable[str]) -> int:
    found = 0
    for name in names:
        with suppress(RulesError):
            found += has_title(Bundle((), files).source(name))
    return found


def _is_too_large(folder: Path) -> bool:
    for count, (_, folders, _) in enumerate(os.walk(folder)):
        folders[:] = filter(is_visible, folders)
        if count > _MOST_FOLDERS:
            return True
    return False
