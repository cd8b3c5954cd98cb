"""Builds all of the app that is the same for every ruleset. `site.py` adds the rest."""

import json
import re
import zlib
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from babel.localedata import locale_identifiers
from babel.messages.plurals import PLURALS

from automa.export import bytecode, libraries, modules, notices, pyodide
from automa.export.archives import Contents
from automa.export.modules import WEB
from automa.game.languages import from_cldr


def build(runtime_folder: Path | None, say: Callable[[str], None]) -> Contents:
    runtime, wheels = pyodide.runtime(runtime_folder, say), libraries.wheels(runtime_folder, say)
    sources = {"library": modules.library(runtime, wheels), "engine": modules.engine()}
    parts = {"wasm": runtime["pyodide.asm.wasm"], **bytecode.archives(sources, runtime, say)}
    return {
        **{f"parts/{name}": zlib.compress(content) for name, content in parts.items()},
        **{f"static/{path.name}": modules.text(path) for path in sorted(WEB.rglob("static/*.[jc]s*"))},
        **{f"templates/{name}": _template(name) for name in modules.TEMPLATES.list_templates()},
        **{name: runtime[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")},
        "static/signs.woff2": (WEB / "static" / "signs.woff2").read_bytes(),
        "icon.png": (WEB / "app" / "static" / "icon.png").read_bytes(),
        "lock.json": json.dumps(pyodide.LOCK_FILE).encode(),
        "licences.txt": notices.licences(wheels).encode(),
        "languages.json": language_descriptions(),
    }


def language_descriptions() -> bytes:
    """Of the languages that a player's own zip may bring: all those whose plurals gettext knows."""
    with_scripts = filter(None, map(re.compile(r"([a-z]+)_[A-Z][a-z]{3}").fullmatch, locale_identifiers()))
    names = [*PLURALS, *(name[0] for name in with_scripts if name[1] in PLURALS)]
    found = filter(None, map(from_cldr, sorted({name.replace("_", "-") for name in names})))
    return json.dumps({catalog.code: asdict(catalog) for catalog in found}).encode()


def _template(name: str) -> bytes:
    assert modules.TEMPLATES.loader
    return modules.TEMPLATES.loader.get_source(modules.TEMPLATES, name)[0].encode()
