"""The licences of all the software that the app ships."""

from importlib import metadata
from pathlib import Path

from automa.export import pyodide
from automa.export.archives import Contents, unzipped

_LICENCE_FILES = r"(?i)[^/]+-info/(.*/)?(licen[cs]e|copying|notice)[^/]*"
_RULE = "\n\n" + "=" * 32 + "\n"


def licences(wheels: Contents) -> str:
    """Pyodide's files come without theirs, so `licences/` holds those."""
    parts = [
        "This app is made of the software below. Each ruleset's own credits are on its About page.\n"
        f"The source of Pyodide {pyodide.VERSION} is at https://github.com/pyodide/pyodide. "
        "Parts of Python's standard library and of the other libraries are left out."
    ]
    ours = metadata.distribution("automa-rules")
    parts.append(f"{ours.name} {ours.version}\n\n{(ours.read_text('licenses/LICENSE') or 'MIT').strip()}")
    for name, wheel in wheels.items():
        found = (text.decode().strip() for text in unzipped(wheel, _LICENCE_FILES).values())
        parts.append("\n\n".join([" ".join(name.split("-")[:2]), *found]))
    texts = sorted(Path(__file__).with_name("licences").glob("*.txt"))
    return _RULE.join([*parts, *(path.read_text(encoding="utf-8").rstrip() for path in texts)]) + "\n"
