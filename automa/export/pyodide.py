"""Gets the pinned release of Pyodide, which is CPython for browsers."""

import shutil
import tarfile
import tempfile
from collections.abc import Callable
from pathlib import Path
from urllib.request import urlopen

from automa.export import libraries
from automa.export.archives import Contents
from automa.export.downloads import Download, Unavailable, run_client
from dsl.diagnostics import AutomaError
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

_SILENT_SECONDS = 30


def runtime(folder: Path | None, say: Callable[[str], None]) -> Contents:
    """From `folder`, or else from the cache or the network."""
    advice = (
        f"On a computer with a connection, download {listed(SHA256, 'and')} from {ADDRESS} into one folder, "
        f"or unpack what `npm pack pyodide@{VERSION}` gives. In that folder, run\n  {libraries.command()}\n"
        "Then name the folder with --runtime."
    )
    title = f"Pyodide {VERSION}, which runs the engine in a browser"
    download = Download(
        title, f"pyodide-{VERSION}", SHA256, {"npm": _from_npm, ADDRESS: _from_address}, advice
    )
    if not folder:
        return download.get(say)
    try:
        return download.read(folder / "package" if (folder / "package").is_dir() else folder)
    except Unavailable as error:
        raise AutomaError(f"{folder} does not hold Pyodide {VERSION}: {error}\n{advice}") from None


def _from_npm() -> Contents | None:
    if not (npm := shutil.which("npm")):
        return None
    with tempfile.TemporaryDirectory() as folder:
        run_client([npm, "pack", f"pyodide@{VERSION}", "--fetch-retries=0", "--loglevel=error"], folder)
        with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz")) as tar:
            found = ((each.name.removeprefix("package/"), tar.extractfile(each)) for each in tar)
            return {name: file.read() for name, file in found if file and name in SHA256}


def _from_address() -> Contents:
    files = {}
    for name in SHA256:
        with urlopen(ADDRESS + name, timeout=_SILENT_SECONDS) as response:
            files[name] = response.read()
    return files
