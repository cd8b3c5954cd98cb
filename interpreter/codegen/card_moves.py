"""Writes `draw`, `put` and `remove`. Where nothing follows a pile, its list of cards is changed in place."""

from functools import partial

from dsl.model import nodes, symbols
from dsl.model.nodes import Expr
from interpreter.codegen import copies
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import piles

_TOP = slice(0, 0)  # of a pile's cards


def draw(v: Emitter, expr: nodes.Draw) -> Code:
    out, probes = v.out, v.unit.probes
    if _are_plain(v, expr.source, expr.target):
        with out.when(out.negation(v.items(expr.source))):
            out.run(out.call(piles.refill, v.m, v.place(expr.source), expr.span))
        card: Code = out.new(out.method(v.items(expr.source), "pop", 0))
        out.run(out.method(v.items(expr.target), "insert", 0, card))
    else:
        source, target = out.in_order(v.each((expr.source, expr.target), v.place))
        card = out.call(piles.draw, v.m, source, target, expr.span)
    return out.call(probes.drawn, card) if "card" in probes.kinds else card


def put(v: Emitter, put: nodes.Put) -> None:
    out, is_pile = v.out, isinstance(v.ruleset.place(put.cards), symbols.Pile)
    if _are_plain(v, put.cards, put.pile) and not put.under:
        cards = out.new(v.items(put.cards))
        out.assign(v.items(put.cards), out.empty_list())
        out.assign(out.item(v.items(put.pile), _TOP), cards)
        return
    if copies.may_be_by_id(v.ruleset, put.cards):
        operands = v.each([put.cards], partial(_as_tuple, v)) + v.each([put.pile], v.place)
        named, pile = map(out.keep, out.in_order(operands))
        taken = _searched_out(v, put.cards, out.call(piles.copies_of, v.m, named, True, pile))
        out.run(out.call(piles.move, v.m, taken, pile, put.under, put.span))
        return
    if _are_plain(v, put.pile) and not put.under and not v.is_list(put.cards):
        card = out.keep(v.value(put.cards))
        with out.when(out.call(piles.take, v.m, card, v.place(put.pile))):
            out.run(out.method(v.items(put.pile), "insert", 0, card))
        return
    is_pile = is_pile and not v.is_looked_at(put.cards)
    operands = v.each([put.cards], partial(_whole_pile if is_pile else _cards, v))
    operands += v.each([put.pile], v.place)
    move = piles.move_all if is_pile else piles.move
    out.run(out.call(move, v.m, *out.in_order(operands), put.under, put.span))


def remove(v: Emitter, remove: nodes.Remove) -> None:
    cards = _cards(v, remove.cards, from_the_box=False)
    v.out.run(v.out.call(piles.move, v.m, cards, None, False, remove.span))


def _are_plain(v: Emitter, *exprs: Expr) -> bool:
    """Whether these are piles that can be plain lists: without keys, events or triggers on them."""
    found = [v.ruleset.place(expr) for expr in exprs]
    return (
        v.unit.has_few_cards
        and not v.unit.runs_ahead
        and all(isinstance(pile, symbols.Pile) and not pile.keys for pile in found)
        and v.unit.watched.isdisjoint(found)
    )


def _whole_pile(v: Emitter, expr: Expr) -> Code:
    return v.noting_secret(expr, v.place(expr))


def _as_tuple(v: Emitter, expr: Expr) -> Code:
    return v.value(expr) if v.is_list(expr) else v.out.tuple_([v.value(expr)])


def _cards(v: Emitter, expr: Expr, from_the_box: bool = True) -> Code:
    return _searched_out(v, expr, copies.moved(v, _as_tuple(v, expr), expr, from_the_box))


def _searched_out(v: Emitter, expr: Expr, cards: Code) -> Code:
    """A player with printed cards must find those that a rule names, and then knows where they lie."""
    is_named = v.unit.face_down and expr in v.unit.face_down.named
    return v.through_dealer("find", cards) if is_named else cards
