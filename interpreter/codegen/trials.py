"""Writes `after` and `can`."""

from collections.abc import Iterator
from contextlib import contextmanager

from dsl.model import nodes, symbols
from interpreter.codegen import calls
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import trials
from interpreter.runtime.stores import forget


def trial(v: Emitter, node: nodes.Trial) -> Code:
    out, counts = v.out, v.unit.probes.counts
    v.charge(trials.STEPS + len(counts) // 64)
    counted = out.new(out.method(counts, "copy")) if counts else None  # what is only tried has not happened
    changed = v.unit.plain_trials.get(node)
    with _from_a_checkpoint(v, node) if changed is None else _in_place(v, node, changed) as happened:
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
def _in_place(v: Emitter, node: nodes.Trial, changed: list[symbols.Var]) -> Iterator[Code]:
    """A checkpoint costs more than a small action, so this puts back what is `changed`, with its caches."""
    out, log, stores = v.out, v.machine("undo_log"), [v.unit.stores[var] for var in changed]
    caches = {slot for store in stores for slot in store.caches}
    owners: list[object] = [store.symbol for store in stores if store.keys is None]
    owners += [owner for owner, slot in v.unit.caches.items() if slot in caches]
    old = {owner: out.new(v.slot(owner)) for owner in owners}
    outer_log = out.new(log) if any(store.keys is not None for store in stores) else None
    if outer_log:
        out.assign(log, out.empty_list())
    with out.when(out.compare(v.machine("random"), "is not", v.machine("assumptions"))):
        out.update(v.machine("trials"), "+", 1)  # as `Trial` counts, so that later ones roll the same
    yield out.new(calls.performed(v, node.action))
    if outer_log:
        out.run(out.call(trials.put_back, log))
        out.assign(log, outer_log)
    for store in stores:
        if store.shared and store.keys is None:  # each automa holds it
            out.run(out.call(store.set, v.m, None, old[store.symbol], None))
    if caches and v.ruleset.seats:  # the others' may have been filled meanwhile
        out.run(out.call(forget, v.m, tuple(caches)))
    for owner, value in old.items():
        out.assign(v.slot(owner), value)
