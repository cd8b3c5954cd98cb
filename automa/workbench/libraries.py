"""Gets the JavaScript libraries that `libraries.txt` pins. None is kept in the repository."""

import re
from collections.abc import Callable
from pathlib import Path

from automa.export.archives import Contents
from automa.export.downloads import Download, from_address, from_npm

ADDRESS = "https://cdn.jsdelivr.net/npm/"
_LINES = Path(__file__).with_name("libraries.txt").read_text(encoding="utf-8").splitlines()
SHA256 = {name: digest for digest, name in map(str.split, _LINES)}  # by `package@version/file`


def package_of(name: str) -> tuple[str, str]:
    """Its name and its version."""
    found = re.match(r"(.+?)@([^/]+)/", name)
    assert found
    return found[1], found[2]


def files(say: Callable[[str], None]) -> Contents:
    def wanted(package: str, file: str) -> str | None:
        return name if (name := f"{package}/{file}") in SHA256 else None

    packages = sorted({"@".join(package_of(name)) for name in SHA256})
    sources = {"npm": lambda: from_npm(packages, wanted), ADDRESS: lambda: from_address(ADDRESS, SHA256)}
    advice = "Run `automa workbench --output DIR` on a computer with a connection, and serve that folder."
    return Download("the workbench's libraries", "workbench", SHA256, sources, advice).get(say)
