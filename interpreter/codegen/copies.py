"""Where the rules give a card by its id, any copy will do. Rulesets without copies get no code from here.

Such a card is an `AnyCopy`, which takes care of comparing. In edition 1 it is the first copy, and stands for
the others only in the expression that names it.
"""

from dsl.analysis.effects import effects_of
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import piles, values


def by_id(v: Emitter, code: Code, expr: Expr) -> Code:
    return v.out.fold(values.by_id, code) if v.ruleset.types[expr].holds_copies else code


def particular(v: Emitter, code: Code, expr: Expr) -> Code:
    """For a key or a place, where the id is the name of the first copy."""
    return v.out.fold(values.particular, code) if v.ruleset.types[expr].holds_copies else code


def moved(v: Emitter, cards: Code, expr: Expr, from_the_box: bool) -> Code:
    """The copies to move, for a tuple of cards that may be given by their ids."""
    return v.out.call(piles.copies_of, v.m, cards, from_the_box) if may_be_by_id(v.ruleset, expr) else cards


def may_be_by_id(ruleset: Ruleset, expr: Expr) -> bool:
    if not ruleset.types[expr].holds_copies:
        return False
    if ruleset.edition == 1:
        return _is_named(ruleset, expr)
    return not isinstance(ruleset.place(expr) or ruleset.meanings.get(expr), symbols.Pile | symbols.Data)


def lists_ids(ruleset: Ruleset, question: symbols.Routine, among: Expr) -> bool:
    """Whether a `from` line goes by what cards say, rather than by where they lie."""
    reads = (*effects_of(ruleset, among).reads, *question.parameters)
    return ruleset.types[among].holds_copies and not any(
        isinstance(each, symbols.Keyed) or (isinstance(each, symbols.Local) and each.type.holds_copies)
        for each in reads
    )


def compared(v: Emitter, code: Code, *sides: Expr) -> Code:
    """The value of one of the sides, ready to be compared with the others."""
    if v.ruleset.edition > 1 or not any(may_be_by_id(v.ruleset, side) for side in sides):
        return code
    code = v.out.new(v.out.call(values.alike, code))
    v.charge(v.out.call(values.size, code))
    return code


def _is_named(ruleset: Ruleset, expr: Expr) -> bool:
    symbol = ruleset.callee(expr)
    match expr:
        case nodes.List():
            return all(_is_named(ruleset, item) for item in expr.items) and bool(expr.items)
        case nodes.Index() if not ruleset.picks_column(expr):
            return isinstance(ruleset.meanings.get(expr.owner), symbols.Data)
        case nodes.Attribute() | nodes.Index():  # a field of a card or of a table's row
            owner = types.present(ruleset.types.get(expr.owner, types.UNKNOWN))
            return bool(ruleset.track(expr)) or any(
                owner is data.record for data in ruleset.all(symbols.Data)
            )
    return isinstance(symbol, symbols.NamedCard | symbols.Option)
