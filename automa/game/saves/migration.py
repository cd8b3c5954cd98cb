"""Brings a save of format 1 up to date. That format left the meaning of a missing field to the reader."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from dsl.text.wording import spaced
from interpreter.options import Settings
from interpreter.playthrough import Entry, Playthrough, Prompt, with_checksums
from interpreter.program import Program
from interpreter.runtime.domains import Domain, Lists, looks_like_none
from interpreter.runtime.errors import InputError
from interpreter.runtime.prompts import Question
from interpreter.runtime.values import Json, Value

_DEFAULTS = {"printed_cards": False, "asks_faces": False, "follows_rules": False}


@dataclass(frozen=True)
class Migration:
    """What only a replay can bring up to date."""

    none_words: frozenset[int] = frozenset()  # the moves in which a word such as `null` meant none
    has_spaced_ids: bool = False  # its checksums cover texts in which the id `A-01` is "A 01"

    def applied(
        self, program: Program, settings: Settings, seed: int, journal: Sequence[Entry]
    ) -> Sequence[Entry]:
        """Raises ReplayError."""
        if self.none_words:
            journal = self._with_nones(program, settings, seed, journal)
        if self.has_spaced_ids and any(card.label != spaced(card.id) for card in program.cards):
            Playthrough(program, settings, seed, journal).run()  # raises if a move does not fit
            journal = with_checksums(program, settings, seed, journal)
        return journal

    def _with_nones(
        self, program: Program, settings: Settings, seed: int, journal: Sequence[Entry]
    ) -> Sequence[Entry]:
        moves = list(journal)

        def respond(game: Playthrough, prompt: Prompt) -> Entry | None:
            number = len(game.journal)
            if number in self.none_words and number < len(moves):
                moves[number] = _as_meant(moves[number], prompt)
            return moves[number] if number < len(moves) else None

        Playthrough(program, settings, seed).run(respond)
        return moves


def upgraded(document: dict[str, Any]) -> tuple[dict[str, Any], Migration]:
    """Damage is left as it is, for the schema to find."""
    if document["format"] != 1:
        return document, Migration()
    none_words, journal = set(), document.get("journal")
    for number, entry in enumerate(journal if isinstance(journal, list) else ()):
        if isinstance(entry, dict):
            if not entry.pop("literal", False) and _has_none_word(entry.get("value")):
                none_words.add(number)
            if entry.get("kind") == "correct":
                entry["alone"] = True
    migration = Migration(frozenset(none_words), "summary" not in document)
    return {**_DEFAULTS, **document, "format": 2, "edition": 1}, migration


def _has_none_word(written: Json) -> bool:
    return any(map(_has_none_word, written)) if isinstance(written, list) else looks_like_none(written)


def _as_meant(entry: Entry, prompt: Prompt) -> Entry:
    try:
        if isinstance(prompt, Question):
            return replace(entry, value=_rewritten(prompt.domain, prompt.domain.read(entry.value)))
        report = prompt.report(entry.name, entry.value, entry.seat)
        return replace(entry, value=list(map(_rewritten, report.event.domains, report.arguments)))
    except InputError:  # the replay says that it does not fit
        return entry


def _rewritten(domain: Domain, value: Value) -> Json:
    if isinstance(domain, Lists) and value:
        return [_rewritten(domain.item, item) for item in value]
    written = domain.write(value)
    return None if domain.optional and looks_like_none(written) else written
