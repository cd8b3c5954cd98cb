"""Compiles the app's Python at export, which more than halves its time to start.

Bytecode is made by the version of Python that will run it, so this runs Pyodide under Node.js.
"""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from automa.export import pyodide
from automa.export.archives import Contents, digest, tar
from dsl.files import user_cache
from dsl.files.writing import replace_file

_SCRIPT = Path(__file__).with_name("compile.mjs")
_SECONDS = 600


def archives(parts: dict[str, Contents], runtime: Contents, say: Callable[[str], None]) -> Contents:
    """Each part as a tar file: of bytecode, or of source where Node.js is missing or fails."""
    sources = {name: tar(files) for name, files in parts.items()}
    kept, compiled = _cache_paths(sources), {}
    for name, path in kept.items():
        with suppress(OSError):
            compiled[name] = path.read_bytes()
    if not (stale := [name for name in parts if name not in compiled]):
        return compiled
    try:
        if not (node := shutil.which("node")):
            say("Node.js is not installed. With it, an export makes an app that starts twice as fast.")
            return sources
        say("Compiling the engine for the browser. This is done once.")
        compiled |= _compile(node, parts, stale, runtime)
    except (OSError, subprocess.SubprocessError):
        say(
            "Node.js could not run Pyodide, which needs version 20 or later. The app will be slower to start."
        )
        return sources
    with suppress(OSError):
        for name in kept.keys() & stale:
            for old in kept[name].parent.glob(f"{name}-*.bytecode"):
                old.unlink()
            replace_file(kept[name], compiled[name])
    return {name: compiled[name] for name in parts}


def _cache_paths(sources: Contents) -> dict[str, Path]:
    """One for each part, so that a change to ours does not compile the library again."""
    if not (cache := user_cache.folder()):
        return {}
    compiler = pyodide.VERSION.encode() + _SCRIPT.read_bytes()
    return {name: cache / f"{name}-{digest(compiler + source)}.bytecode" for name, source in sources.items()}


def _compile(node: str, parts: dict[str, Contents], stale: list[str], runtime: Contents) -> Contents:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        given = {
            f"{part}/{name}": content for part, files in parts.items() for name, content in files.items()
        }
        for name, content in {
            **given,
            **runtime,
            "lock.json": json.dumps(pyodide.LOCK_FILE).encode(),
        }.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content)
        subprocess.run([node, _SCRIPT, *stale], cwd=folder, check=True, capture_output=True, timeout=_SECONDS)
        return {part: tar(_read(folder / part)) for part in stale}


def _read(folder: Path) -> Contents:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
