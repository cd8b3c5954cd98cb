"""Gets files that are pinned by their hashes, and keeps them in the cache."""

import hashlib
import subprocess
import tarfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path

from automa.export.archives import Contents
from dsl.diagnostics import AutomaError
from dsl.files import user_cache
from dsl.files.writing import replace_file

_CLIENT_SECONDS = 180


class Unavailable(AutomaError):
    """Some files are missing, or are not the pinned ones."""


@dataclass(frozen=True)
class Download:
    title: str
    cache_name: str
    hashes: dict[str, str]  # SHA-256, by the file's name
    sources: dict[str, Callable[[], Contents | None]]  # in order; one that is not installed gives None
    advice: str  # on how to get the files elsewhere

    def get(self, say: Callable[[str], None]) -> Contents:
        cache = user_cache.folder()
        kept = cache / self.cache_name if cache else None
        if kept:
            with suppress(Unavailable):
                return self.read(kept)
        say(f"Fetching {self.title}. This is done once.")
        files = self._fetch()
        if kept:
            with suppress(OSError):
                kept.mkdir(exist_ok=True)
                for name, content in files.items():
                    replace_file(kept / name, content)
        return files

    def read(self, folder: Path) -> Contents:
        paths = (folder / name for name in self.hashes)
        return self._verified({path.name: path.read_bytes() for path in paths if path.is_file()})

    def _fetch(self) -> Contents:
        causes = []
        for source, get in self.sources.items():
            try:
                if files := get():
                    return self._verified(files)
            except (
                Unavailable,
                OSError,
                HTTPException,
                subprocess.SubprocessError,
                tarfile.TarError,
            ) as error:
                causes.append(f"  {source}: {getattr(error, 'reason', error)}")
        raise AutomaError("\n".join([f"cannot fetch {self.title}", *causes, self.advice]))

    def _verified(self, files: Contents) -> Contents:
        for name, digest in self.hashes.items():
            if name not in files:
                raise Unavailable(f"there is no {name}")
            if hashlib.sha256(files[name]).hexdigest() != digest:
                raise Unavailable(f"{name} is damaged, or of another version")
        return {name: files[name] for name in self.hashes}


def run_client(command: list[str], folder: str) -> None:
    """The user's own package client, which knows their registry and their proxy."""
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_CLIENT_SECONDS)
    if done.returncode:
        raise Unavailable(done.stderr.decode(errors="replace").strip().partition("\n")[0] or "it failed")
