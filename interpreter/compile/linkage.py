"""What the closures of one ruleset share: slots, card data and each other."""

from collections.abc import Collection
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


@dataclass
class Specialisation:
    """What holds in every game of one simulation."""

    fixed: dict[Symbol, Value]  # the options that every automa has alike
    remembered: set[symbols.Routine]  # defines whose value is kept until what they read changes
    unread: set[Symbol]  # `var`s that need not be kept
    needs_score_labels: bool
    modules_off: dict[symbols.Module, bool] = field(default_factory=dict)  # found as rules are compiled
    nesting: int = 0  # of the blocks and expressions being compiled, in all rules together


class Linkage:
    def __init__(self, ruleset: Ruleset, counting: bool | Collection[str] = False) -> None:
        self.ruleset = ruleset
        sites = sites_of(ruleset) if counting else {}
        self.probes = Probes(
            {
                site: probe
                for site, probe in sites.items()
                if counting is True or probe.kind in (counting or ())
            }
        )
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
        self.only_vars_watched = all(isinstance(read, symbols.Var | symbols.Option) for read in self.watched)
        self._slots: dict[object, int] = {}
        self._sizes: dict[nodes.Node, int] = {}
        self.specialisation: Specialisation | None = None
        for symbol in ruleset.names.values():  # all before any machine is made, as rules are compiled late
            if isinstance(symbol, symbols.Data) and symbol.kind == "track":
                self.slot((symbol, "moves"))
        self.graphs = {graph: self._graph(graph) for graph in ruleset.all(symbols.Graph)}

    def _graph(self, symbol: symbols.Graph) -> Graph:
        reads = self.ruleset.summaries[symbol].reads
        can_keep = not any(isinstance(read, symbols.Pile) or read.name == "score" for read in reads)
        return Graph(symbol, self.slot(symbol), can_keep)

    def derived_slots(self, changed: Symbol | None = None) -> list[int]:
        """Those that keep something worked out from this, or from anything."""
        summaries = self.ruleset.summaries
        derived = [*self.graphs, *(self.specialisation.remembered if self.specialisation else ())]
        return [
            self.slot(symbol) for symbol in derived if changed is None or changed in summaries[symbol].reads
        ]

    def size(self, node: nodes.Node) -> int:
        if node not in self._sizes:
            self._sizes[node] = sum(1 for _ in nodes.walk(node))
        return self._sizes[node]

    def slot(self, owner: object) -> int:
        """The place in an automa's state that belongs to this owner."""
        return self._slots.setdefault(owner, FIXED_SLOTS + len(self._slots))

    @property
    def slots(self) -> int:
        return FIXED_SLOTS + len(self._slots)
