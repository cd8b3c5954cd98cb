"""A game's file on disk, which is never written over moves that this process has not read."""

import os
import re
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path

from automa.game.saves import save_format
from automa.game.saves.save_format import SaveError
from dsl.files import writing
from dsl.text.i18n import _


class SaveConflict(SaveError):
    """The file holds something other than what was last read from it or written to it."""


class SaveFile:
    """Without the `content` that was read from it, the file must not exist yet."""

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        self.path = path
        self._known = set() if content is None else {_fingerprint(content)}

    @classmethod
    def create_in(cls, folder: Path, name: str, content: bytes) -> "SaveFile":
        """Under the first free name for a game of the ruleset `name`."""
        stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:40] or "game"
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SaveError(save_format.cannot_save(error.filename, error.strerror)) from None
        numbers = count(1)
        while True:
            file = cls(folder / f"{stem}-{date.today()}-{next(numbers)}.json")
            if not os.path.lexists(file.path):
                with suppress(SaveConflict):  # another game has just taken the name
                    file.write(content)
                    return file

    def is_current(self) -> bool:
        """Compares contents, since a file's time is too coarse to tell two writes apart."""
        try:
            is_known_size = any(size == self.path.stat().st_size for size, _hash in self._known)
            return is_known_size and _fingerprint(self.path.read_bytes()) in self._known
        except OSError:
            return False

    def write(self, content: bytes) -> None:
        """Raises SaveConflict or another SaveError, and then the file is as it was."""
        fingerprint = _fingerprint(content)
        with save_format.write_errors(self.path), writing.locked(self.path):
            write = writing.replace_file if self.is_current() else writing.create_file
            self._known.add(fingerprint)  # before the write, in case Ctrl-C comes just after it
            try:
                write(Path(os.path.realpath(self.path)), content)
            except FileExistsError:
                self._known.discard(fingerprint)
                raise SaveConflict(
                    save_format.cannot_save(self.path, _("something else has written it"))
                ) from None
        self._known = {fingerprint}


def _fingerprint(content: bytes) -> tuple[int, int]:
    return len(content), hash(content)
