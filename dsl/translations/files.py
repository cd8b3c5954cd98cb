"""Finds a ruleset's PO files: `translations/LANG.po`."""

import re

from dsl.diagnostics import fault
from dsl.files.bundle import Bundle
from dsl.source import Source, whole_file
from dsl.text import i18n

FOLDER = "translations"
MODEL_TRANSLATED = "X-Model-Translated"  # a header

_FILE = re.compile(rf"{FOLDER}/([^/]+)\.po", re.IGNORECASE)


def names(bundle: Bundle) -> list[str]:
    return bundle.files_in(FOLDER, _FILE)


def code_in(name: str) -> str | None:
    named = _FILE.fullmatch(name)
    return (named and i18n.code_of(named[1])) or None


def by_code(bundle: Bundle) -> dict[str, str]:
    return {code: name for name in reversed(names(bundle)) if (code := code_in(name))}


def read(bundle: Bundle, name: str) -> Source:
    """Raises RulesError."""
    source = bundle.source(name)
    if source.is_windows_1252:
        raise fault("bad-translation", "this file is not UTF-8", whole_file(source.path), "save it as UTF-8")
    return source


def is_model_translated(source: Source) -> bool:
    return f'\n"{MODEL_TRANSLATED}: yes' in source.text
