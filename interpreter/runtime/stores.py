"""The parts of a game's state that have names: `var`s, tracks and piles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dsl.model import symbols
from dsl.source import Span
from interpreter.runtime import events
from interpreter.runtime.machine import SEAT, Machine, State
from interpreter.runtime.values import Value, size


@dataclass(eq=False)
class Store:
    """Its slot holds the value, or with keys a dictionary. Several keys are stored as one tuple."""

    symbol: symbols.Var | symbols.Pile | symbols.Data
    slot: int
    keys: list[Value] | None
    shared: bool
    watched: bool  # by a trigger
    caches: tuple[int, ...]  # the slots that keep something worked out from it

    @property
    def has_effects(self) -> bool:
        """Whether a change of it can set off any rule."""
        return self.watched

    def held(self, state: State) -> Iterator[tuple[Value, Value]]:
        """Each key with its value; the key is none if there are no keys."""
        value = state[self.slot]
        return iter([(None, value)] if self.keys is None else value.items())

    def key_parts(self, key: Value) -> tuple[Value, ...]:
        return () if self.keys is None else key if type(key) is tuple else (key,)

    def seat(self, m: Machine) -> int | None:
        return None if self.shared else m.state[SEAT]

    def set(self, m: Machine, key: Value, value: Value, span: Span | None) -> None:
        """Without a `span`, the change is no event."""
        slot, state = self.slot, m.state
        if self.keys is not None:
            old, state[slot][key] = state[slot][key], value
            if m.undo_log is not None:
                m.undo_log.append((state[slot], key, old))
        else:
            old, state[slot] = state[slot], value
            if self.shared:
                for other in m.states:
                    other[slot] = value
        if self.watched:
            m.unsettled = True
        if old != value:
            if self.caches:
                forget(m, self.caches)
            if span and m.listener:
                m.emit(events.Change, span, self.seat(m), self.symbol, self.key_parts(key), m.logged(value))
        elif old is not value:
            m.steps -= size(value) >> 1  # they had to be compared to their ends

    def reset(self, m: Machine, start: Value, keys: Sequence[Value] | None, span: Span | None) -> None:
        """Gives it the value that it had at the `start`: for these keys, or else for all."""
        if self.keys is None:
            self.set(m, None, start, span)
            return
        held, keys = m.state[self.slot], keys or self.keys
        m.steps -= len(keys) >> 1
        for key in [key for key in keys if held[key] is not start[key]]:
            self.set(m, key, start[key], span)


def stored_key(parts: Sequence[Value]) -> Value:
    return parts[0] if len(parts) == 1 else tuple(parts)


def forget(m: Machine, caches: Sequence[int]) -> None:
    m.steps -= len(caches) >> 3
    for state in m.states:
        for slot in caches:
            state[slot] = None
