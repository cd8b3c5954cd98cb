"""Puts the app's files together.

All but the few files at the top have their content's digest in their path. So a host or a browser that holds
some of an old export and some of a new one can never mix them.
"""

import base64
import hashlib
import json
import struct
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path

from automa.export import bytecode, languages, modules, notices, pyodide
from automa.export.archives import digest, tar
from automa.export.modules import WEB
from automa.export.pyodide import Files
from automa.export.rulesets import Exported
from automa.web.app import catalog
from dsl.text.i18n import Catalog
from dsl.text.wording import printable

_STYLE_SHEETS = ("base.css", "game.css", "map.css", "design.css", "shell.css")
_STATIC = (WEB / "static", WEB / "app" / "static")


def build(
    rulesets: Sequence[Exported], title: str, language: str | None, runtime: Files, say: Callable[[str], None]
) -> Files:
    """In the order in which they must be written."""
    title, licences = printable(title), notices.licences().encode()
    code = bytecode.archives({"library": modules.library(runtime), "engine": modules.engine()}, runtime, say)
    listed = catalog.exported_files((each.rules, each.about) for each in rulesets)
    data = {f"catalog/{name}": content for name, content in listed.items()}
    data |= {"title.txt": title.encode(errors="replace"), "licences.txt": licences}
    data |= {"language.txt": (language or "").encode(), "languages.json": languages.descriptions(rulesets)}
    screens = list(languages.loading_screens(rulesets, title, language))
    parts = {"wasm": runtime["pyodide.asm.wasm"], **code, "rulesets": tar(data)}

    files: Files = {}

    def add(name: str, suffix: str, content: bytes) -> str:
        path = f"engine/{name}-{digest(content)}{suffix}"
        files[path] = content
        return path

    paths = {name: add(name, ".bin", zlib.compress(content)) for name, content in parts.items()}
    listing = {name: {"path": path, "size": len(files[path])} for name, path in paths.items()}
    # Not every file server knows `.mjs`.
    loader, glue = (add(name, ".js", runtime[f"{name}.mjs"]) for name in ("pyodide", "pyodide.asm"))
    scripts = {path.name: _text(path) for folder in _STATIC for path in sorted(folder.glob("*.[jc]s*"))}
    scripts["signs.woff2"] = (_STATIC[0] / "signs.woff2").read_bytes()
    icon = next((each.icon for each in rulesets if each.icon), (_STATIC[1] / "icon.png").read_bytes())
    top = {
        "licences.txt": licences,
        "icon.png": icon,
        "manifest.json": _manifest(title, icon, screens[0].catalog),
    }

    version = f"app-{digest(tar({**files, **scripts, **top}))}"
    service_worker = scripts.pop("sw.js")
    scripts["build.js"] = (
        f'export {{ loadPyodide }} from "../{loader}";\n'
        f'export {{ default as createPyodideModule }} from "../{glue}";\n'
    ).encode() + _constants(
        "export const",
        VERSION=version,
        ENGINE_VERSION=digest(code["engine"]),
        LOCK_FILE=pyodide.LOCK_FILE,
        PARTS=listing,
    )
    files |= {f"{version}/{name}": content for name, content in scripts.items()}
    kept = {path: _integrity(content) for path, content in files.items()}
    kept |= dict.fromkeys(("icon.png", "manifest.json", "index.html"), "")
    page = modules.TEMPLATES.get_template("index.html").render(
        title=title, folder=version, style_sheets=_STYLE_SHEETS, screens=screens, start=language
    )
    top["index.html"] = printable(page).encode(errors="replace")
    top["sw.js"] = _constants("const", VERSION=version, FILES=kept) + service_worker
    return files | top


def _text(path: Path) -> bytes:
    """With Unix line ends: git would change others on the way to a host, and so the file's hash."""
    return path.read_text(encoding="utf-8").encode()


def _constants(keyword: str, **values: object) -> bytes:
    return "".join(
        f"{keyword} {name} = {json.dumps(value, indent=2)};\n" for name, value in values.items()
    ).encode()


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _manifest(title: str, icon: bytes, language: Catalog) -> bytes:
    width, height = struct.unpack_from(">II", icon, 16)
    manifest = {
        "name": title,
        "lang": language.code,
        "dir": language.direction,
        "start_url": "./",
        "display": "standalone",
        "background_color": "#f3f1ec",
        "icons": [{"src": "icon.png", "type": "image/png", "sizes": f"{width}x{height}"}],
    }
    return json.dumps(manifest, indent=2).encode()
