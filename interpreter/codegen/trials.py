"""Writes `after` and `can`."""

from collections.abc import Iterator
from contextlib import contextmanager

from dsl.analysis.effects import effects_of
from dsl.analysis.kinds import Does
from dsl.model import nodes, symbols
from interpreter.codegen import calls
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import trials
from interpreter.runtime.stores import Store

_PLAIN = Does.RUN | Does.ASSIGN | Does.LOOP | Does.FAIL | Does.FINISH | Does.BREAK


def trial(v: Emitter, node: nodes.Trial) -> Code:
    out, counts = v.out, v.unit.probes.counts
    v.charge(trials.STEPS + len(counts) // 64)
    counted = out.new(out.method(counts, "copy")) if counts else None  # what is only tried has not happened
    stores = _only_changes(v, node)
    with _from_a_checkpoint(v, node) if stores is None else _in_place(v, node, stores) as happened:
        result = out.new(v.value(node.value)) if node.value else happened
    if counted:
        out.assign(out.slice(out.lift(counts), None, None), counted)
    return result


@contextmanager
def _from_a_checkpoint(v: Emitter, node: nodes.Trial) -> Iterator[Code]:
    out, stand_in = v.out, trials.StandIn(node.span, v.analysis.facts.face_down_piles)
    running = out.new(out.call(trials.Trial, v.m, stand_in))
    action = v.code_of(calls.later(v, node.action))
    yield out.new(out.method(running, "run", action, *v.locals.values()))
    out.run(out.method(running, "end"))


@contextmanager
def _in_place(v: Emitter, node: nodes.Trial, stores: list[Store]) -> Iterator[Code]:
    """A checkpoint costs more than a small action, so this puts back just the `stores` and their caches."""
    out, log = v.out, v.machine("undo_log")
    caches = {slot for store in stores for slot in store.caches}
    places = [v.slot(store.symbol) for store in stores if store.keys is None]
    places += [v.slot(owner) for owner, slot in v.unit.caches.items() if slot in caches]
    has_keys = any(store.keys is not None for store in stores)
    kept = [(place, out.new(place)) for place in ([*places, log] if has_keys else places)]
    if has_keys:
        out.assign(log, out.empty_list())
    with out.when(out.compare(v.machine("random"), "is not", v.machine("assumptions"))):
        out.update(v.machine("trials"), "+", 1)  # as `Trial` counts, so that later ones roll the same
    yield out.new(calls.performed(v, node.action))
    if has_keys:
        out.run(out.call(trials.put_back, log))
    for place, value in kept:
        out.assign(place, value)


def _only_changes(v: Emitter, node: nodes.Trial) -> list[Store] | None:
    """The `var`s that the trial may change, if it can do nothing else and there are no events."""
    ruleset, unit = v.ruleset, v.unit
    if unit.emits_events or unit.has_outlines:
        return None
    if not all(isinstance(each, symbols.Var | symbols.Option) for each in unit.watched):
        return None  # then any change fires the triggers that are due
    roots: list[nodes.Node] = [node.action, *filter(None, [node.value])]
    rules: set[symbols.Routine] = set()
    changed: list[symbols.Symbol | None] = []
    for root in roots:  # which grow
        its = v.analysis.facts.of(root)
        if its.does & ~_PLAIN or its.holds_action:
            return None
        changed += its.changes
        for rule in its.rules:
            if rule.hooks or rule in unit.unsteady:
                return None
            roots += [] if rule in rules else [rule.node]
            rules.add(rule)
    effects, parts = effects_of(ruleset, *roots), nodes.walk(*roots)
    if effects.asks or effects.chance or any(isinstance(each, symbols.Pile) for each in effects.reads):
        return None
    if any(parts.of(nodes.As, nodes.OfSeat, nodes.Outline)):
        return None
    if any(isinstance(ruleset.meanings.get(part), symbols.Usual) for part in parts):
        return None
    stores = [store for symbol, store in unit.stores.items() if symbol in changed]
    return stores if all(map(_changes_alone, stores)) else None


def _changes_alone(store: Store) -> bool:
    """Whether it is a `var` that no trigger watches and of which no other automa holds a copy."""
    return type(store) is Store and not store.watched and not (store.shared and store.keys is None)
