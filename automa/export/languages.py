"""What the app knows of languages before it has read a translation."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import cache
from typing import NamedTuple

from babel.localedata import locale_identifiers
from babel.messages.plurals import PLURALS

from automa.export.modules import TEMPLATES
from automa.export.rulesets import Exported
from automa.game.languages import from_cldr
from automa.web.app.about import stand_ins
from automa.web.app.script_words import script_words
from automa.web.pages import language_choice
from automa.web.pages.language_choice import LanguageChoice, for_one_ruleset
from dsl.model import messages
from dsl.text import i18n

_described = cache(from_cldr)


class LoadingScreen(NamedTuple):
    catalog: i18n.Catalog
    html: str
    words: dict[str, str]


def descriptions(rulesets: Sequence[Exported]) -> bytes:
    """Also of the languages that a player's own zip may bring: all those whose plurals gettext knows."""
    with_scripts = filter(None, map(re.compile(r"([a-z]+)_[A-Z][a-z]{3}").fullmatch, locale_identifiers()))
    names = [*PLURALS, *(name[0] for name in with_scripts if name[1] in PLURALS)]
    codes = {name.replace("_", "-") for name in names} | set(_codes(rulesets))
    found = filter(None, map(_described, sorted(codes)))
    return json.dumps({catalog.code: asdict(catalog) for catalog in found}).encode()


def loading_screens(rulesets: Sequence[Exported], title: str, start: str | None) -> Iterator[LoadingScreen]:
    """The first is for a device whose languages the app lacks."""
    offered = [each.languages for each in rulesets]
    for code in dict.fromkeys([start or offered[0].own, *_codes(rulesets)]):
        with language_choice.using(LanguageChoice(offered, code)):
            html = TEMPLATES.get_template("loading.html").render(
                title=messages.translated(title), rulesets=list(map(_credits, rulesets))
            )
            screen = LoadingScreen(i18n.current().chosen, html, script_words())
        yield screen


def _codes(rulesets: Sequence[Exported]) -> list[str]:
    return [code for each in rulesets for code in each.languages.codes]


def _credits(ruleset: Exported) -> tuple[object, ...]:
    rules, languages = ruleset.rules, ruleset.languages
    with for_one_ruleset(languages):
        return rules.ruleset.label, ruleset.about, stand_ins(rules), languages.get().rules
