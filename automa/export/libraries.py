"""Gets the wheels of the libraries that the app ships, whichever versions are installed here.

`wheels.txt` pins them. To change one, fetch them all with `_OPTIONS`, and write what `sha256sum *` prints.
"""

import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from automa.export.archives import Contents
from automa.export.downloads import Download, Unavailable, run_client

_LINES = Path(__file__).with_name("wheels.txt").read_text(encoding="utf-8").splitlines()
SHA256 = {name: digest for digest, name in map(str.split, _LINES)}

# MarkupSafe and PyYAML have no wheel for Pyodide, so their Python files come from those for Linux.
_OPTIONS = (
    "--no-deps --only-binary :all: --python-version 3.14 "
    "--platform pyemscripten_2026_0_wasm32 --platform manylinux2014_x86_64"
)


def wheels(folder: Path | None, say: Callable[[str], None]) -> Contents:
    """From `folder` if it has them, or else from the cache or the network."""
    advice = (
        "On a computer with a connection, run this in a folder that holds Pyodide. "
        f"Then name that folder with --runtime.\n  {command()}"
    )
    download = Download("the app's libraries", "wheels", SHA256, {"pip": _from_pip}, advice)
    if folder:
        with suppress(Unavailable):
            return download.read(folder)
    return download.get(say)


def command() -> str:
    return f"pip download {_OPTIONS} {' '.join(map(_requirement, SHA256))}"


def _from_pip() -> Contents:
    with tempfile.TemporaryDirectory() as folder:
        pins = (f"{_requirement(name)} --hash=sha256:{digest}\n" for name, digest in SHA256.items())
        Path(folder, "pins.txt").write_text("".join(pins), encoding="utf-8")
        options = f"{_OPTIONS} -r pins.txt --dest . -qq --retries 1 --no-input --disable-pip-version-check"
        run_client([sys.executable, "-m", "pip", "download", *options.split()], folder)
        return {path.name: path.read_bytes() for path in Path(folder).glob("*.whl")}


def _requirement(wheel: str) -> str:
    return "==".join(wheel.split("-")[:2])
