"""Piles, and the moving of cards.

The slot `card.home` maps each card to the pile that this module last moved it to. Generated code without
events moves cards between piles that have no keys and skips that note, so `take` may have to search those.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from dsl.model import symbols
from dsl.source import Span
from interpreter.runtime import chance, events
from interpreter.runtime.errors import out_of_steps, play_error
from interpreter.runtime.events import PileName
from interpreter.runtime.machine import SHARED_CARDS, Machine
from interpreter.runtime.stores import Store, stored_key
from interpreter.runtime.values import Card, Value


@dataclass(eq=False)
class PileStore(Store):
    """A declared pile. In a game, its slot holds a `Pile`, or one for each key."""

    symbol: symbols.Pile
    home: int | None  # the `home` of its cards, if all that can lie in it have the same
    refill: Store | None = None
    plain_piles: Sequence[int] = ()  # the slots of those without keys that hold the same type of card

    def __post_init__(self) -> None:
        self._name = PileName(self.symbol, ())

    @cached_property
    def _names(self) -> dict[Value, PileName]:
        return {key: PileName(self.symbol, self.key_parts(key)) for key in self.keys or ()}

    def empty(self) -> Value:
        if self.keys is None:
            return Pile(self, self._name)
        return {key: Pile(self, name) for key, name in self._names.items()}


class Pile:
    """`cards` run from the top down."""

    __slots__ = ("cards", "name", "store")

    def __init__(self, store: PileStore, name: PileName) -> None:
        self.store = store
        self.name = name
        self.cards: list[Card] = []


def _note(m: Machine, pile: Pile | None, moving: Sequence[Card] = ()) -> None:
    """Call before the pile changes or the cards move, if there is an undo log."""
    assert m.undo_log is not None
    if pile:
        m.undo_log.append((pile, None, pile.cards))
        pile.cards = pile.cards.copy()
        m.steps -= len(pile.cards) >> 5
    m.undo_log += [(m.state[card.home], card, m.state[card.home].get(card)) for card in moving]


def move(m: Machine, cards: Sequence[Card], target: Pile | None, under: bool, span: Span) -> None:
    """Puts the cards on or under a pile in their order, or back in the box."""
    if m.left_out:
        cards = m.left_out.others(cards, target)
    if len(cards) == 1:
        take(m, cards[0], target)
    else:
        _take_all(m, cards, target, span)
    if target is not None:
        _lay(m, cards, target, under, span)
    elif m.listener and cards:
        m.emit(events.Remove, span, m.acting, tuple(cards))


def copies_of(
    m: Machine, cards: Sequence[Card | None], from_the_box: bool, target: Pile | None = None
) -> tuple[Card | None, ...]:
    """Another copy for each mention of an id: first those in the box, or else first those on piles.

    Those that already lie in the `target` come last, but for those that the list names itself.
    """
    there = set(target.cards if target else ())
    named = {card for card in cards if card and card.by_id is not card}
    m.steps -= len(there) >> 2
    mentions: Counter[Card] = Counter()
    in_order: dict[Card, list[Card]] = {}
    found = []
    for card in cards:
        if card is not None and card.by_id is card:
            if card not in in_order:
                m.steps -= len(card.copies)
                places = m.state[card.home]
                in_order[card] = sorted(
                    card.copies,
                    key=lambda each: (each in named, each in there, bool(places.get(each)) == from_the_box),
                )
            mentions[card] += 1
            card = in_order[card][(mentions[card] - 1) % len(card.copies)]
        found.append(card)
    return tuple(found)


def _take_all(m: Machine, cards: Sequence[Card], target: Pile | None, span: Span) -> None:
    m.steps -= len(cards)
    places = dict.fromkeys(cards, target)
    if len(places) < len(cards):
        seen: dict[Card, int] = {}
        twice = next(
            card for position, card in enumerate(cards) if seen.setdefault(card, position) != position
        )
        raise play_error(f"this list names the card {twice.id} twice", span, "a card lies in one place")
    if target and (home := target.store.home) and m.state[home].keys().isdisjoint(places):
        if m.undo_log is not None:
            _note(m, None, cards)
        m.state[home] |= places  # they all come from the box, as at setup
    else:
        for card in cards:
            take(m, card, target)
            if m.steps < 0:
                raise out_of_steps(span)


def take(m: Machine, card: Card, target: Pile | None) -> bool:
    """Takes it from where it lies, and notes where it goes. False if it is left out of the game."""
    if m.left_out and m.left_out.holds(card):
        return False
    noted = m.state[card.home]
    source = noted.get(card)
    if m.undo_log is not None:
        _note(m, source, (card,))
    if source:
        if card not in source.cards:
            source = _search(m, card, source.store)
        position = source.cards.index(card)
        del source.cards[position]
        m.steps -= position >> 2
        if source.store.watched:
            m.unsettled = True
    noted[card] = target
    return True


def _search(m: Machine, card: Card, store: PileStore) -> Value:
    for state in m.states if card.home == SHARED_CARDS else (m.state,):
        for slot in store.plain_piles:
            if card in state[slot].cards:
                return state[slot]
    raise AssertionError(f"card {card.id} is lost")


def move_all(m: Machine, source: Pile, target: Pile, under: bool, span: Span) -> None:
    if not source.cards:
        return
    if m.undo_log is not None:
        _note(m, source, source.cards)
    cards, source.cards = source.cards, []
    m.steps -= len(cards)
    for card in cards:
        m.state[card.home][card] = target
    m.unsettled |= source.store.watched
    _lay(m, cards, target, under, span)


def replace_all(m: Machine, cards: Sequence[Card], pile: Pile, span: Span) -> None:
    move(m, tuple(pile.cards), None, False, span)
    move(m, cards, pile, False, span)


def _lay(m: Machine, cards: Sequence[Card], target: Pile, under: bool, span: Span) -> None:
    if m.undo_log is not None:
        _note(m, target)
    if under:
        target.cards += cards
    else:
        target.cards[:0] = cards
        m.steps -= len(target.cards) >> 8
    if target.store.watched:
        m.unsettled = True
    if m.listener and cards:
        m.emit(events.Put, span, target.store.seat(m), tuple(cards), target.name, under)


def shuffle(m: Machine, pile: Pile, span: Span) -> None:
    m.steps -= len(pile.cards)
    if m.undo_log is not None:
        _note(m, pile)
    if m.left_out:
        m.left_out.shuffle(m.random, pile.cards, pile)
    else:
        chance.shuffle(m.random, pile.cards)
    if m.dealer:
        m.dealer.shuffled(m, pile)
    if pile.store.watched:
        m.unsettled = True
    if m.listener:
        m.emit(events.Shuffle, span, pile.store.seat(m), pile.name)


def draw(m: Machine, source: Pile, target: Pile, span: Span) -> Card:
    if not source.cards:
        refill(m, source, span)
    if m.dealer:
        m.dealer.reveal(m, source, span)
    if m.undo_log is not None:
        _note(m, source, source.cards[:1])
        _note(m, target)
    card = source.cards.pop(0)
    target.cards.insert(0, card)
    m.steps -= (len(source.cards) + len(target.cards)) >> 8
    m.state[card.home][card] = target
    if source.store.watched or target.store.watched:
        m.unsettled = True
    if m.listener:
        m.emit(events.Draw, span, target.store.seat(m), card, source.name, target.name)
    return card


def refill(m: Machine, pile: Pile, span: Span) -> None:
    hint = "put cards on it first, or let it `refills from` another pile"
    if store := pile.store.refill:
        held = m.state[store.slot]
        source = held if store.keys is None else held[stored_key(pile.name.key)]
        if source.cards:
            move_all(m, source, pile, False, span)
            shuffle(m, pile, span)
            return
        hint = f"`{source.name}` is empty too"
    raise play_error(f"there is no card to draw from `{pile.name}`", span, hint)
