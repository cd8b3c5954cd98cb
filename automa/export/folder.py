"""Writes an export to its folder, and removes only files that an earlier export wrote there."""

import os
import re
from contextlib import suppress
from pathlib import Path

from automa.export.archives import Contents
from dsl.files.writing import replace_file
from interpreter.runtime.errors import InputError

MARKER = "automa-export.txt"
_NOTE = b"`automa export` wrote this folder, and may replace its files in it. Other files are left alone.\n"
_VERSIONED = re.compile(r"(play/)?(app-[0-9a-f]{16}/[\w.-]+|engine/[\w.-]+-[0-9a-f]{16}\.(bin|js|css))")


def check(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file: give --output a new folder")
    if not (folder / MARKER).is_file() and any(folder.iterdir()):
        raise InputError(
            f"{folder} holds files that `automa export` did not write: give --output a new or empty folder"
        )


def write(folder: Path, files: Contents) -> None:
    """`files` ends with those that name the others, so the old app works until the new one is whole."""
    check(folder)
    for name, content in {MARKER: _NOTE, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(folder / name, content)
    for path in sorted([*folder.glob("*/*"), *folder.glob("play/*/*")]):
        name = path.relative_to(folder).as_posix()
        if name not in files and _VERSIONED.fullmatch(name):
            path.unlink()
            with suppress(OSError):  # until it is empty
                path.parent.rmdir()
