"""Piles, and the only code that moves cards: that is why none is doubled or lost."""

from __future__ import annotations

from collections.abc import Sequence

from dsl import symbols
from dsl.source import Span
from interpreter import chance
from interpreter.errors import play_error
from interpreter.machine import SEAT, Machine
from interpreter.values import Card, Json


class Pile:
    """`cards` run from the top down. `seat` is none for a shared pile."""

    __slots__ = ("cards", "name", "refills", "seat", "symbol", "watched")

    def __init__(self, symbol: symbols.Pile, name: str, seat: int | None, watched: bool) -> None:
        self.symbol = symbol
        self.name = name
        self.seat = seat
        self.watched = watched
        self.cards: list[Card] = []
        self.refills: dict[int, Pile] = {}  # by the seat that draws, as a shared pile may have several

    def empty_copy(self) -> Pile:
        return Pile(self.symbol, self.name, self.seat, self.watched)

    def report(self, m: Machine, kind: str, span: Span, /, **fields: Json) -> None:
        if self.symbol.marked("hidden"):
            fields["hidden"] = True
        m.emit(kind, span, self.seat, **fields)


def move(m: Machine, cards: Sequence[Card], target: Pile | None, under: bool, span: Span) -> None:
    """Puts the cards on or under a pile in their order, or back in the box."""
    if len(cards) > 1:
        m.steps -= len(cards)
        if len(set(cards)) < len(cards):
            twice = next(card for position, card in enumerate(cards) if card in cards[:position])
            raise play_error(f"this list names the card {twice.id} twice", span, "a card lies in one place")
    state = m.state
    for card in cards:
        whereabouts = state[card.home]
        if card in whereabouts and (source := whereabouts[card]) is not None:
            source.cards.remove(card)
            if source.watched:
                m.unsettled = True
        whereabouts[card] = target
    if target is not None:
        _lay(m, cards, target, under, span)
    elif m.listener and cards:
        m.emit("remove", span, m.acting, cards=[card.id for card in cards])


def move_all(m: Machine, source: Pile, target: Pile, under: bool, span: Span) -> None:
    if not source.cards:
        return
    cards, source.cards, state = source.cards, [], m.state
    for card in cards:
        m.steps -= 1
        state[card.home][card] = target
    if source.watched:
        m.unsettled = True
    if under or target.watched or m.listener:
        _lay(m, cards, target, under, span)
    else:
        target.cards[:0] = cards


def _lay(m: Machine, cards: Sequence[Card], target: Pile, under: bool, span: Span) -> None:
    if under:
        target.cards += cards
    else:
        target.cards[:0] = cards
    if target.watched:
        m.unsettled = True
    if m.listener and cards:
        target.report(m, "put", span, cards=[card.id for card in cards], to=target.name, under=under)


def shuffle(m: Machine, pile: Pile, span: Span) -> None:
    m.steps -= len(pile.cards)
    chance.shuffle(m.random, pile.cards)
    if m.printed:
        m.printed.shuffled(m, pile)
    if pile.watched:
        m.unsettled = True
    if m.listener:
        pile.report(m, "shuffle", span, pile=pile.name)


def draw(m: Machine, source: Pile, target: Pile, span: Span) -> Card:
    if not source.cards:
        _refill(m, source, span)
    if m.printed:
        m.printed.reveal(m, source, span)
    card = source.cards.pop(0)
    target.cards.insert(0, card)
    m.state[card.home][card] = target
    if source.watched or target.watched:
        m.unsettled = True
    if m.listener:
        target.report(m, "draw", span, card=card.id, pile=source.name, to=target.name, set=card.cards.name)
    return card


def _refill(m: Machine, pile: Pile, span: Span) -> None:
    refill = pile.refills.get(m.state[SEAT])
    if refill is None:
        hint = "put cards on it first, or let it `refills from` another pile"
        raise play_error(f"there is no card to draw from `{pile.name}`", span, hint)
    if not refill.cards:
        raise play_error(
            f"there is no card to draw from `{pile.name}`", span, f"`{refill.name}` is empty too"
        )
    move_all(m, refill, pile, False, span)
    shuffle(m, pile, span)
