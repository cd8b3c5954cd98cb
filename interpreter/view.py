"""What a player may see of a game's state, ready to be drawn."""

from dataclasses import dataclass
from functools import lru_cache

from dsl import nodes, symbols, types
from dsl.effects import effects_of
from dsl.wording import counted, spaced
from interpreter.compile.routines import standalone
from interpreter.machine import SCORES, SEAT, Machine, State
from interpreter.program import Program, Store, held
from interpreter.values import Action, Card, Value, fields_shown, shown

_LONGEST_ROW = 8  # of named cards that are listed, from the top


@dataclass(frozen=True)
class Reading:
    """A `var`, a track or a pile. `values` has one pair for each key, or a single one with the key ""."""

    symbol: symbols.Declared
    values: list[tuple[str, str]]
    cards: list[Card]  # the top of each pile that lies face up

    @property
    def text(self) -> str:
        """On one line, without the keys that hold nothing."""
        if [key for key, _ in self.values] == [""]:
            return self.values[0][1]
        filled = [(key, value) for key, value in self.values if value not in ("0", "no", "none", "empty")]
        separator = "; " if any("," in key + value for key, value in filled) else ", "
        return separator.join(key if value == "yes" else f"{key}: {value}" for key, value in filled) or "none"


@dataclass(frozen=True)
class Panel:
    """One automa's part of the table, or the shared part: then `seat` is none."""

    seat: int | None
    title: str
    readings: list[Reading]
    scores: list[tuple[str, int]]


class View:
    def __init__(self, program: Program) -> None:
        self.program = program
        ruleset = program.ruleset
        piles = [
            node.source if isinstance(node, nodes.Draw) else node.pile
            for node in nodes.walk(*ruleset.declarations, skip=lambda node: isinstance(node, nodes.Test))
            if isinstance(node, nodes.Draw | nodes.Shuffle)
        ]
        self.face_down = {ruleset.place(pile) for pile in piles}
        order = {name: look.order for name, look in ruleset.looks.items()}
        self._stores = sorted(
            program.stores.values(), key=lambda store: order.get(store.symbol.name, len(order))
        )
        self._conditions = {
            module: standalone(program.linkage, module.node.condition)
            for module in ruleset.all(symbols.Module)
            if module.node.condition and effects_of(ruleset, module.node.condition).skippable
        }

    def panels(self, m: Machine) -> list[Panel]:
        several = len(m.states) > 1
        found = [
            Panel(
                state[SEAT],
                self.program.seat_title(m, state),
                self._readings(m, state, False if several else None),
                list(state[SCORES]),
            )
            for state in m.states
        ]
        shared = self._readings(m, m.states[0], True) if several else []
        return [Panel(None, "Shared", shared, []), *found] if shared else found

    def stand_ins(self, m: Machine) -> list[symbols.Declared]:
        """The invented data that this game uses."""
        return [
            symbol
            for symbol in self.program.ruleset.names.values()
            if is_stand_in(symbol) and any(self._in_use(symbol, m, state) for state in m.states)
        ]

    def card(self, set_name: str, id: Value) -> Card:
        """The card of a `draw` event."""
        cards = self.program.ruleset.names[set_name]
        assert isinstance(cards, symbols.Data)
        found: Card = self.program.linkage.tables[cards].by_key[id]
        return found

    def is_shown(self, symbol: symbols.Declared, m: Machine, state: State) -> bool:
        return not symbol.marked("hidden") and self._in_use(symbol, m, state)

    def _in_use(self, symbol: symbols.Declared, m: Machine, state: State) -> bool:
        condition = self._conditions.get(symbol.module) if symbol.module else None
        return condition is None or bool(m.run_as(state, None, condition, []))

    def _readings(self, m: Machine, state: State, shared: bool | None) -> list[Reading]:
        return [
            self._reading(store, state)
            for store in self._stores
            if shared in (None, store.shared) and self.is_shown(store.symbol, m, state)
        ]

    def _reading(self, store: Store, state: State) -> Reading:
        symbol = store.symbol
        values, cards = [], []
        for key, value in held(store, state):
            if isinstance(symbol, symbols.Pile):
                face_up = symbol not in self.face_down
                text = _pile_text(value.cards, face_up)
                cards += value.cards[:face_up]
            else:
                text = shown(value, symbol.value_type)
            values.append(("" if store.keys is None else shown(key, types.UNKNOWN).replace(", ", " "), text))
        return Reading(symbol, values, cards)


@lru_cache(maxsize=16)
def view_of(program: Program) -> View:
    return View(program)


def is_stand_in(symbol: symbols.Declared) -> bool:
    return symbol.marked("stand_in") and not (isinstance(symbol, symbols.Data) and symbol.replaced_by)


def face(card: Card) -> list[str]:
    """What is printed on the card: each of a list of actions by its number, and the other fields by name."""
    values = dict(zip(card.type.fields, card.values, strict=True))
    found = []
    for name, text in fields_shown(card).items():
        value = values[name]
        if isinstance(value, tuple) and isinstance(value[0], Action):
            found += [f"{number}. {action}" for number, action in enumerate(value, 1)]
        elif name != "id" and value is not False:
            found.append(spaced(name) if value is True else f"{spaced(name)}: {text}")
    return found


def _pile_text(cards: list[Card], face_up: bool) -> str:
    if not cards:
        return "empty"
    if face_up and len(cards) == 1:
        return f"card {spaced(cards[0].id)}"
    if face_up and len(cards) <= _LONGEST_ROW and all(isinstance(card.id, str) for card in cards):
        return ", ".join(spaced(card.id) for card in cards)
    return counted(len(cards), "card") + (f", {spaced(cards[0].id)} on top" if face_up else "")
