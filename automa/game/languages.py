"""The languages that a ruleset can be played in: its own, those of its translations, and the program's."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from automa.game.rules import Rules, locate
from automa.game.saves.translations import Files, obsolete_entries, unpacked, without_notes
from dsl.diagnostics import AutomaError
from dsl.files.bundle import Bundle, files_at
from dsl.files.folders import Folder
from dsl.model import nodes
from dsl.source import Source
from dsl.text import i18n
from dsl.text.i18n import Catalog, Language
from dsl.text.wording import listed, shortened
from dsl.translations import files
from interpreter.runtime.errors import InputError

PROGRAM = Bundle((), Folder(Path(__file__).parent.parent))  # its translations lie as a ruleset's do
TEMPLATE = Path(__file__).parent.parent / files.FOLDER / "automa.pot"

Describe = Callable[[str], Catalog | None]


def from_cldr(code: str) -> Catalog | None:
    """An empty catalog, with the language's name, direction, lists and plurals. None if it is unknown."""
    if code == "en":
        return Catalog()
    from dsl.translations import locales

    return locales.empty_catalog(code)


def files_of(bundle: Bundle) -> Files:
    return {code: cache(partial(files.read, bundle, name)) for code, name in files.by_code(bundle).items()}


@cache
def program_files() -> Files:
    return files_of(PROGRAM)


def template() -> Source:
    """The program's own words, for a language that it lacks."""
    return Source(TEMPLATE.name, str(TEMPLATE), TEMPLATE.read_text(encoding="utf-8"))


class Languages:
    """Without arguments, those of the program alone. It keeps what it has read.

    A text that `translations` lack is taken from `earlier` ones, of which the latest come first.
    """

    def __init__(
        self,
        written_in: str = "en",
        translations: Files | None = None,
        describe: Describe = from_cldr,
        earlier: Sequence[Files] = (),
    ) -> None:
        self.own, self._versions = written_in, [translations or {}, *earlier]
        self.translations: Files = {
            code: read for each in reversed(self._versions) for code, read in each.items()
        }
        self._describe = cache(describe)
        self._loaded: dict[str, Language] = {}

    @classmethod
    def of(cls, rules: Rules) -> "Languages":
        return cls(
            rules.ruleset.written_in,
            present_translations(rules),
            earlier=[unpacked(rules.saved_translations)],
        )

    @property
    def codes(self) -> list[str]:
        """The ruleset's own comes first."""
        others = sorted({"en", *self.translations, *program_files()})
        return list(dict.fromkeys([self.own, *others]))

    def has_rules_in(self, code: str) -> bool:
        """If not, only the program's own words are in that language."""
        return code == self.own or code in self.translations

    def menu(self) -> list[Catalog]:
        """One without messages for each language that can be read."""
        found = []
        for code in self.codes:
            with suppress(AutomaError):
                sources = [each[code]() for each in (self.translations, program_files()) if code in each]
                is_marked = code != self.own and any(map(files.is_model_translated, sources))
                found.append(replace(self._empty(code), is_model_translated=is_marked))
        return found

    def get(self, wanted: str | None = None) -> Language:
        """The ruleset's own, unless another is wanted. Raises InputError, or RulesError for a broken file."""
        code = self.own if wanted is None else i18n.best_match([wanted], self.codes)
        if code is None:
            known = listed(self.codes, most=100)
            raise InputError(f"there is no translation into `{shortened(str(wanted))}`: give {known}")
        if code not in self._loaded:
            is_plain = code == self.own == "en" and code not in self.translations
            self._loaded[code] = i18n.UNTRANSLATED if is_plain else self._load(code)
        return self._loaded[code]

    def _load(self, code: str) -> Language:
        from dsl.translations import po

        related = i18n.best_match([code], ["en", *program_files()])
        program, rules = self._empty(related or "en"), self._empty(self.own)
        if related and related in program_files():
            built_in = po.read(program_files()[related]())
            program = replace(program, messages=built_in.rules, plural=built_in.plural or program.plural)
        if code in self.translations:
            own = po.read(self.translations[code]())
            rules = replace(self._empty(code), messages=own.rules)
            rules.plural = own.plural or rules.plural
            if own.program and not related:
                program = replace(rules, messages=own.program)
            self._add_earlier(rules)
        return Language(self._empty(code), program, rules)

    def _add_earlier(self, catalog: Catalog) -> None:
        """Obsolete entries count too: a save of format 1 has only those for a text that was reworded."""
        from dsl.translations import po

        latest, *earlier = (each[catalog.code] for each in self._versions if catalog.code in each)
        for read in (*earlier, latest):
            with suppress(AutomaError):
                is_same = read is latest or without_notes(read().text) == without_notes(latest().text)
                found = po.read(latest() if is_same else read())
                forms = _same_forms(found.plural or self._empty(catalog.code).plural, catalog.plural)
                _add(catalog, found.rules, forms)
                _add(catalog, po.read(obsolete_entries(read())).rules, forms)

    def _empty(self, code: str) -> Catalog:
        if catalog := self._describe(code):
            return catalog
        raise InputError(i18n.not_a_language(code))


def _add(catalog: Catalog, messages: dict[str, list[str]], forms: list[int]) -> None:
    """Those that it lacks, with each plural's `forms` in that order."""
    catalog.messages = catalog.messages | {
        key: texts if len(texts) == 1 else [texts[form % len(texts)] for form in forms]
        for key, texts in messages.items()
        if key not in catalog.messages
    }


def _same_forms(old: str, new: str) -> list[int]:
    """For each form of the `new` rule for plurals, the `old` rule's form for the same number."""
    samples = {i18n.plural_rule(new)(count): count for count in (10**6, *range(200, -1, -1))}
    return [i18n.plural_rule(old)(samples.get(form, 0)) for form in range(max(samples) + 1)]


def present_translations(rules: Rules) -> Files:
    """For rules from a save, those of a bundled or nearby ruleset with the same name and title."""
    if not rules.bundle.is_saved:
        return files_of(rules.bundle)
    if re.search(r"[/\\]", rules.name):  # a save may be a stranger's
        return {}
    title = next(each for each in rules.ruleset.declarations if isinstance(each, nodes.Title))
    with suppress(AutomaError):
        bundle = Bundle((), files_at(rules.source or locate(rules.name)))
        found = files_of(bundle)
        if rules.source or (found and title.text.span.text in bundle.source(title.span.source.name).text):
            return found
    return {}
