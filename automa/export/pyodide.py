"""Gets the pinned release of Pyodide, which is CPython for browsers."""

from collections.abc import Callable
from pathlib import Path

from automa.export import libraries
from automa.export.archives import Contents
from automa.export.downloads import Download, Unavailable, from_address, from_npm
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


def runtime(folder: Path | None, say: Callable[[str], None]) -> Contents:
    """From `folder`, or else from the cache or the network."""
    advice = (
        f"On a computer with a connection, download {listed(SHA256, 'and')} from {ADDRESS} into one folder, "
        f"or unpack what `npm pack pyodide@{VERSION}` gives. In that folder, run\n  {libraries.command()}\n"
        "Then name the folder with --runtime."
    )
    title = f"Pyodide {VERSION}, which runs the engine in a browser"
    sources = {
        "npm": lambda: from_npm([f"pyodide@{VERSION}"], lambda _, name: name if name in SHA256 else None),
        ADDRESS: lambda: from_address(ADDRESS, SHA256),
    }
    download = Download(title, f"pyodide-{VERSION}", SHA256, sources, advice)
    if not folder:
        return download.get(say)
    try:
        return download.read(folder / "package" if (folder / "package").is_dir() else folder)
    except Unavailable as error:
        raise AutomaError(f"{folder} does not hold Pyodide {VERSION}: {error}\n{advice}") from None
