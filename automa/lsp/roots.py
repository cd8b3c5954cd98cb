"""Finds the ruleset that a file belongs to, and reads it with the editor's unsaved texts."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from automa.lsp.buffers import Buffer
from dsl.data.formats import is_workbook
from dsl.diagnostics import RulesError
from dsl.files.bundle import SUFFIX, Bundle, has_title, read_bundle, read_source, rule_files
from dsl.files.folders import Folder, Memory, Overlay, is_visible
from dsl.source import Source

_MOST_FOLDERS = 1000  # a rule file in a home folder does not make a ruleset of all that is there

Open = Mapping[str, Buffer]


@dataclass(frozen=True)
class Root:
    path: str  # of a folder, or of a file that stands alone
    alone: bool

    def may_read(self, path: str) -> bool:
        if self.alone and (path == self.path or path.lower().endswith(SUFFIX)):
            return path == self.path
        return Path(path).is_relative_to(Path(self.path).parent if self.alone else self.path)


def root_of(buffer: Buffer, buffers: Open) -> Root | None:
    """The nearest folder upwards with a title, if it has only one. A data file may have no root."""
    path = Path(buffer.source.path)
    if buffer.is_file and (_is_rule_file(path.name) or not buffer.is_rules):
        for folder in path.parents:
            if _has_title(folder, buffers):
                if _is_one_ruleset(folder, buffers):
                    return Root(str(folder), alone=False)
                break
            if folder.name.startswith("."):
                break
    return Root(buffer.source.path, alone=True) if buffer.is_rules else None


def bundle_of(root: Root, buffers: Open) -> Bundle:
    if root.alone and not buffers[root.path].is_file:
        return Bundle((buffers[root.path].source,))
    folder = Path(root.path).parent if root.alone else Path(root.path)
    unsaved = _open_in(folder, buffers)
    data = {
        name: each.text.encode(errors="replace") for name, each in unsaved.items() if not is_workbook(name)
    }
    return read_bundle(Overlay(Memory(data), Folder(folder, Path(root.path).name if root.alone else None)))


def _open_in(folder: Path, buffers: Open) -> dict[str, Source]:
    inside = (path for path in buffers if Path(path).is_relative_to(folder))
    names = {Path(path).relative_to(folder).as_posix(): path for path in inside}
    return {name: replace(buffers[path].source, name=name) for name, path in names.items()}


def _is_rule_file(name: str) -> bool:
    return name.lower().endswith(SUFFIX) and is_visible(name)


def _has_title(folder: Path, buffers: Open) -> bool:
    try:
        names = set(os.listdir(folder))
    except (OSError, ValueError):
        names = set()
    names.update(name for name in _open_in(folder, buffers) if "/" not in name)
    return any(_is_titled(folder / name, buffers) for name in names if _is_rule_file(name))


def _is_one_ruleset(folder: Path, buffers: Open) -> bool:
    if _is_too_large(folder):
        return False
    try:
        names = {*rule_files(Folder(folder)), *filter(_is_rule_file, _open_in(folder, buffers))}
    except (RulesError, ValueError):
        return False
    return sum(_is_titled(folder / name, buffers) for name in names) == 1


def _is_too_large(folder: Path) -> bool:
    for count, (_, folders, _) in enumerate(os.walk(folder)):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if count > _MOST_FOLDERS:
            return True
    return False


def _is_titled(path: Path, buffers: Open) -> bool:
    try:
        source = buffers[str(path)].source if str(path) in buffers else read_source(path, path.name)
    except RulesError:
        return False
    return has_title(source)
