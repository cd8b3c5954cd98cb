"""Refuses a trial whose action cannot happen without asking, waiting or drawing. Play finds the rest."""

from collections.abc import Iterator

from dsl.analysis.facts import facts
from dsl.analysis.kinds import Does
from dsl.check.context import Context
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model
from dsl.model.types import ACTION


def check(context: Context) -> None:
    for trial in facts(context.model).written.of(nodes.Trial):
        for what, node in _always_met(context.model, trial.action):
            hint = "do that before the trial, and pass the result to the action"
            context.error(
                "must-not-ask", f"a trial cannot {what}, as it would at {node.span.at}", trial, hint
            )
            break


def _always_met(model: Model, action: nodes.Expr) -> Iterator[tuple[str, nodes.Node]]:
    followed = set()
    pending: list[nodes.Node] = [action.links[0] if isinstance(action, nodes.Chain) else action]
    for node in pending:
        rule = model.callee(node)
        if isinstance(node, nodes.Wait | nodes.Draw):
            yield "wait" if isinstance(node, nodes.Wait) else "see a face-down card", node
        elif isinstance(rule, symbols.Routine) and rule not in followed and not rule.hooks:
            followed.add(rule)
            if isinstance(rule.node, nodes.Question) and not (rule.node.among or rule.node.pick):
                yield f"ask `{rule.name}`", node
            pending += _sure_parts(model, rule.node)
        pending += _sure_parts(model, node)


def _sure_parts(model: Model, node: nodes.Node) -> Iterator[nodes.Node]:
    """Those that are worked out whenever this runs to its end."""
    match node:
        case nodes.Action() | nodes.Phase() | nodes.As():
            for statement in node.body:
                yield statement
                if facts(model).of(statement).does & (Does.FINISH | Does.END_GAME):
                    return
        case nodes.Define():
            yield node.value
        case nodes.Require(condition=nodes.Logic(operator="and", operands=operands)):
            yield from operands
        case nodes.Require() | nodes.While() | nodes.Conditional():
            yield node.condition
        case nodes.If():
            yield node.branches[0].condition
        case nodes.Logic(operands=parts) | nodes.Chain(links=parts):
            yield parts[0]
        case nodes.Comprehension():
            yield node.clauses[0].source
        case nodes.Do():
            yield node.action
        case nodes.Expr() | nodes.Statement():
            parts = tuple(part for part in nodes.children(node) if isinstance(part, nodes.Expr))
            yield from (part for part in parts if model.types.get(part, ACTION) is not ACTION)
