"""Piles that no card can ever reach."""

from collections import defaultdict
from collections.abc import Iterator

from dsl.analysis import graphs
from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic
from dsl.lint.common import takes_positions, warning
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model

_BOX = symbols.Symbol("the box")


def never_filled(model: Model) -> Iterator[Diagnostic]:
    if takes_positions(model):
        return
    feeds: dict[symbols.Symbol | None, list[symbols.Symbol | None]] = defaultdict(list)
    drawn: dict[symbols.Symbol | None, nodes.Expr] = {}
    read: dict[symbols.Symbol | None, nodes.Expr] = {}
    not_read: set[nodes.Node] = set()
    for pile in model.all(symbols.Pile):
        if pile.node.refills_from:
            feeds[pile.refill or _BOX].append(pile)
    for node in facts(model).with_data.of(nodes.Name, nodes.Pile, nodes.Look, nodes.Put, nodes.Draw):
        if isinstance(node, nodes.Name):
            if node not in not_read:
                read.setdefault(_pile(model, node), node)
        elif isinstance(node, nodes.Pile | nodes.Look):
            not_read.update(nodes.children(node))
        elif isinstance(node, nodes.Put):
            not_read.add(_name(node.pile))
            feeds[_pile(model, node.cards) or _BOX].append(_pile(model, node.pile))
        elif isinstance(node, nodes.Draw):
            not_read.add(_name(node.target))
            source = _pile(model, node.source)
            feeds[source or _BOX].append(_pile(model, node.target))
            drawn.setdefault(source, _name(node.source))
    settled: set[symbols.Symbol | None] = set()
    graphs.postorder(feeds, [_BOX], settled)
    for empty in reversed(graphs.postorder(feeds, read, set())):
        if empty and empty in read and empty not in settled:
            graphs.postorder(feeds, [empty], settled)  # filling this one would fill those too
            message = (
                f"`{empty.name}` is {'drawn from' if empty in drawn else 'used'}, but no card ever gets there"
            )
            hint = f"fill it at setup: `put … on {empty.name}`"
            yield warning("never-filled", message, drawn.get(empty, read[empty]), hint)


def _pile(model: Model, expr: nodes.Expr) -> symbols.Pile | None:
    symbol = model.meanings.get(_name(expr))
    return symbol if isinstance(symbol, symbols.Pile) else None


def _name(expr: nodes.Expr) -> nodes.Expr:
    while isinstance(expr, nodes.Index | nodes.OfSeat):
        expr = expr.owner if isinstance(expr, nodes.Index) else expr.value
    return expr
