"""The entry point under Pyodide. `static/python.js` calls it, and `static/mirror.js` keeps `_STORE`."""

import gc
import json
import os
import shutil
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote

from jinja2 import ModuleLoader

from automa.web.app.catalog import AppCatalog
from automa.web.app.descriptions import describe
from automa.web.app.pages import AppPages
from automa.web.app.script_words import script_words
from automa.web.pages import rendering
from automa.web.pages.http import UPLOAD_BYTES, Form, Request, Response
from dsl.text.i18n import _

_APP, _STORE = Path("/app"), Path("/store")


class App:
    def __init__(self, engine_version: str) -> None:
        prepare_engine(_STORE / "cache" / engine_version)
        self._catalog = AppCatalog(
            _APP / "catalog", _STORE / "rulesets", partial(describe, _APP / "languages.json")
        )
        self.forget()
        gc.freeze()

    def forget(self) -> None:
        """Drops what it remembers of the saves, after a write that another tab beat."""
        language = (_APP / "language.txt").read_text(encoding="utf-8") or None
        self._pages = AppPages(self._catalog, _STORE / "saves", _APP, language)

    def handle(
        self, method: str, url: str, form: str, files: Iterable[Any], languages: str
    ) -> tuple[int, str, bytes]:
        """`form` is URL-encoded, and each file is a JavaScript object. Languages and headers are JSON."""
        response = self._respond(request_of(method, url, form, json.loads(languages)), list(files))
        return response.status, json.dumps(response.headers), response.body

    def _respond(self, request: Request, files: list[Any]) -> Response:
        for file in files:
            if file.content is None:
                with self._pages.in_language_of(request):
                    message = _("`{file}` could not be read. Choose it again.")
                    return rendering.error_page(400, message.format(file=file.name))
        if request.path.startswith("/new/") and sum(file.content.byteLength for file in files) > UPLOAD_BYTES:
            with self._pages.in_language_of(request):
                message = _("The files may hold {most} MB in all.")
                return rendering.error_page(413, message.format(most=UPLOAD_BYTES // 10**6))
        uploads = {file.field: (file.name, file.content.to_bytes()) for file in files}
        return self._pages.handle(replace(request, uploads=uploads))


def request_of(method: str, url: str, form: str, languages: dict[str, Any]) -> Request:
    """From what `static/navigation.js` sends."""
    path, query = url.partition("?")[::2]
    return Request(
        method, unquote(path), _form(query), _form(form), {}, languages["remembered"], languages["device"]
    )


def _form(encoded: str) -> Form:
    return Form(parse_qsl(encoded, keep_blank_values=True))


def prepare_engine(folder: Path) -> None:
    """`folder` is the cache: one for each engine, since it cannot tell engines apart by their bytecode."""
    rendering.templates.loader = ModuleLoader(_APP / "templates")
    rendering.templates.globals["script_words"] = script_words
    folder.mkdir(parents=True, exist_ok=True)
    for other in set(folder.parent.iterdir()) - {folder}:
        shutil.rmtree(other)
    # Lark takes its tables only from the path at which they were made, in `export/compile.mjs`.
    os.environ["AUTOMA_CACHE"] = "/cache"
    os.symlink(folder, "/cache")
    if (_APP / "parser.cache").exists() and not (folder / "parser.cache").exists():
        (folder / "parser.cache").symlink_to(_APP / "parser.cache")
