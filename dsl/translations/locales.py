"""What Unicode's CLDR knows of a language, through Babel."""

from collections import defaultdict
from contextlib import suppress

from babel import Locale, UnknownLocaleError
from babel.core import get_global
from babel.lists import format_list
from babel.localedata import locale_identifiers
from babel.messages.plurals import get_plural

from dsl import plurals
from dsl.text.i18n import Catalog
from dsl.text.wording import capitalised
from dsl.translations.known_languages import without_script


def empty_catalog(code: str) -> Catalog | None:
    """None if there is no such language."""
    try:
        locale = Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        return None
    lists = {"and": _separators(locale, "standard"), "or": _separators(locale, "or")}
    name = capitalised(locale.get_display_name() or code)
    if locale.language == "en":  # as the rules' own lists are, without a comma before "and"
        return Catalog(code, name)
    return Catalog(code, name, locale.text_direction, lists, get_plural(locale).plural_expr)


def plural_headers() -> dict[str, str]:
    """Each rule for plurals, with the codes that have it. Old and unofficial codes count, such as `en-UK`."""
    places: dict[str, set[str]] = defaultdict(set)
    for name in (*locale_identifiers(), *get_global("likely_subtags")):
        language, _, region = without_script(name.replace("_", "-")).partition("-")
        places[language] |= {
            region,
            *(old for old, new in get_global("territory_aliases").items() if new[0] == region),
        }
    places |= {
        old: places.get(new.partition("_")[0], set()) for old, new in get_global("language_aliases").items()
    }
    names = [f"{language}_{region}".strip("_") for language in places for region in places[language]]
    codes = defaultdict(set)
    for name in (*names, *locale_identifiers()):
        with suppress(UnknownLocaleError, ValueError):
            found = get_plural(Locale.parse(name))
            codes[str(plurals.Rule(found.num_plurals, found.plural_expr))].add(
                without_script(name.replace("_", "-"))
            )
    return {header: " ".join(sorted(codes[header] - {""})) for header in sorted(codes)}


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


def _separators(locale: Locale, style: str) -> list[str]:
    two, four = (format_list(["\0"] * count, style, locale).split("\0")[1:-1] for count in (2, 4))  # type: ignore[arg-type]
    return [*two, *four]
