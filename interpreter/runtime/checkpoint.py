"""Lets the rules run on, and then puts the game back, at a cost that follows what they change.

Each automa's slots are copied, which is one quick call. What lies behind a slot can be large, so a change
of a keyed `var` or of a pile is noted in the machine's undo log.
"""

from operator import attrgetter

from interpreter.runtime.machine import SCORES, Machine
from interpreter.runtime.piles import Pile

_FIELDS = attrgetter(
    *("state", "acting", "random", "player", "listener", "dealer", "reason", "refused", "events_left"),
    *("depth", "phases", "unsettled", "settling", "has_read_secret", "hand_over", "undo_log"),
)


class Checkpoint:
    """They may nest. Steps that were spent stay spent."""

    __slots__ = ("_fields", "_machine", "_states")

    def __init__(self, m: Machine) -> None:
        self._machine, self._fields = m, _FIELDS(m)
        self._states = [(state, state.copy(), len(state[SCORES])) for state in m.states]
        m.undo_log, m.phases = [], m.phases.copy()
        m.steps -= len(m.states) * len(m.state) >> 5

    def restore(self) -> None:
        m = self._machine
        for holder, key, old in reversed(m.undo_log or ()):
            if type(holder) is Pile:
                holder.cards = old
            else:
                holder[key] = old
        for state, slots, scores in self._states:
            state[:] = slots
            del state[SCORES][scores:]
        (
            (m.state, m.acting, m.random, m.player, m.listener, m.dealer, m.reason, m.refused, m.events_left),
            (m.depth, m.phases, m.unsettled, m.settling, m.has_read_secret, m.hand_over, m.undo_log),
        ) = self._fields[:9], self._fields[9:]
