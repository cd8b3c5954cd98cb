"""Chooses the language of a page, and lists the others for its menu."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import quote, urlencode

from automa.game.languages import Languages
from automa.web.pages.http import LANGUAGE, Form
from dsl.diagnostics import AutomaError
from dsl.text import i18n


class MenuItem(NamedTuple):
    catalog: i18n.Catalog
    has_rules: bool  # or else only the program's own words


@dataclass(frozen=True)
class LanguageChoice:
    """`offered` are the languages of each ruleset that the page is about."""

    offered: Sequence[Languages]
    code: str
    path: str = "/"  # to which the menu leads back
    query: Form | None = None

    def language(self) -> tuple[i18n.Language, AutomaError | None]:
        """If its file is broken, the rules stay as they are written, and this also gives the fault."""
        best = max(self.offered, key=lambda each: (each.has_rules_in(self.code), self.code in each.codes))
        try:
            return best.get(self.code), None
        except AutomaError as fault:
            with suppress(AutomaError):
                return best.get(), fault
            return i18n.UNTRANSLATED, fault

    def menu(self) -> list[MenuItem]:
        found: dict[str, MenuItem] = {}
        for languages in self.offered:
            for catalog in languages.menu():
                if catalog.code not in found or not found[catalog.code].has_rules:
                    found[catalog.code] = MenuItem(catalog, languages.has_rules_in(catalog.code))
        return sorted(found.values(), key=lambda item: item.catalog.name)

    def address(self, code: str | None = None) -> str:
        """Of the same page, and with a `code` in that language."""
        pairs = [pair for pair in (self.query or Form()).pairs if pair[0] != LANGUAGE]
        query = urlencode([*pairs, (LANGUAGE, code)] if code else pairs)
        return quote(self.path) + (f"?{query}" if query else "")


current: ContextVar[tuple[LanguageChoice, AutomaError | None]] = ContextVar("language choice")


def best_code(offered: Sequence[Languages], asked_for: Sequence[str], device: Sequence[str]) -> str:
    """Of the device's languages, one that the rules are translated into beats one for the buttons alone."""
    codes = list(dict.fromkeys(code for each in offered for code in each.codes))
    if code := i18n.best_match(asked_for, codes):
        return code
    code = i18n.best_match(
        device, [code for code in codes if any(each.has_rules_in(code) for each in offered)]
    )
    if code and any(each.has_rules_in(code) and each.own != code for each in offered):
        return code
    return i18n.best_match(device, codes) or offered[0].own


def starting_language(offered: Sequence[Languages], wanted: str) -> str:
    """The code of `--language`. Raises InputError, or RulesError for a broken file."""
    translations = {code: file for each in offered for code, file in each.translations.items()}
    own = next((each.own for each in offered if i18n.best_match([wanted], [each.own])), offered[0].own)
    return Languages(own, translations).get(wanted).chosen.code


@contextmanager
def using(choice: LanguageChoice) -> Iterator[None]:
    language, fault = choice.language()
    token = current.set((choice, fault))
    try:
        with i18n.using(language):
            yield
    finally:
        current.reset(token)


@contextmanager
def for_one_ruleset(languages: Languages) -> Iterator[None]:
    """Its texts in the page's language, on a page that lists several rulesets."""
    page, rules = i18n.current(), i18n.UNTRANSLATED.rules
    if page.chosen.code in languages.translations:
        with suppress(AutomaError):
            rules = languages.get(page.chosen.code).rules
    is_same = rules is page.rules or not (rules.messages or page.rules.messages)
    with i18n.using(page if is_same else i18n.Language(page.chosen, page.program, rules)):
        yield
