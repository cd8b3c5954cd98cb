"""Keeps what is worked out in advance from showing a card that lies face down."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn

from dsl.analysis.facts import facts
from dsl.model.ruleset import Ruleset
from dsl.source import Span
from interpreter.runtime.machine import Machine
from interpreter.runtime.piles import Pile
from interpreter.runtime.values import Card, Value, cards_in


@dataclass
class NoPeeking:
    """A dealer that calls `stop` before any card is turned over."""

    ruleset: Ruleset
    stop: Callable[[Span | None], NoReturn]  # takes the place that looks, unless it moves cards

    def shuffled(self, m: Machine, pile: Pile) -> None:
        self.stop(None)

    def reveal(self, m: Machine, pile: Pile, span: Span) -> None:
        self.stop(None)

    def look(self, m: Machine, value: Value, span: Span, in_any_order: bool) -> Value:
        for card in cards_in(value):
            pile = m.state[card.home].get(card)
            if not (pile and facts(self.ruleset).is_face_up(pile.store.symbol)):
                self.stop(span)
        return value

    def find(self, m: Machine, cards: Sequence[Card]) -> Sequence[Card]:
        return cards

    def hold(self, m: Machine, value: Value) -> Value:
        return value
