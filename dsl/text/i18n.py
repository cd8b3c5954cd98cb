"""The language that words are shown in. As in gettext, a front end sets it once, and `_` reads it.

Texts become words only when they are shown, so the language never reaches a game's state.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeVar

from dsl.text.wording import shortened

_T = TypeVar("_T")

DEFAULT = "en"
LIKELY_SUBTAGS = Path(__file__).with_name("likely_subtags.json")  # a file, since the phone has no Babel

_SCRIPTS = {
    "latin": "Latn",
    "cyrillic": "Cyrl",
    "arabic": "Arab",
    "devanagari": "Deva",
}  # after gettext's `@`

# Between two items; then, in a longer list, after the first, in the middle and before the last.
_ENGLISH_LISTS = {"and": [" and ", ", ", ", ", " and "], "or": [" or ", ", ", ", ", " or "]}


@dataclass(eq=False)
class Catalog:
    """Translations into one language. Its fields are plain JSON, so that playing needs no PO reader."""

    code: str = DEFAULT  # as a browser writes it: pt-BR
    name: str = "English"  # in the language itself
    direction: str = "ltr"
    lists: dict[str, list[str]] = field(default_factory=lambda: _ENGLISH_LISTS)
    plural: str = "n != 1"  # gives the number of a plural form
    messages: dict[str, list[str]] = field(default_factory=dict)  # the forms of each, by `key`
    is_model_translated: bool = False

    def find(self, message: str, context: str | None = None) -> str | None:
        forms = self.messages.get(key(message, context))
        return forms[0] if forms else None

    def find_plural(self, one: str, other: str, count: int) -> str | None:
        """A file that states no rule may have fewer forms than its language. The last is the general one."""
        forms = self.messages.get(key(one, plural=other))
        return forms[min(plural_rule(self.plural)(abs(count)), len(forms) - 1)] if forms else None


@dataclass(eq=False)
class Language:
    """The program's own words, and a ruleset's. One that lacks the language stays as it is written."""

    chosen: Catalog = field(default_factory=Catalog)  # for its code, name and direction
    program: Catalog = field(default_factory=Catalog)
    rules: Catalog = field(default_factory=Catalog)


UNTRANSLATED = Language()
_current = ContextVar("language", default=UNTRANSLATED)
current = _current.get


@contextmanager
def using(language: Language) -> Iterator[None]:
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)


def untranslated(function: Callable[[], _T]) -> _T:
    """For words that count in a game, or that programs read."""
    if current() is UNTRANSLATED:
        return function()
    with using(UNTRANSLATED):
        return function()


def key(message: str, context: str | None = None, plural: str | None = None) -> str:
    if plural:
        return f"{message}\0{plural}"
    return f"{context}\x04{message}" if context else message


@cache
def plural_rule(formula: str) -> Callable[[int], int]:
    """Raises ValueError for anything but arithmetic on `n`."""
    from gettext import c2py

    rule = c2py(formula)

    def form(count: int) -> int:
        try:
            return rule(count)
        except ZeroDivisionError:
            return 0

    return form


def code_of(written: str) -> str | None:
    """As a browser writes it: `pt_br` is `pt-BR`, and `sr@latin` is `sr-Latn`. None if it is no code."""
    written, at, script = written.partition("@")
    language, *rest = written.replace("_", "-").split("-")
    rest = [_SCRIPTS.get(script.lower(), script), *rest] if at else rest
    if not re.fullmatch(r"[a-zA-Z]{2,3}(-[a-zA-Z0-9]{2,4}){0,2}", "-".join([language, *rest])):
        return None
    return "-".join([language.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def not_a_language(written: str) -> str:
    return f"`{shortened(written)}` is not the code of a language, such as fr, pl or pt-BR"


def best_match(wanted: Iterable[str], codes: Sequence[str]) -> str | None:
    """For the first wish that can be met, if only by another region's variety. Another script comes last."""
    in_another_script = None
    for wish in wanted:
        if wish in codes:
            return wish
        language = _likely(wish)[0]
        if related := [code for code in codes if _likely(code)[0] == language]:
            best = max(related, key=partial(_likeness, wish))
            if _likely(best)[1] == _likely(wish)[1]:
                return best
            in_another_script = in_another_script or best
    return in_another_script


def _likeness(wish: str, code: str) -> tuple[int, ...]:
    """The same script counts most, then the same region, and then a code that names no other region."""
    (_, *wanted), (_, *offered) = _likely(wish), _likely(code)
    wish_parts, code_parts = set(_subtags(wish)), set(_subtags(code))
    return *map(str.__eq__, wanted, offered), -len(code_parts - wish_parts), len(code_parts)


@lru_cache(maxsize=1024)
def _likely(code: str) -> tuple[str, str, str]:
    """Its language, script and region, with what is not said filled in: `zh-TW` is zh, Hant and TW."""
    language, *rest = map(str.lower, _subtags(code))
    script = next((part for part in rest[:1] if len(part) == 4), "")
    region = next((part for part in rest[bool(script) :][:1] if len(part) in (2, 3)), "")
    table = _likely_subtags()
    likely = table.get(f"{language}-{script or region}") or table.get(language, f"{language}--")
    language, usual_script, usual_region = likely.lower().split("-")
    return language, script or usual_script, region or usual_region


def _subtags(code: str) -> list[str]:
    return re.split("[-_]", code_of(code) or code)


@cache
def _likely_subtags() -> dict[str, str]:
    return dict(json.loads(LIKELY_SUBTAGS.read_bytes()))


# ---- The program's own words. A message may hold `{names}`, for `str.format`.


def _(message: str) -> str:
    return current().program.find(message) or message


def pgettext(context: str, message: str) -> str:
    """For a word that means different things in different places."""
    return current().program.find(message, context) or message


def ngettext(one: str, other: str, count: int) -> str:
    return current().program.find_plural(one, other, count) or (one if abs(count) == 1 else other)


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message


def and_list(items: Iterable[object]) -> str:
    return _list(items, "and")


def or_list(items: Iterable[object]) -> str:
    return _list(items, "or")


def _list(items: Iterable[object], conjunction: str) -> str:
    words = list(map(str, items))
    before = separators(current().program.lists[conjunction], len(words))
    return "".join(map(str.__add__, before, words))


def separators(pattern: Sequence[str], count: int) -> list[str]:
    """What stands before each item of a list."""
    two, start, middle, end = pattern
    return ["", two][:count] if count < 3 else ["", start, *[middle] * (count - 3), end]
