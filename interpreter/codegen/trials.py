"""Writes `after` and `can`."""

from dsl.model import nodes
from interpreter.codegen import calls
from interpreter.codegen.emitter import Emitter
from interpreter.codegen.writer import Code
from interpreter.runtime import trials


def trial(v: Emitter, node: nodes.Trial) -> Code:
    out, counts = v.out, v.unit.probes.counts
    v.charge(trials.STEPS + len(counts) // 64)
    counted = out.new(out.method(counts, "copy")) if counts else None  # what is only tried has not happened
    stand_in = trials.StandIn(node.span, v.analysis.facts.face_down_piles)
    running = out.new(out.call(trials.Trial, v.m, stand_in))
    action = v.code_of(calls.later(v, node.action))
    result = out.new(out.method(running, "run", action, *v.locals.values()))
    if node.value:
        result = out.new(v.value(node.value))
    out.run(out.method(running, "end"))
    if counted:
        out.assign(out.slice(out.lift(counts), None, None), counted)
    return result
