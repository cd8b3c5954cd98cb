"""A player who may do anything that the screen allows, and leans to what no game has tried yet."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from dsl.diagnostics import RulesError
from dsl.model import types
from interpreter.corrections import Correctable, Correction, correctable, correction
from interpreter.playthrough import Entry, Playthrough, Prompt, answered, assumed, corrected, reported
from interpreter.runtime import chance, domains
from interpreter.runtime.errors import InputError
from interpreter.runtime.forms import Form
from interpreter.runtime.machine import SEAT
from interpreter.runtime.prompts import Question, Report, Wait
from interpreter.runtime.values import Value

_T = TypeVar("_T")

_ANY_NUMBER = (0, 1, 2, 3, 4, 5, 7, 10, 20, -1)
_ANY_TEXT = ("a", "Some words", "")
_FEW = 24  # values, of which each is tried in turn
_FARTHEST_CORRECTION = 3


class Dice:
    """Only `random()` is the same in every Python. It remembers what has been tried, over all games."""

    def __init__(self) -> None:
        self.roll = Random(0).random
        self.tried: Counter[Hashable] = Counter()
        self.just_corrected: Sequence[Value] = ()  # the keys

    def pick(self, items: Sequence[_T]) -> _T:
        item: _T = chance.pick(self.roll, items)
        return item

    def least_tried(self, place: Hashable, items: Sequence[_T], share: float = 0.6) -> _T:
        """That `share` of the time, and otherwise any. Of many items, it looks at a few."""
        if self.roll() < share:
            some = items if len(items) <= _FEW else [self.pick(items) for _ in range(_FEW)]
            counts = [self.tried[place, item] for item in some]
            least = min(counts)
            items = [item for item, count in zip(some, counts, strict=True) if count == least]
        item = self.pick(items)
        self.tried[place, item] += 1
        return item

    def value(self, place: Hashable, domain: domains.Domain, share: float = 0.6) -> Value:
        """Any that is allowed."""
        if isinstance(domain, domains.Choices):
            again = self.just_corrected and [each for each in domain.values if each in self.just_corrected]
            return self.least_tried(place, again if again and self.roll() < 0.6 else domain.values, share)
        if domain.optional and self.roll() < 0.25:
            return None
        if isinstance(domain, domains.Numbers):
            return self._number(place, domain.within, share)
        if isinstance(domain, Form):
            return domain.filled([self.value((place, part.name), part.domain) for part in domain.parts])
        return self._list(place, domain) if isinstance(domain, domains.Lists) else self.pick(_ANY_TEXT)

    def _number(self, place: Hashable, within: range | None, share: float) -> int:
        if within is None:
            return self.least_tried(place, _ANY_NUMBER, share)
        if self.roll() < 0.25:
            return self.pick((within[0], within[-1]))
        if types.size(within) <= _FEW or self.roll() < 0.5:
            return self.least_tried(place, within[:_FEW], share)
        return within[int(self.roll() * types.size(within))]

    def _list(self, place: Hashable, domain: domains.Lists) -> Value:
        length = self.pick((0, 1, 1, 2, 3, 5))
        written = [domain.item.write(self.value(place, domain.item)) for _ in range(length)]
        try:
            return domain.read(written)
        except InputError:
            return domain.pick(self.roll)


@dataclass(frozen=True)
class Habits:
    """How often a player does each thing. Games that differ in these reach more than alike ones do."""

    assumes: float = 1
    reports: float = 0
    corrects: float = 0
    repeats: float = 0  # the last answer to a question, or the last report: some faults need a streak
    at_a_wait: int = 3  # the most reports and corrections


class Player:
    def __init__(self, dice: Dice, habits: Habits, first_moves: Sequence[Entry], most_moves: int) -> None:
        self._dice, self._habits, self._first_moves, self._most_moves = dice, habits, first_moves, most_moves
        self._at_this_wait, dice.just_corrected = 0, ()
        self._last: dict[str | None, Entry] = {}

    def __call__(self, game: Playthrough, prompt: Prompt) -> Entry | None:
        made, dice, habits = len(game.journal), self._dice, self._habits
        if made < len(self._first_moves):
            return self._first_moves[made]
        if made >= self._most_moves:
            return None
        if isinstance(prompt, Wait):
            self._at_this_wait += 1
            if self._at_this_wait <= habits.at_a_wait and (entry := self._interruption(game, prompt)):
                return entry
            self._at_this_wait = 0
        if dice.roll() < habits.assumes and (entry := assumption(prompt)):
            return entry
        if isinstance(prompt, Wait):
            return reported(None)
        entry = self._again(game, prompt, prompt.name) or answered(
            prompt, dice.value(prompt.span, prompt.domain)
        )
        self._last[prompt.name] = entry
        return entry

    def _again(self, game: Playthrough, prompt: Prompt, name: str | None) -> Entry | None:
        last = self._last.get(name)
        return (
            last if last and self._dice.roll() < self._habits.repeats and fits(game, prompt, last) else None
        )

    def _interruption(self, game: Playthrough, wait: Wait) -> Entry | None:
        dice, habits = self._dice, self._habits
        if dice.roll() < habits.reports:
            if again := self._again(game, wait, None):
                return again
            offers = {(event.rule, state[SEAT]): (event, state) for event, state in wait.offers()}
            if offers:
                event, state = offers[dice.least_tried("report", list(offers))]
                values = (dice.value((event.rule, at), domain) for at, domain in enumerate(event.domains))
                self._last[None] = reported(Report(event, state, tuple(values)))
                return self._last[None]
        if dice.roll() < habits.corrects:
            secret = game.program.ruleset.secrets.state
            offered = correctable(game.program, game.machine)
            targets = {
                (each.name, each.seat, turn): each
                for each in offered
                if each.store.symbol not in secret
                for turn in range(min(1 + len(each.store.keys or ()) // 4, 5))  # more keys need more turns
            }
            if targets:
                return self._correction(game, wait, targets[dice.least_tried("correct", list(targets))])
        return None

    def _correction(self, game: Playthrough, wait: Wait, target: Correctable) -> Entry | None:
        dice, domain, store = self._dice, target.domain, target.store
        if store.keys == []:
            return None
        key = store.key_parts(dice.least_tried(target.name, store.keys)) if store.keys else ()
        now = target.value(key)
        if isinstance(domain, domains.Numbers):
            within, now = domain.within, now or 0
            near = range(now - _FARTHEST_CORRECTION, now + _FARTHEST_CORRECTION + 1)
            values = (
                [each for each in near if each in within] + [within[0], within[-1]] if within else [*near]
            )
            value = dice.pick([*values, None] if domain.optional else values)
        else:
            value = dice.value(target.name, domain)
        dice.just_corrected = key
        is_alone = target.has_effects and dice.roll() < 0.2
        return corrected(Correction(game.program, wait, target, key, value, is_alone))


def assumption(prompt: Prompt) -> Entry | None:
    """None if it is at fault, which no player would meet."""
    m = prompt.machine
    outer = m.state, m.acting, m.depth
    try:
        return assumed(prompt)
    except RulesError:
        m.state, m.acting, m.depth = outer
        return None


def fits(game: Playthrough, prompt: Prompt, move: Entry) -> bool:
    try:
        if isinstance(prompt, Question):
            prompt.domain.read(move.value)
        elif move.kind == "report":
            prompt.report(move.name, move.value, move.seat)
        elif move.kind == "correct":
            correction(game.program, prompt, move.name, move.value["key"], move.value["to"], move.seat, False)
    except InputError:
        return False
    return True
