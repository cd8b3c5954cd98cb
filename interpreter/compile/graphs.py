"""Works out each graph's places and edges, which are fixed, and checks that they make a map."""

from dsl import nodes, symbols, types
from dsl.constants import written_key
from dsl.diagnostics import Diagnostic, RulesError
from dsl.source import Span
from interpreter.compile.linkage import Linkage
from interpreter.compile.routines import standalone
from interpreter.graphs import Graph
from interpreter.machine import Machine
from interpreter.values import Card, Value, shown


def fill(linkage: Linkage) -> None:
    for graph in linkage.graphs.values():
        _fill(linkage, graph)
        if faults := _faults(graph):
            raise RulesError(*faults)


def _fill(linkage: Linkage, graph: Graph) -> None:
    node, machine = graph.symbol.node, Machine([[]], 0)
    place, other = (linkage.ruleset.meanings[name] for name in (node.place, node.other))
    assert isinstance(place, symbols.Local) and isinstance(other, symbols.Local)
    graph.places = tuple(dict.fromkeys(standalone(linkage, node.source)(machine, [])))
    neighbours = standalone(linkage, node.neighbours, (place,))
    graph.edges = {each: tuple(dict.fromkeys(neighbours(machine, [each]))) for each in graph.places}
    if node.blocked:
        graph.blocked = standalone(linkage, node.blocked, (place, other))
    if node.point:
        x, y = (standalone(linkage, coordinate, (place,)) for coordinate in node.point)
        graph.points = {each: (x(machine, [each]), y(machine, [each])) for each in graph.places}


def _faults(graph: Graph) -> list[Diagnostic]:
    faults = []
    for place, others in graph.edges.items():
        for other in others:
            here, there = shown(place, types.UNKNOWN), shown(other, types.UNKNOWN)
            if other not in graph.edges:
                message, hint = f"{here} joins {there}, which is not a place of `{graph.symbol.name}`", None
            elif other == place:
                message, hint = f"{here} joins itself", None
            elif place not in graph.edges[other]:
                message = f"{here} joins {there}, but {there} does not join {here}"
                hint = "list an edge at both of its ends; `blocked when` can close it one way"
            else:
                continue
            faults.append(Diagnostic("bad-edge", message, _written_at(graph, place), hint))
    return faults[:20]


def _written_at(graph: Graph, place: Value) -> Span:
    """The cell that lists a card's neighbours, or else the rule that does."""
    neighbours = graph.symbol.node.neighbours
    if not isinstance(place, Card):
        return neighbours.span
    row = next(row for row in place.cards.rows if written_key(place.cards.key_of(row)) == place.id)
    name = neighbours.name.text if isinstance(neighbours, nodes.Attribute) else None
    return next((field.value.span for field in row.fields if field.name.text == name), row.span)
