"""`python -m automa.translations [LANG...]` updates the template and each translation, or adds one.

It also copies CLDR's likely subtags and rules for plurals from Babel.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages.extract import extract_from_dir

from automa.game.languages import PROGRAM, TEMPLATE
from automa.project.translating import updated
from dsl.text.i18n import LIKELY_SUBTAGS
from dsl.translations import files, known_languages, locales
from dsl.translations.extraction import Entry, without_repeats
from dsl.translations.merging import merged

_ROOT = Path(__file__).parent.parent.parent
_SOURCES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]


def in_source() -> list[Entry]:
    return without_repeats(entry for package in ("automa", "interpreter", "dsl") for entry in _in(package))


def _in(package: str) -> Iterator[Entry]:
    options = {"**.html": {"silent": "false"}}
    found = extract_from_dir(
        _ROOT / package, _SOURCES, options, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, message, comments, context in found:
        one, other = (message, "") if isinstance(message, str) else message[:2]
        # Without lines, which every edit would move.
        yield Entry(one, other, context, [(f"{package}/{file}", 0)], [" ".join(comments)] if comments else [])


if __name__ == "__main__":
    tables = {LIKELY_SUBTAGS: locales.likely_subtags(), known_languages.TABLE: locales.plural_headers()}
    for path, table in tables.items():
        path.write_text(json.dumps(table, indent=0) + "\n", encoding="utf-8")
    entries = in_source()
    TEMPLATE.write_text(str(merged(None, entries, "Automa", None)), encoding="utf-8")
    for code in sorted({*files.by_code(PROGRAM), *sys.argv[1:]}):
        file, progress = updated(PROGRAM, code, entries, "Automa")
        Path(file.path).write_bytes(file.text.encode())
        print(f"{file.name}: {progress}")
