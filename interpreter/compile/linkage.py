"""What the closures of one ruleset share: slots, card data and each other."""

from dataclasses import dataclass, field

from dsl import nodes, symbols
from dsl.effects import effects_of
from dsl.ruleset import Ruleset
from dsl.symbols import Symbol
from interpreter.graphs import Graph
from interpreter.machine import FIXED_SLOTS, Code
from interpreter.probe_sites import sites_of
from interpreter.probes import Probes
from interpreter.prompts import Reportable
from interpreter.triggers import Triggers
from interpreter.values import Card, Value


class Link:
    """Lets a call be compiled before the rule that it calls."""

    __slots__ = ("run",)
    run: Code


@dataclass
class Table:
    """The rows of a table, a track or a set of cards."""

    rows: tuple[Value, ...] = ()
    by_key: dict[Value, Value] = field(default_factory=dict)


class Linkage:
    def __init__(self, ruleset: Ruleset, counting: bool = False) -> None:
        self.ruleset = ruleset
        self.probes = Probes(sites_of(ruleset) if counting else {})
        self.links: dict[Symbol | nodes.Game | None, Link] = {
            rule: Link() for rule in ruleset.all(symbols.Routine)
        }
        self.links[ruleset.game] = Link()
        self.tables = {data: Table() for data in ruleset.all(symbols.Data)}
        self.cards: list[Card] = []
        self.printed_on: dict[int, dict[str, Value]] = {}  # where each action of a card stands, by its id()
        self.events: list[Reportable] = []
        self.triggers = Triggers()
        conditions = [condition for trigger in ruleset.triggers for condition in trigger.conditions]
        self.watched = effects_of(ruleset, *conditions).reads
        self._slots: dict[object, int] = {}
        self.graphs = {graph: self._graph(graph) for graph in ruleset.all(symbols.Graph)}

    def _graph(self, symbol: symbols.Graph) -> Graph:
        reads = self.ruleset.summaries[symbol].reads
        can_keep = not any(isinstance(read, symbols.Pile) or read.name == "score" for read in reads)
        return Graph(symbol, self.slot(symbol), can_keep)

    def graph_slots(self, changed: Symbol) -> list[int]:
        """Those of the graphs whose distances depend on this."""
        return [
            graph.slot
            for symbol, graph in self.graphs.items()
            if changed in self.ruleset.summaries[symbol].reads
        ]

    def slot(self, owner: object) -> int:
        """The place in an automa's state that belongs to this owner."""
        return self._slots.setdefault(owner, FIXED_SLOTS + len(self._slots))

    @property
    def slots(self) -> int:
        return FIXED_SLOTS + len(self._slots)
