"""Tells a player who uses the printed cards how to move them, without naming one that lies face down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from automa.game.rules import Rules
from dsl.analysis.facts import facts
from dsl.text.i18n import N_, _, ngettext
from interpreter.runtime import events
from interpreter.runtime.machine import SHARED_CARDS
from interpreter.runtime.printed_cards import PrintedCards
from interpreter.runtime.values import Card
from interpreter.runtime.wording import (
    all_of,
)

_Copy = tuple[int | None, Card]

# By what is moved, and then by where it goes. Each is a whole sentence, so that it can be translated.
_FROM_THE_BOX = {
    # Translators: in these instructions, {cards} is "card 3", "cards 3 and 4" or "2 face-down cards".
    "on": N_('Put {cards} on the "{target}" pile.'),
    "under": N_('Put {cards} under the "{target}" pile.'),
    "box": N_("Put {cards} back in the box."),
}
_SOME = {
    "on": N_('Put {cards} from the "{source}" pile on the "{target}" pile.'),
    "under": N_('Put {cards} from the "{source}" pile under the "{target}" pile.'),
    "box": N_('Put {cards} from the "{source}" pile back in the box.'),
}
_SOME_UNSEEN = {
    "on": N_('Put {cards} from the "{source}" pile, without looking, on the "{target}" pile.'),
    "under": N_('Put {cards} from the "{source}" pile, without looking, under the "{target}" pile.'),
    "box": N_('Put {cards} from the "{source}" pile, without looking, back in the box.'),
}
_ALL = {
    "on": N_('Put all of the "{source}" pile on the "{target}" pile.'),
    "under": N_('Put all of the "{source}" pile under the "{target}" pile.'),
    "box": N_('Put all of the "{source}" pile back in the box.'),
}
_ALL_UNSEEN = {
    "on": N_('Put all of the "{source}" pile, without looking, on the "{target}" pile.'),
    "under": N_('Put all of the "{source}" pile, without looking, under the "{target}" pile.'),
    "box": N_('Put all of the "{source}" pile, without looking, back in the box.'),
}


class _Place(NamedTuple):
    pile: events.PileName
    seat: int | None

    def __str__(self) -> str:
        return self.pile.label


class CardInstructions:
    """Follows the cards through a game's events, which must be given in order."""

    def __init__(self, rules: Rules, printed: PrintedCards) -> None:
        self._rules = rules
        self._reveals = {at: list(run) for at, run in groupby(printed.reveals, lambda each: each.position)}
        cards = [card for card in rules.program.cards if not card.cards.marked("private")]
        self._printed = {cards.type for cards in {card.cards for card in cards}}
        sets_and_ids = {(card.cards, card.type, card.id) for card in cards}
        self._sets_by_id = Counter((type, id) for _set, type, id in sets_and_ids)
        self._places: dict[_Copy, _Place | None] = {}  # none is the box
        self._unseen: set[_Copy] = set()

    def steps(self, position: int, event: events.Event, previous: events.Event) -> Iterator[str]:
        yield from self._steps(event, previous)
        for reveal in self._reveals.get(position, ()):
            for cards in reveal.exchanges:
                one, other = ((reveal.seat, card) for card in cards)
                self._places[one], self._places[other] = self._places.get(other), self._places.get(one)
            self._unseen.discard(copy := (reveal.seat, reveal.card))
            if reveal.is_guessed:
                message = _("The shuffle gives {card}: find it, and swap it with that card.")
                yield message.format(card=self._named([copy]))

    def _steps(self, event: events.Event, previous: events.Event) -> list[str]:
        """A private pile is the box, and private cards are not on the table at all."""
        match event:
            case events.Shuffle() if not event.private and event.pile.symbol.type in self._printed:
                pile = _place(event, event.pile)
                self._unseen.update(self._held(pile))
                return [_('Shuffle the "{pile}" pile, face down.').format(pile=pile)]
            case events.Draw() if not (event.private or event.source.private):
                return [self._draw(event, previous)]
            case events.Draw():
                self._unseen.discard(_copy(event, event.card))
                return list(self._move(event, [event.card], event.target, False))
            case events.Put():
                return list(self._move(event, event.cards, event.target, event.under))
            case events.Remove():
                return list(self._move(event, event.cards, None, False))
        return []

    def _draw(self, event: events.Draw, previous: events.Event) -> str:
        source, target = _place(event, event.source), _place(event, event.target)
        copy = _copy(event, event.card)
        self._places[copy] = target
        self._unseen.discard(copy)
        if not isinstance(previous, events.Answer) or previous.name != source.pile.symbol.name:
            message = _('Draw {cards} from the "{source}" pile onto the "{target}" pile.')
        elif previous.value is None:
            message = _('The shuffle gives {cards}: find it, and put it on the "{target}" pile.')
        else:
            message = _('Put {cards} on the "{target}" pile.')
        return message.format(cards=self._named([copy]), source=source, target=target)

    def _move(
        self, event: events.RuleEvent, cards: Sequence[Card], pile: events.PileName | None, under: bool
    ) -> Iterator[str]:
        copies = [_copy(event, card) for card in cards if not card.cards.marked("private")]
        target = _place(event, pile) if pile and not pile.private else None
        if target and self._is_face_up(target):
            self._unseen.difference_update(copies)
        to = ("under" if under else "on") if target else "box"
        runs = [(source, list(run)) for source, run in groupby(copies, self._places.get)]
        for source, run in runs if under else reversed(runs):
            if source != target or (source and len(run) < len(self._held(source))):
                message = _(self._messages(run, source)[to])
                yield message.format(cards=self._described(run, source), source=source, target=target)
            self._places |= dict.fromkeys(run, target)

    def _messages(self, run: list[_Copy], source: _Place | None) -> dict[str, str]:
        if source is None:
            return _FROM_THE_BOX
        is_all = len(run) == len(self._held(source)) > 1
        if self._unseen.isdisjoint(run):
            return _ALL if is_all else _SOME
        return _ALL_UNSEEN if is_all else _SOME_UNSEEN

    def _described(self, run: list[_Copy], source: _Place | None) -> str:
        seen = [copy for copy in run if copy not in self._unseen]
        parts = [self._named(seen)] if seen else []
        if n := len(run) - len(seen):
            # Translators: the object of "Put".
            parts.append(ngettext("{n} face-down card", "{n} face-down cards", n).format(n=n))
        which = all_of(parts)
        if source:
            return which
        sets = dict.fromkeys(card.cards for _seat, card in run)
        if len(seen) == (n := sum(cards.size for cards in sets)) > 1:
            # Translators: the object of "Put".
            which = ngettext("all {n} card", "all {n} cards", n).format(n=n)
        return which if which.endswith(")") else f"{which} ({all_of(cards.label for cards in sets)})"

    def _named(self, copies: list[_Copy]) -> str:
        """With their sets, if another set has one of these ids."""
        cards = [card for _seat, card in copies]
        if all(self._sets_by_id[card.type, card.id] == 1 for card in cards):
            return _ids(cards)
        runs = groupby(cards, lambda card: card.cards)
        return reduce(_then, (f"{_ids(list(run))} ({each.label})" for each, run in runs))

    def _held(self, pile: _Place) -> list[_Copy]:
        return [copy for copy, place in self._places.items() if place == pile]

    def _is_face_up(self, place: _Place) -> bool:
        return facts(self._rules.ruleset).is_face_up(place.pile.symbol)


def _place(event: events.RuleEvent, pile: events.PileName) -> _Place:
    return _Place(pile, None if pile.symbol.marked("shared") else event.seat)


def _copy(event: events.RuleEvent, card: Card) -> _Copy:
    return (None if card.home == SHARED_CARDS else event.seat), card


def _ids(cards: list[Card]) -> str:
    ids = all_of((card.label for card in cards), most=len(cards))
    # Translators: the object of "Put", "Draw" or "The shuffle gives". {ids} are printed on the cards.
    return ngettext("card {ids}", "cards {ids}", len(cards)).format(ids=ids)


def _then(first: str, second: str) -> str:
    # Translators: joins cards that are moved one after the other.
    return _("{first}, then {second}").format(first=first, second=second)
