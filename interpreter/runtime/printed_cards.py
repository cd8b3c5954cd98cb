"""Lets a player who holds the real cards say which one came up, in place of the shuffle's.

The shuffle's order is a guess. When the player names a card, it changes places with the one that was guessed.
"""

from collections.abc import Iterable, Sequence, Sized
from dataclasses import dataclass
from typing import NamedTuple

from dsl.model import types
from dsl.source import Span
from dsl.text.i18n import N_
from interpreter.runtime.domains import Choices, choices
from interpreter.runtime.events import PileName
from interpreter.runtime.machine import SEAT, SHARED_CARDS, Machine
from interpreter.runtime.piles import Pile
from interpreter.runtime.prompts import Asker
from interpreter.runtime.values import Card, Function, Value, Words, computed, phrase

_Copy = tuple[int, Card]
_SHUFFLE_DECIDES = Function(lambda *_: None)


class Reveal(NamedTuple):
    """A card whose face has become known, after the event at `position`."""

    position: int
    seat: int | None
    card: Card
    exchanges: Sequence[tuple[Card, Card]]
    is_guessed: bool  # the player left it to the shuffle, and no draw follows to say which it was


@dataclass(eq=False)
class _Guess:
    """Stands for one face-down card on the table. `card` changes when the guess about it does."""

    card: Card


@dataclass
class _Held:
    """A card or a list in a local. The guesses in it may have changed by the time that it is read."""

    value: _Guess | tuple[Value, ...]


class PrintedCards:
    """A lot is the cards that were shuffled together. Until seen, they could be in each other's places."""

    def __init__(self, events: Sized, asks_faces: bool) -> None:
        self._events, self._asks_faces = events, asks_faces
        self._lots: dict[_Copy, int] = {}  # of the unseen cards
        self._shuffled: list[PileName] = []  # by lot
        self._guesses: dict[_Copy, _Guess] = {}
        self.reveals: list[Reveal] = []

    def shuffled(self, m: Machine, pile: Pile) -> None:
        """What is private has no printed cards, so there the app's own shuffle holds."""
        for card in () if pile.name.private else pile.cards:
            if not card.cards.marked("private"):
                self._lots.setdefault(_copy(m, card), len(self._shuffled))
        self._shuffled.append(pile.name)

    def reveal(self, m: Machine, pile: Pile, span: Span) -> None:
        """Brings the card that the player drew to the top of the pile."""
        self._identify(m, pile.cards[0], span, is_drawn=True)

    def look(self, m: Machine, value: Value, span: Span, in_any_order: bool) -> Value:
        """The card or the cards that really lie where these were guessed."""
        cards = value if type(value) is tuple else (value,)
        if in_any_order and set(self._candidates(m, cards)) <= set(cards):
            return value
        kept = self.hold(m, value)
        if type(kept) is _Held:
            for guess in kept.value if isinstance(kept.value, tuple) else (kept.value,):
                if type(guess) is _Guess:
                    self._identify(m, guess.card, span, is_drawn=False)
        return held(kept)

    def find(self, m: Machine, cards: Sequence[Card]) -> Sequence[Card]:
        """The player will search these out, and so know where they lie."""
        for card in cards if self._asks_faces else ():
            if _copy(m, card) in self._lots:
                self._note_seen(m, card, (), False)
        return cards

    def hold(self, m: Machine, value: Value) -> Value:
        """Wraps cards for a local to keep without looking at them. `held` gives the value back."""
        if not self._asks_faces:
            return value
        if type(value) is tuple:
            m.steps -= len(value)
            return _Held(tuple(self._guess(m, card) or card for card in value))
        return _Held(guess) if (guess := self._guess(m, value)) else value

    def _guess(self, m: Machine, card: Card | None) -> _Guess | None:
        if card is None or _copy(m, card) not in self._lots:
            return None
        return self._guesses.setdefault(_copy(m, card), _Guess(card))

    def _identify(self, m: Machine, guessed: Card, span: Span, is_drawn: bool) -> None:
        if _copy(m, guessed) not in self._lots:
            return
        pile: Pile | None = m.state[guessed.home].get(guessed)
        if pile and pile.name.private:  # on the table, its cards have gone back in the box
            pile, is_drawn = None, False
        beside = pile.cards if pile else [guessed]
        domain = _answers(self._candidates(m, beside), [guessed, *beside])
        m.steps -= len(self._lots)
        name = pile.name if pile else self._shuffled[self._lots[_copy(m, guessed)]]
        text = _question(guessed, pile, name, is_drawn)
        named = _ask(m, name, text, domain, span) if domain.values[2:] else guessed
        card, exchanges = named or guessed, []
        if card not in beside:
            lot = self._lots[_copy(m, card)]
            exchanges.append((card, next(each for each in beside if self._lots.get(_copy(m, each)) == lot)))
        if not exchanges or exchanges[0][1] is not guessed:
            exchanges.append((card, guessed))
        for pair in exchanges:
            self._exchange(m, *pair)
        self._note_seen(m, card, exchanges, not (named or is_drawn))

    def _note_seen(
        self, m: Machine, card: Card, exchanges: Sequence[tuple[Card, Card]], is_guessed: bool
    ) -> None:
        del self._lots[_copy(m, card)]
        self._guesses.pop(_copy(m, card), None)
        seat = m.state[SEAT] if m.states[1:] and card.home != SHARED_CARDS else None
        self.reveals.append(Reveal(len(self._events) - 1, seat, card, exchanges, is_guessed))

    def _candidates(self, m: Machine, cards: Iterable[Card]) -> list[Card]:
        """All that these could be, in the order of their sets, which gives nothing away."""
        lots = {self._lots.get(_copy(m, card)) for card in cards}
        found = [
            card for (seat, card), lot in self._lots.items() if lot in lots and (seat, card) == _copy(m, card)
        ]
        return sorted(found, key=lambda card: (card.cards.name, isinstance(card.id, str), card.id))

    def _exchange(self, m: Machine, one: Card, other: Card) -> None:
        piles = [m.state[card.home].get(card) for card in (one, other)]
        spots = [pile and pile.cards.index(card) for card, pile in zip((one, other), piles, strict=True)]
        guesses = [self._guesses.pop(_copy(m, card), None) for card in (one, other)]
        for card, pile, index, guess in zip((other, one), piles, spots, guesses, strict=True):
            m.state[card.home][card] = pile
            if pile:
                pile.cards[index] = card
                m.unsettled |= pile.store.watched
            if guess:
                guess.card, self._guesses[_copy(m, card)] = card, guess


def held(value: Value) -> Value:
    if type(value) is not _Held:
        return value
    if isinstance(value.value, _Guess):
        return value.value.card
    return tuple(each.card if type(each) is _Guess else each for each in value.value)


def hold_each(m: Machine, cards: Sequence[Card]) -> Sequence[Value]:
    """Wraps each card for a loop, which looks at one only if it gets that far."""
    return [m.dealer.hold(m, card) for card in cards] if m.dealer else cards


def _answers(candidates: list[Card], nearest: list[Card]) -> Choices:
    """Of copies that are alike, the player's answer takes the first that is among the `nearest`."""
    unseen = set(candidates)
    first = {card.copies[0]: card for card in reversed(nearest) if card in unseen}
    return choices(
        [*(first.get(card.copies[0], card) for card in candidates), None], types.Optional(candidates[0].type)
    )


def _ask(m: Machine, pile: PileName, text: Words, domain: Choices, span: Span) -> Card | None:
    help = phrase(N_("Answer {none} to let the shuffle decide."), none=phrase(N_("none")))
    asker = Asker(pile.symbol.name, span, assume=_SHUFFLE_DECIDES)
    card: Card | None = asker.ask(m, pile.key, domain, text, help)
    return card


def _question(card: Card, pile: Pile | None, name: PileName, is_drawn: bool) -> Words:
    position = pile.cards.index(card) + 1 if pile else 0
    if is_drawn:
        message = N_('Draw a card from the "{pile}" pile. Which is it?')
    elif pile is None:
        message = N_('Look at the card from the "{pile}" pile that went back in the box. Which is it?')
    elif position == 1:
        message = N_('Look at the top card of the "{pile}" pile. Which is it?')
    elif position == len(pile.cards):
        message = N_('Look at the bottom card of the "{pile}" pile. Which is it?')
    else:
        message = N_('Look at card {position} from the top of the "{pile}" pile. Which is it?')
    return phrase(message, pile=computed(lambda: name.label), position=str(position))


def _copy(m: Machine, card: Card) -> _Copy:
    """Each automa has its own copy of a card that is not shared."""
    return (0 if card.home == SHARED_CARDS else m.state[SEAT]), card
