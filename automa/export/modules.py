"""Chooses the Python files that the app ships."""

import io
import re
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from jinja2 import FileSystemLoader

from automa.export.archives import Contents, unzipped
from automa.game.languages import program_files
from automa.game.saves.translations import without_notes
from automa.web.pages import rendering

WEB = Path(rendering.__file__).parent.parent
TEMPLATES = rendering.templates.overlay(
    loader=FileSystemLoader([WEB / "pages" / "templates", WEB / "app" / "templates"])
)

_OUR_PACKAGES = ("automa", "dsl", "grammar", "interpreter", "rulesets")
_OURS = re.compile(
    r"(automa|automa/project|automa/web|rulesets)/__init__\.py|automa/(game/|presentation/|web/app/|web/pages/)"
    r"|dsl/(?!codes/|formatting/|lint/|translations/(?!__init__|files|po\.))|grammar/|interpreter/"
)
_CODE = (".py", ".lark", ".json")

# Of the wheels. Only rpds needs its native code: the others have Python to fall back on.
_NEEDED = r".*\.(py|lark)|rpds/.*\.so|jsonschema_specifications/schemas/.*"

# Modules that no page comes near.
_UNUSED = """
    __phello__ _pydatetime _pyio _pyrepl _sysconfigdata__emscripten_wasm32-emscripten _threading_local
    antigravity argparse asyncio.__main__ asyncio.proactor_events asyncio.tools asyncio.windows_events
    asyncio.windows_utils bdb cProfile cmd code compileall concurrent.futures.interpreter
    concurrent.futures.process concurrent.interpreters configparser ctypes doctest email filecmp fileinput
    ftplib getopt http imaplib importlib.metadata importlib.simple json.tool logging.config logging.handlers
    mailbox modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty
    py_compile pyclbr pydoc quopri rlcompleter sched shelve smtplib socketserver sqlite3 statistics symtable
    sysconfig tabnanny tarfile this timeit tomllib trace tracemalloc unittest urllib.request
    urllib.robotparser wave webbrowser wsgiref xml.dom xml.sax xmlrpc zipapp zoneinfo

    charset_normalizer.cli jinja2.ext jinja2.meta jinja2.nativetypes jinja2.sandbox jsonschema.__main__
    jsonschema.benchmarks jsonschema.cli jsonschema.tests jsonschema_specifications.tests lark.__pyinstaller
    lark.reconstruct lark.tools lark.tree_matcher lark.tree_templates markdown_it.cli platformdirs.android
    platformdirs.macos platformdirs.pytest_plugin platformdirs.windows pyodide.console pyodide.http
    referencing.tests
"""
# Those that the interpreter has inside it as well.
BUILT_IN = """
    _collections_abc _sitebuiltins abc codecs genericpath importlib._bootstrap importlib._bootstrap_external
    ntpath os posixpath runpy site stat zipimport
"""
UNUSED_PATHS = tuple(
    name.replace(".", "/") + end for name in (_UNUSED + BUILT_IN).split() for end in ("/", ".py")
)


def library(runtime: Contents, wheels: Contents) -> Contents:
    """Python's standard library, and the libraries that we use."""
    files: Contents = {}
    for content in runtime["python_stdlib.zip"], *wheels.values():
        files |= unzipped(content, _NEEDED)
    return {name: content for name, content in files.items() if not name.startswith(UNUSED_PATHS)}


def engine() -> Contents:
    """Our own code that play needs, with its translations, and the templates turned into Python."""
    found = (each for package in _OUR_PACKAGES for each in package_files(package))
    files = {name: path.read_bytes() for name, path in found if _OURS.match(name) and name.endswith(_CODE)}
    for code, read in program_files().items():
        files[f"automa/translations/{code}.po"] = without_notes(read().text).encode()
    compiled = io.BytesIO()
    TEMPLATES.compile_templates(compiled, ignore_errors=False)  # type: ignore[arg-type]
    return files | {f"templates/{name}": code for name, code in unzipped(compiled.getvalue()).items()}


def text(path: Path) -> bytes:
    """With Unix line ends: git would change others on the way to a host, and so the file's hash."""
    return path.read_text(encoding="utf-8").encode()


def package_files(package: str) -> Iterator[tuple[str, Path]]:
    spec = find_spec(package)
    assert spec and spec.origin
    folder = Path(spec.origin).parent
    for path in sorted(folder.rglob("*")):
        if path.is_file() and "__pycache__" not in path.parts:
            yield path.relative_to(folder.parent).as_posix(), path
