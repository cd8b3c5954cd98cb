"""Fires each `when` whose condition has turned from no to yes."""

from dataclasses import dataclass

from dsl import limits
from dsl.diagnostics import fault
from dsl.model import nodes
from interpreter.runtime import events
from interpreter.runtime.machine import SEAT, Machine, State
from interpreter.runtime.values import Function

SPENT = "spent"


@dataclass(slots=True)
class Trigger:
    node: nodes.Trigger
    shared: bool
    slot: int  # holds whether the condition held when last checked, or SPENT
    condition: Function
    body: Function


class Triggers:
    # Notes which conditions hold, and gives the first trigger to fire with its automa's state.
    next_due: Function

    def __init__(self) -> None:
        self.all: list[Trigger] = []

    def take_note(self, m: Machine) -> None:
        """Remembers which conditions hold now, without firing any."""
        for trigger in self.all:
            for state in m.states[:1] if trigger.shared else m.states:
                if state[trigger.slot] is not SPENT:
                    state[trigger.slot] = m.run_as(state, m.acting, trigger.condition)
        m.unsettled = False

    def settle(self, m: Machine) -> None:
        """After each body, the conditions are checked again from the first."""
        if m.settling:
            return
        m.settling = True
        firings = 0
        while due := self.next_due.run(m):
            _fire(m, *due)
            firings += 1
            if firings > limits.TRIGGER_FIRINGS:
                message = f"triggers have fired {limits.TRIGGER_FIRINGS:,} times without coming to rest"
                span = due[0].node.condition.span
                raise fault("limit", message, span, "do two keep setting each other off?")
        m.settling = m.unsettled = False


def _fire(m: Machine, trigger: Trigger, state: State) -> None:
    if trigger.node.once:
        state[trigger.slot] = SPENT
    seat = None if trigger.shared else state[SEAT]
    if m.listener:
        m.emit(events.Trigger, trigger.node.span, seat, trigger.node.condition.span)
    reason = m.reason
    m.run_as(state, seat, trigger.body)
    m.reason = reason
