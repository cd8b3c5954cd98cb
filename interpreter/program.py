"""A ruleset compiled, ready to start any number of games."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import product

from dsl import symbols
from dsl.effects import effects_of
from dsl.ruleset import Ruleset
from interpreter.compile import data, graphs, routines
from interpreter.compile.assignments import limited
from interpreter.compile.linkage import Linkage
from interpreter.machine import OWN_CARDS, SCORES, SEAT, SHARED_CARDS, Code, Machine, State
from interpreter.piles import Pile
from interpreter.values import Card, Json, Value, exported

Options = list[dict[symbols.Option, Value]]  # for each seat


@dataclass
class Store:
    """A `var`, a track or a pile: where it is kept and how it starts."""

    symbol: symbols.Var | symbols.Pile | symbols.Data
    slot: int
    keys: list[Value] | None
    shared: bool
    first_value: Code


class Program:
    def __init__(self, ruleset: Ruleset, counting: bool | Collection[str] = False) -> None:
        """`counting` asks for probes: all of them, or those of some kinds."""
        self.ruleset = ruleset
        linkage = self.linkage = Linkage(ruleset, counting)
        self.probes = linkage.probes
        data.make_keys(linkage)
        routines.compile_all(linkage)
        data.fill(linkage)
        graphs.fill(linkage)
        self.stores = {
            symbol: self._store(symbol)
            for symbol in ruleset.names.values()
            if isinstance(symbol, symbols.Var | symbols.Pile)
            or (isinstance(symbol, symbols.Data) and symbol.kind == "track")
        }
        self.option_slots = {option: linkage.slot(option) for option in ruleset.all(symbols.Option)}
        variables = [symbol for symbol in ruleset.start_order if isinstance(symbol, symbols.Var)]
        others = [store for symbol, store in self.stores.items() if not isinstance(symbol, symbols.Var)]
        self._start_order = others + [self.stores[variable] for variable in variables]
        self._prepared: list[State] = []
        self._mutable = [
            store
            for store in self.stores.values()
            if store.keys is not None or isinstance(store.symbol, symbols.Pile)
        ]
        self._refilled = [
            (store, self.stores[symbol.refill])
            for symbol, store in self.stores.items()
            if isinstance(symbol, symbols.Pile) and symbol.refill
        ]
        self._seat_label = routines.standalone(linkage, ruleset.seats.label if ruleset.seats else None)

    def _store(self, symbol: symbols.Var | symbols.Pile | symbols.Data) -> Store:
        linkage, keys = self.linkage, None
        if isinstance(symbol, symbols.Keyed) and symbol.keys:
            each = [self.key_values(key) for key in symbol.keys]
            keys = list(each[0] if len(each) == 1 else product(*each))
        return Store(symbol, linkage.slot(symbol), keys, symbol.marked("shared"), self._first_value(symbol))

    def key_values(self, key: symbols.Key) -> tuple[Value, ...]:
        return self.linkage.tables[key.values].rows if isinstance(key.values, symbols.Data) else key.values

    def _first_value(self, symbol: symbols.Var | symbols.Pile | symbols.Data) -> Code:
        """Its code takes the key."""
        if isinstance(symbol, symbols.Data):
            step = min(self.linkage.tables[symbol].by_key)
            return lambda m, key: self.probes.marked(symbol, step)
        if isinstance(symbol, symbols.Pile):
            watched, shared = symbol in self.linkage.watched, symbol.marked("shared")
            return lambda m, key: Pile(
                symbol, keyed_name(symbol.name, key), None if shared else m.state[SEAT], watched
            )
        value = routines.standalone(self.linkage, symbol.node.value)
        limit = limited(symbol.value_type, symbol.node.span)
        return (lambda m, key: limit(value(m, []))) if limit else lambda m, key: value(m, [])

    def blank_machine(self, seats: int, seed: int = 0) -> Machine:
        states: list[State] = [[None] * self.linkage.slots for _ in range(seats)]
        shared_cards: dict[Card, Pile] = {}
        for seat, state in enumerate(states, 1):
            state[SEAT], state[SCORES], state[OWN_CARDS], state[SHARED_CARDS] = seat, [], {}, shared_cards
        return Machine(states, seed)

    def prepare(self, options: Options) -> None:
        """Works out once the part of the starting state that is the same in every game with these options."""
        by_chance = (effects_of(self.ruleset, var.node.value).chance for var in self.ruleset.all(symbols.Var))
        if not any(by_chance):
            self._prepared = self.new_machine(options, 0).states
            for state, slot in product(self._prepared, self.linkage.derived_slots()):
                state[slot] = None

    def new_machine(self, options: Options, seed: int) -> Machine:
        """The declared state, with every pile empty."""
        if self._prepared:
            return self._like_prepared(seed)
        m = self.blank_machine(len(options), seed)
        for state, chosen in zip(m.states, options, strict=True):
            for option, value in chosen.items():
                state[self.option_slots[option]] = value
        for store in self._start_order:
            first, slot = store.first_value, store.slot
            for m.state in m.states:
                if store.shared and m.state is not m.states[0]:
                    m.state[slot] = m.states[0][slot]
                else:
                    m.state[slot] = (
                        first(m, []) if store.keys is None else {key: first(m, [key]) for key in store.keys}
                    )
        m.state = m.states[0]
        self._link_refills(m)
        self.linkage.triggers.take_note(m)
        return m

    def _like_prepared(self, seed: int) -> Machine:
        """Only piles and keyed values can change in place, so only they need copies."""
        states = [state.copy() for state in self._prepared]
        shared_cards: dict[Card, Pile] = {}
        for state in states:
            state[SCORES], state[OWN_CARDS], state[SHARED_CARDS] = [], {}, shared_cards
            for store in self._mutable:
                slot, old = store.slot, state[store.slot]
                if store.shared and state is not states[0]:
                    state[slot] = states[0][slot]
                elif store.keys is None:
                    state[slot] = old.empty_copy()
                elif isinstance(store.symbol, symbols.Pile):
                    state[slot] = {key: pile.empty_copy() for key, pile in old.items()}
                else:
                    state[slot] = old.copy()
        m = Machine(states, seed)
        self._link_refills(m)
        return m

    def _link_refills(self, m: Machine) -> None:
        for store, refill in self._refilled:
            for state in m.states:
                for key, pile in held(store, state):
                    source = state[refill.slot]
                    pile.refills[state[SEAT]] = source[key] if refill.keys else source

    def play(self, m: Machine) -> None:
        self.linkage.links[self.ruleset.game].run(m, [])

    def seat_title(self, m: Machine, state: State) -> str:
        label: str | None = m.run_as(state, None, self._seat_label, [])
        if label:
            return label[0].upper() + label[1:]
        return self.ruleset.title if len(m.states) == 1 else f"Automa {state[SEAT]}"

    def exported_state(self, state: State, shared: bool | None = None) -> dict[str, Json]:
        """Each `var`, track and pile; or only those that are shared, or only those that are not."""
        found: dict[str, Json] = {}
        for symbol, store in self.stores.items():
            if shared not in (None, store.shared):
                continue
            if store.keys is None:
                found[symbol.name] = _exported(state[store.slot])
                continue
            found[symbol.name] = {}
            for key, value in held(store, state):
                *outer, last = (str(exported(part)) for part in (key if isinstance(key, tuple) else (key,)))
                holder = found[symbol.name]
                for part in outer:
                    holder = holder.setdefault(part, {})
                holder[last] = _exported(value)
        return found


def held(store: Store, state: State) -> Iterator[tuple[Value, Value]]:
    """Each key with its value; the key is none if there are no keys."""
    value = state[store.slot]
    return iter([(None, value)] if store.keys is None else value.items())


def keyed_name(name: str, key: list[Value]) -> str:
    parts = key[0] if key and isinstance(key[0], tuple) else key
    return f"{name}[{', '.join(str(exported(part)) for part in parts)}]" if parts else name


def _exported(value: Value) -> Json:
    return [card.id for card in value.cards] if isinstance(value, Pile) else exported(value)
