"""Gets the pinned release of Pyodide, which is CPython for browsers."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from dsl.diagnostics import AutomaError
from dsl.files import user_cache
from dsl.files.writing import replace_file
from dsl.text.wording import listed

VERSION = "314.0.8"
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full/"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
LOCK_FILE = {"info": {"abi_version": "2026_0"}, "packages": {}}  # in place of Pyodide's list of packages

Files = dict[str, bytes]  # by path

_NPM_SECONDS = 180
_SILENT_SECONDS = 30


class NotPyodide(AutomaError):
    """Some files are missing, or are not those of the pinned release."""


def runtime(folder: Path | None, say: Callable[[str], None]) -> Files:
    """From `folder`, or else from the cache or the network."""
    if folder:
        try:
            return _read(folder / "package" if (folder / "package").is_dir() else folder)
        except NotPyodide as error:
            raise AutomaError(f"{folder} does not hold Pyodide {VERSION}: {error}\n{_how_to_get()}") from None
    cache = user_cache.folder()
    kept = cache / f"pyodide-{VERSION}" if cache else None
    if kept:
        with suppress(NotPyodide):
            return _read(kept)
    say(f"Fetching Pyodide {VERSION}, which runs the engine in a browser. This is done once.")
    files = _fetch()
    if kept:
        with suppress(OSError):
            kept.mkdir(exist_ok=True)
            for name, content in files.items():
                replace_file(kept / name, content)
    return files


def _read(folder: Path) -> Files:
    return _verified({name: (folder / name).read_bytes() for name in SHA256 if (folder / name).is_file()})


def _fetch() -> Files:
    causes = []
    for source, get in ("npm", _from_npm), (ADDRESS, _from_address):
        try:
            if files := get():
                return _verified(files)
        except (NotPyodide, OSError, HTTPException, subprocess.SubprocessError, tarfile.TarError) as error:
            causes.append(f"  {source}: {getattr(error, 'reason', error)}")
    raise AutomaError("\n".join([f"cannot fetch Pyodide {VERSION}", *causes, _how_to_get()]))


def _from_npm() -> Files | None:
    if not (npm := shutil.which("npm")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", f"pyodide@{VERSION}", "--fetch-retries=0", "--loglevel=error"]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS)
        if done.returncode:
            raise NotPyodide(done.stderr.decode(errors="replace").strip().partition("\n")[0] or "it failed")
        with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz")) as tar:
            found = ((each.name.removeprefix("package/"), tar.extractfile(each)) for each in tar)
            return {name: file.read() for name, file in found if file and name in SHA256}


def _from_address() -> Files:
    files = {}
    for name in SHA256:
        with urlopen(ADDRESS + name, timeout=_SILENT_SECONDS) as response:
            files[name] = response.read()
    return files


def _verified(files: Files) -> Files:
    for name, digest in SHA256.items():
        if name not in files:
            raise NotPyodide(f"there is no {name}")
        if hashlib.sha256(files[name]).hexdigest() != digest:
            raise NotPyodide(f"{name} is damaged, or of another version")
    return files


def _how_to_get() -> str:
    return (
        f"On a computer with a connection, download {listed(SHA256, 'and')} from {ADDRESS} into one folder, "
        f"or unpack what `npm pack pyodide@{VERSION}` gives. Then name that folder with --runtime."
    )
