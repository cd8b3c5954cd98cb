"""Setting a counter or a track to what the table shows. No track effect or trigger follows from it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dsl import symbols, types
from dsl.wording import counted, listed
from interpreter import domains
from interpreter.compile.assignments import AssignmentCompiler
from interpreter.errors import InputError
from interpreter.machine import SEAT, Machine, State
from interpreter.program import Program, Store
from interpreter.prompts import Wait
from interpreter.values import Json, Value
from interpreter.view import view_of


@dataclass
class Correctable:
    """A `var` or a track of one automa. `seat` is none if it is shared."""

    store: Store
    state: State
    seat: int | None
    keys: list[domains.Domain]
    domain: domains.Domain

    @property
    def name(self) -> str:
        return self.store.symbol.name

    def value(self, key: Sequence[Value]) -> Value:
        held = self.state[self.store.slot]
        return held[_stored_key(key)] if key else held


@dataclass
class Correction:
    program: Program
    wait: Wait
    target: Correctable
    key: tuple[Value, ...]
    value: Value

    def written(self) -> dict[str, Json]:
        key = [domain.write(part) for domain, part in zip(self.target.keys, self.key, strict=True)]
        return {"key": key, "to": self.target.domain.write(self.value)}

    def run(self, m: Machine) -> None:
        target, span = self.target, self.wait.span
        if m.listener:
            m.emit("correct", span, target.seat, name=target.name, **self.written())
        store = AssignmentCompiler(self.program.linkage).storer(target.store.symbol, span, silent=False)
        m.run_as(target.state, target.seat, lambda m, _: store(m, _stored_key(self.key), self.value), [])
        self.program.linkage.triggers.take_note(m)


def correctable(program: Program, m: Machine) -> Iterator[Correctable]:
    """Each visible number, yes or no, and enum member."""
    for symbol, store in program.stores.items():
        domain = _domain(program, store)
        for state in m.states[:1] if store.shared else m.states:
            if domain and view_of(program).is_shown(symbol, m, state):
                keys = symbol.keys if isinstance(symbol, symbols.Keyed) else ()
                seat = None if store.shared else state[SEAT]
                yield Correctable(store, state, seat, [key_domain(program, key) for key in keys], domain)


def correction(
    program: Program, wait: Wait, name: str, key: Sequence[Json], value: Json, seat: int | None
) -> Correction:
    offered = list(correctable(program, wait.machine))
    named = [target for target in offered if target.name == name]
    if not named:
        names = listed(dict.fromkeys(target.name for target in offered), most=40)
        raise InputError(f"`{name}` cannot be corrected: " + (f"give {names}" if names else "nothing can"))
    fitting = [target for target in named if seat is None or target.seat in (None, seat)]
    if len(fitting) != 1:
        raise InputError(f"say whose `{name}` to correct: give seat {listed(each.seat for each in named)}")
    (target,) = fitting
    if len(key) != len(target.keys):
        raise InputError(f"`{name}` takes {counted(len(target.keys), 'key')}, not {len(key)}")
    try:
        parts = tuple(domain.read(part) for domain, part in zip(target.keys, key, strict=True))
        return Correction(program, wait, target, parts, target.domain.read(value))
    except InputError as error:
        raise InputError(f"for `{name}`, {error}") from None


def key_domain(program: Program, key: symbols.Key) -> domains.Domain:
    cards = program.linkage.tables[key.values].rows if isinstance(key.values, symbols.Data) else ()
    return domains.of_type(key.type, cards)


def _domain(program: Program, store: Store) -> domains.Domain | None:
    symbol = store.symbol
    if isinstance(symbol, symbols.Data):
        steps = program.linkage.tables[symbol].by_key
        return domains.Numbers(range(min(steps), max(steps) + 1))
    type = types.present(symbol.value_type)
    is_simple = isinstance(type, types.Number | types.Enum) or type is types.YES_NO
    return domains.of_type(symbol.value_type, ()) if is_simple else None


def _stored_key(key: Sequence[Value]) -> Value:
    return key[0] if len(key) == 1 else tuple(key)
