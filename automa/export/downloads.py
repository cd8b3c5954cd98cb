"""Gets files that are pinned by their hashes, and keeps them in the cache."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from automa.export.archives import Contents
from dsl.diagnostics import AutomaError
from dsl.files import user_cache
from dsl.files.writing import replace_file

_CLIENT_SECONDS, _SILENT_SECONDS = 180, 30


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
                for name, content in files.items():
                    (kept / name).parent.mkdir(parents=True, exist_ok=True)
                    replace_file(kept / name, content)
        return files

    def read(self, folder: Path) -> Contents:
        found = (name for name in self.hashes if (folder / name).is_file())
        return self._verified({name: (folder / name).read_bytes() for name in found})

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


def from_npm(packages: Collection[str], wanted: Callable[[str, str], str | None]) -> Contents | None:
    """Each is `name@version`. `wanted` names a package's file, if it is to be kept."""
    if not (npm := shutil.which("npm")):
        return None
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        run_client([npm, "pack", *packages, "--fetch-retries=0", "--loglevel=error"], folder)
        for package in packages:
            packed = package.lstrip("@").replace("/", "-").replace("@", "-")
            with tarfile.open(Path(folder, f"{packed}.tgz")) as tar:
                for entry in tar:
                    name = wanted(package, entry.name.removeprefix("package/"))
                    if name and (file := tar.extractfile(entry)):
                        files[name] = file.read()
    return files


def from_address(address: str, names: Iterable[str]) -> Contents:
    files = {}
    for name in names:
        with urlopen(address + name, timeout=_SILENT_SECONDS) as response:
            files[name] = response.read()
    return files


def run_client(command: list[str], folder: str) -> None:
    """The user's own package client, which knows their registry and their proxy."""
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_CLIENT_SECONDS)
    if done.returncode:
        raise Unavailable(done.stderr.decode(errors="replace").strip().partition("\n")[0] or "it failed")
