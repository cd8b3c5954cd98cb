"""The graph of what depends on what. A vertex is a symbol, a node that rolls or loops, or a `Fact`."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from dsl.model import symbols
from dsl.source import Span

Vertex = Hashable


class Fact(NamedTuple):
    """Whether a rule is tried, where among other steps, whether its own body runs, or whether it happens.

    `steered` is all that leads to it, also where the player has been told that it runs.
    """

    kind: str  # tried, place, body, outcome or steered
    rule: symbols.Symbol


@dataclass(slots=True, eq=False)  # never changed, but a frozen one takes three times as long to make
class Flow:
    """What a value depends on. It is computed from its `operands`; the other sources only pick it."""

    sources: frozenset[Vertex] = frozenset()
    operands: frozenset[Vertex] = frozenset()

    def __or__(self, other: "Flow") -> "Flow":
        if not (self.sources and other.sources):
            return self if self.sources else other
        if other.sources <= self.sources and other.operands <= self.operands:
            return self
        return Flow(self.sources | other.sources, self.operands | other.operands)

    def without(self, vertices: Iterable[Vertex]) -> "Flow":
        left = self.sources.difference(vertices)
        return Flow(left, self.operands & left)

    @property
    def indirect(self) -> "Flow":
        """The flow into whatever this value picks or steers."""
        return Flow(self.sources) if self.operands else self


PUBLIC = Flow()


def of(vertex: Vertex) -> Flow:
    alone = frozenset({vertex})
    return Flow(alone, alone)


def joined(flows: Iterable[Flow]) -> Flow:
    parts = [flow for flow in flows if flow.sources]
    if len(parts) < 2:
        return parts[0] if parts else PUBLIC
    sources, operands = (flow.sources for flow in parts), (flow.operands for flow in parts)
    return Flow(frozenset().union(*sources), frozenset().union(*operands))


class Control(NamedTuple):
    """What steers a line."""

    reached: Flow = PUBLIC  # whether it runs
    within: Flow = PUBLIC  # whether it runs, in one call of its rule and one pass of its loops
    place: Flow = PUBLIC  # which call or pass of other rules has led to its rule
    announced: Flow = PUBLIC  # what decided whether it runs, until the player was told that it does

    @staticmethod
    def entering(kind: str, rule: symbols.Symbol) -> "Control":
        reached, place, steered = (of(Fact(each, rule)).indirect for each in (kind, "place", "steered"))
        return Control(reached, PUBLIC, place, steered)

    @property
    def steering(self) -> Flow:
        return self.reached | self.announced

    def under(self, condition: Flow) -> "Control":
        return Control(
            self.reached | condition.indirect, self.within | condition.indirect, self.place, self.announced
        )


@dataclass
class FlowGraph:
    """Each vertex has edges to what it depends on."""

    sources: dict[Vertex, set[Vertex]] = field(default_factory=lambda: defaultdict(set))
    operands: dict[Vertex, set[Vertex]] = field(default_factory=lambda: defaultdict(set))
    values: dict[Span, Flow] = field(default_factory=dict)
    reads: dict[Span, Flow] = field(default_factory=dict)  # the values, with those that are told
    steps: dict[Span, Flow] = field(default_factory=dict)  # what decides whether each one runs
    chance: set[Vertex] = field(default_factory=set)
    named: list[Vertex] = field(default_factory=list)  # the locals that a `tell` speaks of
    assigned: set[symbols.Declared] = field(default_factory=set)
    picked: dict[Vertex, symbols.Declared] = field(default_factory=dict)  # in secret, with where it is kept

    def add(self, vertex: Vertex, flow: Flow) -> None:
        if flow.sources:
            self.sources[vertex] |= flow.sources
            self.operands[vertex] |= flow.operands
