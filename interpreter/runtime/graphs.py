"""Places joined by edges that can be blocked, and the distances between them."""

from dataclasses import dataclass, field

from dsl.model import symbols, types
from dsl.source import Span
from interpreter.runtime.errors import out_of_steps, play_error
from interpreter.runtime.machine import Machine
from interpreter.runtime.values import Function, Value, shown

Edges = dict[Value, tuple[Value, ...]]


@dataclass(eq=False)
class Graph:
    """`slot` keeps the open edges and the distances found, until something that blocks an edge changes."""

    symbol: symbols.Graph
    slot: int
    can_keep: bool  # not if the blocking depends on a pile or the score, whose changes are not followed
    blocked: Function | None = None  # takes the two places
    blocking_steps: int = 0  # the cost of trying that on every edge
    places: tuple[Value, ...] = ()
    edges: Edges = field(default_factory=dict)
    points: dict[Value, tuple[int, int]] = field(default_factory=dict)  # where to draw each, if the rules say

    def open_edges(self, m: Machine) -> Edges:
        blocked = self.blocked
        if blocked is None:
            return self.edges
        m.steps -= self.blocking_steps
        return {
            place: tuple([other for other in others if not blocked.run(m, place, other)])
            for place, others in self.edges.items()
        }

    def distances(self, m: Machine, start: Value, span: Span) -> dict[Value, int]:
        """To each place that can be reached, the nearest first."""
        kept = m.state[self.slot]
        if kept is None:
            kept = self.open_edges(m), {}
            if self.can_keep:
                m.state[self.slot] = kept
        edges, known = kept
        found: dict[Value, int] | None = known.get(start)
        if found is None:
            self.check(start, span)
            found = known[start] = {start: 0}
            queue = [start]
            for place in queue:
                m.steps -= 4 + (len(edges[place]) >> 3)
                for other in edges[place]:
                    if other not in found:
                        found[other] = found[place] + 1
                        queue.append(other)
            if m.steps < 0:
                raise out_of_steps(span)
        return found

    def reach(self, m: Machine, distances: dict[Value, int], most: int) -> tuple[Value, ...]:
        m.steps -= len(distances) >> 1
        return tuple([place for place, distance in distances.items() if 0 < distance <= most])

    def path(self, m: Machine, distances: dict[Value, int], goal: Value, span: Span) -> Value:
        """Goes back from the goal, each time to the place from which the search first came there."""
        self.check(goal, span)
        if goal not in distances:
            return None
        edges = (m.state[self.slot] or (self.open_edges(m),))[0]
        way = []
        for distance in reversed(range(distances[goal])):
            way.append(goal)
            m.steps -= len(distances) >> 1
            goal = next(place for place, far in distances.items() if far == distance and goal in edges[place])
        return tuple(reversed(way))

    def check(self, place: Value, span: Span) -> None:
        if place not in self.edges:
            raise play_error(f"{shown(place, types.UNKNOWN)} is not a place of `{self.symbol.name}`", span)
