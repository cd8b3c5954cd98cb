"""Lets the rules run on, and then puts the game back, at a cost that follows what they change.

Each automa's slots are copied, which is one quick call. What lies behind a slot can be large, so a change
of a keyed `var` or of a pile is noted in the machine's undo log.
"""

from interpreter.runtime.machine import SCORES, Machine
from interpreter.runtime.piles import Pile


class Checkpoint:
    """They may nest. Steps that were spent stay spent."""

    __slots__ = ("_fields", "_logged", "_machine", "_states")

    def __init__(self, m: Machine) -> None:
        self._machine = m
        self._fields = (
            (m.state, m.acting, m.random, m.player, m.listener, m.dealer, m.reason, m.refused, m.events_left),
            (
                m.depth,
                m.phases,
                m.unsettled,
                m.settling,
                m.has_read_secret,
                m.hand_over,
                m.undo_log,
                m.trials,
            ),
        )
        self._states = []
        for state in m.states:
            self._states.append((state, state.copy(), len(state[SCORES])))
            m.steps -= len(state) >> 5
        if m.undo_log is None:
            m.undo_log = []
        self._logged, m.phases = len(m.undo_log), m.phases.copy()

    def restore(self) -> None:
        m = self._machine
        log = m.undo_log or []
        while len(log) > self._logged:
            holder, key, old = log.pop()
            if type(holder) is Pile:
                holder.cards = old
            else:
                holder[key] = old
        for state, slots, scores in self._states:
            state[:] = slots
            del state[SCORES][scores:]
        (
            (m.state, m.acting, m.random, m.player, m.listener, m.dealer, m.reason, m.refused, m.events_left),
            (
                m.depth,
                m.phases,
                m.unsettled,
                m.settling,
                m.has_read_secret,
                m.hand_over,
                m.undo_log,
                m.trials,
            ),
        ) = self._fields
