"""Works out what would give hidden state away, so that screens can leave it out.

This is an information-flow analysis. A secret flows into whatever is computed from it, and into every line
that it steers, until the rules tell the player the value, or that the line ran.

Rules also use `hidden` for notes: flags and counts of what has happened in the open. A note's value stays off
the screen, and so does what is computed from it, but what it steers does not: the player could have kept the
same note. `_secrets` tells the two apart.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from dsl.analysis import graphs
from dsl.analysis.facts import facts
from dsl.check.secrets.expressions import SCORE
from dsl.check.secrets.flows import Control, Fact, FlowGraph, Vertex
from dsl.check.secrets.rules import RuleFlows, game_flows
from dsl.check.secrets.screens import secret_parts
from dsl.check.secrets.statements import is_blank
from dsl.model import symbols, types
from dsl.model.ruleset import Model, Secrets
from dsl.source import Span


def find(model: Model) -> None:
    """For a model without errors."""
    hidden = [symbol for symbol in model.names.values() if symbol.marked("hidden")]
    if not ((hidden or model.screens) and model.game):
        return
    flows = game_flows(model, model.game)
    graph = flows.graph
    causes: dict[Vertex, symbols.Declared] = {}
    secret: set[Vertex] = set()
    dependents = graphs.reversed_edges(graph.sources)
    for source, cause in _secrets(model, graph, hidden):
        causes |= dict.fromkeys(graphs.postorder(dependents, [source], secret), cause)
    # A note of a card that was drawn in the open hides nothing.
    notes: list[Vertex] = [symbol for symbol in hidden if not types.holds_cards(symbol.value_type)]
    noted = set(graphs.postorder(graphs.reversed_edges(graph.operands), notes, set()))
    model.secrets = Secrets(
        values=frozenset(
            span for span, flow in graph.values.items() if flow.sources & secret or flow.operands & noted
        ),
        steps=frozenset(span for span, flow in graph.steps.items() if flow.sources & secret),
        outcomes=frozenset(rule for rule in model.all(symbols.Routine) if Fact("outcome", rule) in secret),
        state=dict(_secret_state(model, causes)),
        score=SCORE in secret,
        reads=frozenset(span for span, flow in graph.reads.items() if flow.sources & secret),
        steered=frozenset(
            rule.name for rule in model.all(symbols.Routine) if Fact("steered", rule) in secret
        ),
    )
    if model.screens:
        model.secret_on_screens = secret_parts(flows, secret, noted)
    if hidden:
        model.secrets = replace(model.secrets, in_faults=_in_faults(flows, secret, noted))


def _in_faults(flows: RuleFlows, secret: set[Vertex], noted: set[Vertex]) -> frozenset[Span]:
    """A fault takes its move back, so the game is not over, and what was about to be told is not."""
    graph = flows.graph
    flows.told, flows.counters, flows.rule = {}, [], None
    flows.body(flows.last_lines, Control())
    flows.called += flows.tried
    flows.follow_calls()
    secret = set(graphs.postorder(graphs.reversed_edges(graph.sources), secret, set()))
    return frozenset(
        span
        for flows_at in (graph.values, graph.reads, graph.steps)
        for span, flow in flows_at.items()
        if flow.sources & secret or flow.operands & noted
    )


def _secrets(
    model: Model, graph: FlowGraph, hidden: list[symbols.Declared]
) -> Iterator[tuple[Vertex, symbols.Declared]]:
    """Where each secret begins, with the hidden state that holds it."""
    for symbol in hidden:
        if not (isinstance(symbol, symbols.Var) and symbol in graph.assigned and is_blank(symbol.node.value)):
            yield symbol, symbol
    yield from graph.picked.items()
    # Chance is a secret if it decides something hidden, unless it also decides something in the open.
    state = [symbol for symbol in model.names.values() if symbol.kind in ("var", "track", "pile")]
    shown = [source for each in state if _is_on_show(model, each) for source in graph.sources.get(each, ())]
    seen: set[Vertex] = set(state)
    public = {
        *graphs.postorder(graph.sources, shown, seen.copy()),
        *graphs.postorder(graph.operands, graph.named, seen.copy()),
    }
    for symbol in hidden:
        behind = graphs.postorder(graph.sources, graph.sources.get(symbol, ()), seen)
        yield from ((each, symbol) for each in behind if each in graph.chance and each not in public)


def _is_on_show(model: Model, symbol: symbols.Declared) -> bool:
    return not symbol.marked("private") and (
        facts(model).is_face_up(symbol) if isinstance(symbol, symbols.Pile) else not symbol.marked("hidden")
    )


def _secret_state(
    model: Model, causes: Mapping[Vertex, symbols.Declared]
) -> Iterator[tuple[symbols.Declared, symbols.Declared]]:
    for symbol in model.names.values():
        if symbol.kind in ("var", "track", "pile", "graph") and not symbol.marked("hidden"):
            # Cards are seen to move, whatever moves them.
            own = None if symbol.kind == "pile" else causes.get(symbol)
            if cause := own or causes.get(symbol.module):
                yield symbol, cause
