"""What Unicode's CLDR knows of a language, through Babel."""

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.lists import format_list
from babel.localedata import locale_identifiers
from babel.messages.plurals import get_plural

from dsl import plurals
from dsl.text.i18n import Catalog
from dsl.text.wording import capitalised


def empty_catalog(code: str) -> Catalog | None:
    """None if there is no such language."""
    try:
        locale = _locale(code)
    except (UnknownLocaleError, ValueError):
        return None
    lists = {"and": _separators(locale, "standard"), "or": _separators(locale, "or")}
    name = capitalised(locale.get_display_name() or code)
    if locale.language == "en":  # as the rules' own lists are, without a comma before "and"
        return Catalog(code, name)
    return Catalog(code, name, locale.text_direction, lists, get_plural(locale).plural_expr)


def plural_rules(code: str) -> list[plurals.Rule]:
    """Those that suit the language. The first is for a new file, which needs no form for exact millions."""
    found = get_plural(_locale(code))
    whole = plurals.Rule(found.num_plurals, found.plural_expr)
    if not whole.has_millions:
        return [whole]
    return [plurals.Rule(2, "(n > 1)" if 0 in whole.samples[0] else "(n != 1)"), whole]


def likely_subtags() -> dict[str, str]:
    """For each language that can be translated into, by lower-case code. An old code gives today's."""
    languages = {name.partition("_")[0] for name in locale_identifiers()}
    table = {
        old: new for old, new in get_global("likely_subtags").items() if old.partition("_")[0] in languages
    }
    for old, new in get_global("language_aliases").items():
        if len(old) == 2 and (full := table.get(new)):
            table[old] = full
    table["nb"] = table["no"]  # CLDR keeps Bokmål's words under Norwegian
    return {old.replace("_", "-").lower(): new.replace("_", "-") for old, new in sorted(table.items())}


def _locale(code: str) -> Locale:
    return Locale.parse(code, sep="-")


def _separators(locale: Locale, style: str) -> list[str]:
    two, four = (format_list(["\0"] * count, style, locale).split("\0")[1:-1] for count in (2, 4))  # type: ignore[arg-type]
    return [*two, *four]
