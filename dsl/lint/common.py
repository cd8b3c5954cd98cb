"""Queries of a model that several lint rules share. Tests are left out of everything here."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from dsl.diagnostics import Diagnostic
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model

# What a comparison's sign becomes when its sides are swapped.
MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


@dataclass(frozen=True)
class Body:
    block: nodes.Block
    kind: str  # action, tree, event, before, after, replace, when, game, ending or position


def warning(code: str, message: str, node: nodes.Node, hint: str) -> Diagnostic:
    return Diagnostic(code, message, node.span, hint, "warning")


def bodies(model: Model) -> Iterator[Body]:
    for routine in model.all(symbols.Routine):
        if isinstance(routine.node, nodes.Action):
            yield Body(routine.node.body, routine.kind)
        for hook in routine.hooks:
            if isinstance(hook.node.body, tuple):
                yield Body(hook.node.body, hook.node.kind)
    for trigger in model.triggers:
        yield Body(trigger.node.body, "when")
    if model.game:
        yield Body(model.game.body, "game")
    if model.ending:
        yield Body(model.ending.body, "ending")
    if model.position:
        yield Body(model.position.body, "position")


def takes_positions(model: Model) -> bool:
    """Whether a game or a test may start from a position, which can put cards on any pile."""
    return model.position is not None or any(test.position for test in model.tests)


def blocks_in(statement: nodes.Statement) -> list[nodes.Block]:
    if isinstance(statement, nodes.If | nodes.Match):
        parts = statement.branches if isinstance(statement, nodes.If) else statement.cases
        return [part.body for part in parts] + ([statement.otherwise] if statement.otherwise else [])
    body: nodes.Block | None = getattr(statement, "body", None)
    return [] if body is None else [body]


def statements_in(block: nodes.Block) -> Iterator[nodes.Statement]:
    """At any depth."""
    for statement in block:
        yield statement
        for inner in blocks_in(statement):
            yield from statements_in(inner)


def action_of(statement: nodes.Node) -> nodes.Expr | None:
    """What this runs, if it is a `do` on a line of its own."""
    if isinstance(statement, nodes.Perform) and isinstance(statement.value, nodes.Do):
        return statement.value.action
    return None


def shape(model: Model, node: nodes.Node) -> Hashable:
    """A structural key: equal for two expressions of the same form over the same symbols."""

    def part(value: object) -> Hashable:
        if isinstance(value, nodes.Node):
            return shape(model, value)
        return tuple(map(part, value)) if isinstance(value, tuple) else value

    symbol = model.meanings.get(node)
    if isinstance(symbol, symbols.Member):
        return symbol.enum, symbol.name
    if isinstance(symbol, symbols.Local | symbols.Declared):
        return symbol
    if isinstance(node, nodes.Call) and isinstance(callee := model.callee(node), symbols.Routine):
        return callee, part(tuple(model.arguments.get(node) or (*node.arguments, *node.named)))
    kind: type = type(node)
    return kind, *(part(getattr(node, name)) for name in nodes.field_names(kind))


def unseen_mark(symbol: symbols.Declared) -> str | None:
    """The mark that keeps it off the player's screens, if it has one."""
    return next(filter(symbol.marked, ("hidden", "private")), None)
