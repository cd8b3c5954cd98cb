"""Finds the rulesets that a saved game takes its pictures and its latest translations from."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from automa.game.languages import Describe, Languages, present_translations
from automa.game.rules import Rules
from automa.game.saves.translations import unpacked
from automa.presentation.gallery import Gallery
from automa.web.pages.catalog import CatalogEntry, closest


class GameRulesets:
    """`former` are rulesets that are no longer on offer, and are kept for the sake of their games."""

    def __init__(
        self, catalog: Mapping[str, CatalogEntry], former: Collection[CatalogEntry], describe: Describe
    ) -> None:
        self._catalog, self._former, self._describe = catalog, former, describe
        self._combined = lru_cache(maxsize=16)(self._combine)

    def gallery(self, rules: Rules) -> Gallery:
        entries = closest(self._entries(rules), *known_by(rules))
        return Gallery(
            rules.ruleset.looks,
            lambda name: next(filter(None, (each.picture(name) for each in entries)), None),
        )

    def languages(self, rules: Rules) -> Languages:
        return self._combined(rules, *(entry.languages() for entry in self._entries(rules)))

    def _combine(self, rules: Rules, *found: Languages) -> Languages:
        latest, *earlier = [each.translations for each in found] or [present_translations(rules)]
        earlier.append(unpacked(rules.saved_translations))
        return Languages(rules.ruleset.written_in, latest, self._describe, earlier)

    def _entries(self, rules: Rules) -> list[CatalogEntry]:
        """The closest on offer, and then the closest former one."""
        known = known_by(rules)
        return closest(self._catalog.values(), *known)[:1] + closest(self._former, *known)[:1]


def known_by(rules: Rules) -> tuple[str, str, list[str]]:
    return rules.name, rules.ruleset.title, [source.text for source in rules.bundle.rules]
