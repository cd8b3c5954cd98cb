"""Writes changes to locals, `var`s and tracks."""

from dsl import limits
from dsl.model import nodes, symbols, types
from interpreter.codegen import guards, lists, parts
from interpreter.codegen.analysis import ranks
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code, Lowered
from interpreter.runtime import errors
from interpreter.runtime.stores import forget
from interpreter.runtime.tracks import Track

_POSITIVE = range(limits.NUMBER + 1)
_MOST_INLINED_CACHES = 8


def assign(v: Emitter, assign: nodes.Assign, is_given: bool = False) -> None:
    """What a test has `given` is no event, and runs no effects."""
    out, span, symbol = v.out, assign.span, v.ruleset.assigned(assign)
    if isinstance(symbol, symbols.Local):
        out.assign(v.locals[symbol], _new_value(v, v.locals[symbol], assign, v.ruleset.types[assign.target]))
        return
    assert isinstance(symbol, symbols.Declared)
    store, (whole, _) = v.unit.stores[symbol], v.ruleset.parts(assign.target)
    key = out.keep(v.key(whole)) if isinstance(whole, nodes.Index) else None
    place = out.item(v.slot(symbol), key) if key else v.slot(symbol)
    type = types.Number(store.steps) if isinstance(store, Track) else v.ruleset.types[assign.target]
    value = _new_value(v, place, assign, type)
    if isinstance(store, Track) and not is_given:
        out.run(v.stoppable(store.walk, value, span))
    elif v.unit.emits_events or (store.shared and not key):
        out.run(out.call(store.set, v.m, key, value, span if v.unit.emits_events and not is_given else None))
    else:
        if key and v.unit.may_be_taken_back(symbol):
            value, log = out.keep(value), v.machine("undo_log")
            with out.when(out.negation(out.is_none(log))):
                out.run(out.method(log, "append", out.tuple_([v.slot(symbol), key, place])))
        if store.caches:
            value = out.keep(value)
            _forget(v, store.caches, out.compare(place, "!=", value))
        out.assign(place, value)
        if store.watched:
            out.assign(v.machine("unsettled"), True)


def reset(v: Emitter, line: nodes.Assign) -> None:
    out, symbol = v.out, v.ruleset.assigned(line)
    assert isinstance(symbol, symbols.Var)
    keys = out.tuple_([v.key(line.target)]) if isinstance(line.target, nodes.Index) else None
    span = line.span if v.unit.emits_events else None
    out.run(out.call(v.unit.stores[symbol].reset, v.m, v.slot((symbol, "start")), keys, span))


def _forget(v: Emitter, caches: tuple[int, ...], has_changed: Code) -> None:
    out = v.out
    if v.ruleset.seats or len(caches) > _MOST_INLINED_CACHES:
        with out.when(has_changed):
            out.run(out.call(forget, v.m, caches))
    else:
        for symbol, slot in v.unit.caches.items():
            if slot in caches:
                out.assign(v.slot(symbol), None)


def _new_value(v: Emitter, place: Code, assign: nodes.Assign, type: types.Type) -> Code:
    """The whole new value, also where only an item or a field is assigned. `type` is that of the target."""
    _, inner = v.ruleset.parts(assign.target)
    if not inner:
        return _limited(v, _combined(v, place, assign), type, assign)
    path = parts.path(v, inner)
    old = place if assign.operator == "=" else parts.read(v, place, path)[-1]
    value = v.out.keep(_limited(v, _combined(v, old, assign), type, assign))
    return parts.replaced(v, place, path, value)  # read afresh: working out the value may have changed it


def _combined(v: Emitter, old: Code, assign: nodes.Assign) -> Code:
    """What the assignment makes of the old value."""
    out, target = v.out, assign.target
    if assign.operator == "=":
        return v.value(assign.value)
    old, change = out.in_order([Lowered([], old), *v.each([assign.value])])
    if v.is_optional(target):
        old, change = out.keep(old), out.keep(change)
        out.raise_if(out.is_none(old), errors.is_none, target.span)
    if v.is_list(target):
        return lists.combined(v, old, assign.operator[0], change, target, (target, assign.value))
    if order := ranks(v.ruleset.types[target]):
        place = out.keep(out.arithmetic(out.item(order, old), assign.operator[0], change))
        return out.item(tuple(order), guards.clamped(v, place, types.Number(range(len(order)))))
    return out.arithmetic(old, assign.operator[0], change)


def _limited(v: Emitter, value: Code, type: types.Type, assign: nodes.Assign) -> Code:
    is_step = assign.operator != "=" and v.analysis.ranges.is_within(assign.value, _POSITIVE)
    direction = assign.operator[0] if is_step else ""
    if assign.operator != "=" and types.present(type) == types.NUMBER:
        return guards.bounded(v, value, assign.span, direction == "+")
    is_confirmed = assign.operator == "=" and isinstance(v.ruleset.assigned(assign), symbols.Local)
    return value if is_confirmed else guards.clamped(v, value, type, direction)
