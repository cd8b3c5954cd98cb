"""Fires each `when` whose condition has turned from no to yes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from dsl import limits, nodes
from dsl.diagnostics import fault
from interpreter.machine import SEAT, Code, Machine, State

_SPENT = "spent"


@dataclass
class Trigger:
    node: nodes.Trigger
    slot: int  # holds whether the condition held when last checked, or _SPENT
    condition: Code
    body: Code

    @cached_property
    def shared(self) -> bool:
        return "shared" in self.node.marks


class Triggers:
    def __init__(self) -> None:
        self.all: list[Trigger] = []

    def take_note(self, m: Machine) -> None:
        """Remembers which conditions hold now, without firing any."""
        for trigger, state in _live(self.all, m.states):
            state[trigger.slot] = m.run_as(state, m.acting, trigger.condition, [])
        m.unsettled = False

    def settle(self, m: Machine) -> None:
        """After each body, the conditions are checked again from the first."""
        if m.settling:
            return
        m.settling = True
        firings = 0
        while m.unsettled:
            m.unsettled = False
            if fired := self._fire_next(m):
                m.unsettled = True
                firings += 1
                if firings > limits.TRIGGER_FIRINGS:
                    message = f"triggers have fired {limits.TRIGGER_FIRINGS:,} times without coming to rest"
                    raise fault(
                        "limit", message, fired.node.condition.span, "do two keep setting each other off?"
                    )
        m.settling = False

    def _fire_next(self, m: Machine) -> Trigger | None:
        due: tuple[Trigger, State] | None = None
        alone = len(m.states) == 1
        for trigger, state in _live(self.all, m.states):
            held = state[trigger.slot]
            # A later condition that has turned to no is noted now: the body may turn it back to yes.
            if held or due is None:
                m.steps -= 1
                holds = (
                    trigger.condition(m, []) if alone else m.run_as(state, m.acting, trigger.condition, [])
                )
                state[trigger.slot] = holds
                if holds and not held:
                    due = trigger, state
        if due is None:
            return None
        _fire(m, *due)
        return due[0]


def _fire(m: Machine, trigger: Trigger, state: State) -> None:
    if trigger.node.once:
        state[trigger.slot] = _SPENT
    seat = None if trigger.shared else state[SEAT]
    if m.listener:
        m.emit("trigger", trigger.node.span, seat, condition=trigger.node.condition.span.text)
    reason = m.reason
    m.run_as(state, seat, trigger.body, [])
    m.reason = reason


def _live(triggers: Sequence[Trigger], states: list[State]) -> Iterator[tuple[Trigger, State]]:
    for trigger in triggers:
        for state in states[:1] if trigger.shared else states:
            if state[trigger.slot] is not _SPENT:
                yield trigger, state
