"""Moves a track's marker."""

from dataclasses import dataclass
from functools import cached_property

from dsl.source import Span
from interpreter.runtime.errors import out_of_steps
from interpreter.runtime.machine import Machine
from interpreter.runtime.probes import Probes
from interpreter.runtime.stores import Store
from interpreter.runtime.tables import Table
from interpreter.runtime.triggers import Triggers
from interpreter.runtime.values import Value


@dataclass(eq=False)
class Track(Store):
    """Its slot holds the marker's step."""

    table: Table
    moves: int  # the slot that counts the marker's moves, to tell when an effect has moved it
    triggers: Triggers
    probes: Probes
    is_secret: bool

    @cached_property
    def steps(self) -> range:
        return range(min(self.table.by_key), max(self.table.by_key) + 1)

    @cached_property
    def _effects(self) -> dict[bool, int]:
        """The column of `on_reach` for going up, and of `on_leave` for going down."""
        record, names = self.table.symbol.record, {True: "on_reach", False: "on_leave"}
        return {up: record.position(name) for up, name in names.items() if name in record.fields}

    @property
    def has_effects(self) -> bool:
        return self.watched or bool(self._effects)

    def set(self, m: Machine, key: Value, value: Value, span: Span | None) -> None:
        super().set(m, key, value, span)
        if self.probes.all:
            self.probes.count((self.symbol, value))

    def walk(self, m: Machine, goal: int, span: Span) -> None:
        """One row at a time, running the rows' effects."""
        state = m.state
        m.has_read_secret |= self.is_secret  # where it starts from decides which effects run
        counter = m.states[0] if self.shared else state
        while (step := state[self.slot]) != goal:
            m.steps -= 4
            if m.steps < 0:
                raise out_of_steps(span)
            up = goal > step
            self.set(m, None, step + 1 if up else step - 1, span)
            this_move = counter[self.moves] = (counter[self.moves] or 0) + 1
            if up in self._effects and (effect := self.table.by_key[step + up].values[self._effects[up]]):
                reason = m.reason
                effect.function.run(m)
                m.reason = reason
            if m.unsettled:
                self.triggers.settle(m)
            if counter[self.moves] != this_move:
                return
