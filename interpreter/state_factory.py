"""Makes the state that a game begins with."""

from functools import cached_property
from itertools import product

from dsl.analysis.effects import effects_of
from dsl.model import symbols
from interpreter.codegen import guards
from interpreter.codegen.unit import Unit
from interpreter.codegen.visitor import Visitor
from interpreter.runtime.errors import out_of_steps
from interpreter.runtime.machine import OWN_CARDS, SCORES, SEAT, SHARED_CARDS, Machine, State
from interpreter.runtime.piles import Pile, PileStore
from interpreter.runtime.stores import Store, forget
from interpreter.runtime.tracks import Track
from interpreter.runtime.values import Card, Function, Value, size

Options = list[dict[symbols.Option, Value]]  # for each seat


class StateFactory:
    """Unless a first value comes by chance, games with the same options begin as copies of one state."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._options: Options | None = None
        self._model: list[State] = []
        stores = unit.stores.values()
        self._keyed = [each.slot for each in stores if each.keys is not None and type(each) is not PileStore]
        self._piles = [(each.slot, each.empty) for each in stores if isinstance(each, PileStore)]
        self._shared = [each.slot for each in stores if each.shared]

    def blank_machine(self, seats: int, seed: int) -> Machine:
        states: list[State] = [[None] * self._unit.state_size for _ in range(seats)]
        shared_cards: dict[Card, Pile] = {}
        for seat, state in enumerate(states, 1):
            state[SEAT], state[SCORES], state[OWN_CARDS], state[SHARED_CARDS] = seat, [], {}, shared_cards
        return Machine(states, seed)

    def machine_with(self, options: Options, seed: int) -> Machine:
        m = self.blank_machine(len(options), seed)
        for state, chosen in zip(m.states, options, strict=True):
            for option, value in chosen.items():
                state[self._unit.slots[option]] = value
        return m

    def new_machine(self, options: Options, seed: int) -> Machine:
        if self._by_chance:
            return self._built(options, seed)
        if options is not self._options:
            self._model, self._options = self._built(options, seed).states, options
        states: list[State] = []
        shared_cards: dict[Card, Pile] = {}
        for model in self._model:
            state = model.copy()
            state[SCORES], state[OWN_CARDS], state[SHARED_CARDS] = [], {}, shared_cards
            for slot in self._keyed:
                state[slot] = model[slot].copy()
            for slot, empty in self._piles:
                state[slot] = empty()
            for slot in self._shared if states else ():
                state[slot] = states[0][slot]
            states.append(state)
        return Machine(states, seed)

    def _built(self, options: Options, seed: int) -> Machine:
        unit, m = self._unit, self.machine_with(options, seed)
        others = [store for symbol, store in unit.stores.items() if symbol not in self._first_values]
        first = m.state
        for store in [*others, *map(unit.stores.__getitem__, self._first_values)]:
            for m.state in m.states:
                is_made = store.shared and m.state is not first
                m.state[store.slot] = first[store.slot] if is_made else self._first_value(store, m)
        for var, state in product(unit.analysis.facts.reset, m.states):
            value = state[unit.slots[var]]
            state[unit.slots[var, "start"]] = value.copy() if type(value) is dict else value
        m.state = first
        unit.triggers.take_note(m)
        forget(m, list(unit.caches.values()))
        return m

    def _first_value(self, store: Store, m: Machine) -> Value:
        if isinstance(store, PileStore):
            return store.empty()
        if isinstance(store, Track):
            self._unit.probes.count((store.symbol, store.steps[0]))
            return store.steps[0]
        first = self._first_values[store.symbol]
        if store.keys is None:
            return first.run(m)
        if isinstance(store.symbol, symbols.Var) and any(store.symbol.key_locals):
            return {key: self._counted(m, store, first.run(m, *store.key_parts(key))) for key in store.keys}
        if store.symbol in self._by_chance or not store.keys:
            return {key: first.run(m) for key in store.keys}
        return dict.fromkeys(store.keys, self._counted(m, store, first.run(m), len(store.keys)))

    @staticmethod
    def _counted(m: Machine, store: Store, value: Value, copies: int = 1) -> Value:
        m.steps -= copies * size(value)  # checksums and exports go through each copy
        if m.steps < 0:
            raise out_of_steps(store.symbol.node.span)
        return value

    @cached_property
    def _first_values(self) -> dict[symbols.Declared, Function]:
        """Each `var` comes after those that its value reads."""

        def first_value(var: symbols.Var) -> Function:
            def write(v: Visitor) -> None:
                v.out.return_(guards.clamped(v, v.value(var.node.value), var.value_type))

            keys = [each or symbols.Symbol("") for each in var.key_locals] if any(var.key_locals) else []
            return Visitor(self._unit).function(var.node.span, keys, write)

        return {
            var: first_value(var) for var in self._unit.ruleset.start_order if isinstance(var, symbols.Var)
        }

    @cached_property
    def _by_chance(self) -> set[symbols.Var]:
        ruleset = self._unit.ruleset
        return {var for var in ruleset.all(symbols.Var) if effects_of(ruleset, var.node.value).chance}
