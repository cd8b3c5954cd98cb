"""Mistakes about when an action counts as having happened."""

from collections.abc import Iterator

from dsl.analysis.facts import facts
from dsl.diagnostics import Diagnostic
from dsl.lint.common import action_of, blocks_in, bodies, statements_in, warning
from dsl.lint.outcomes import outcomes
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model
from dsl.text.wording import shortened

_ONLY_ARRANGE = (nodes.Let, nodes.If, nodes.Match, nodes.For, nodes.Repeat, nodes.Phase, nodes.As)


def always_happening(model: Model) -> Iterator[Diagnostic]:
    """Places that ask whether an action happened, when it always does."""
    sure, wrappers = outcomes(model), _wrappers(model)
    ignored = {
        part
        for line in facts(model).with_data.of(nodes.Perform, nodes.Outline)
        for part in nodes.children(line)
    }
    for node in facts(model).with_data.of(nodes.Do, nodes.Chain):
        if isinstance(node, nodes.Do) and node not in ignored:
            if model.callee(node.action) in wrappers and sure.always_happens(node.action):
                yield _always_happens(node.action)
        elif isinstance(node, nodes.Chain) and node.operator != "and also" and not model.is_fallback(node):
            for link, following in zip(node.links, node.links[1:], strict=False):
                if not sure.always_happens(link):
                    continue
                if wrappers.get(model.callee(link)):
                    yield _always_happens(link)
                elif node.operator == "or else":
                    message = f"`{_brief(following)}` can never run, because `{_brief(link)}` always happens"
                    hint = "give the action before it a `require`, or remove this fallback"
                    yield warning("dead-fallback", message, following, hint)
                if node.operator == "or else":
                    break


def _wrappers(model: Model) -> dict[symbols.Symbol | None, bool]:
    """The actions made only of `do`s, and whether one of those may be not available."""
    found: dict[symbols.Symbol | None, bool] = {}
    for routine in model.all(symbols.Routine, "action"):
        assert isinstance(routine.node, nodes.Action)
        steps = [each for each in statements_in(routine.node.body) if not isinstance(each, _ONLY_ARRANGE)]
        actions = [action for step in steps if (action := action_of(step))]
        if actions and len(actions) == len(steps):
            found[routine] = not all(map(outcomes(model).always_happens, actions))
    return found


def _always_happens(action: nodes.Expr) -> Diagnostic:
    message = f"`{_brief(action)}` always counts as happened, even if nothing that it does is available"
    return warning("always-happens", message, action, "inside it, write `require do …` for what must happen")


def _brief(node: nodes.Node) -> str:
    return shortened(node.span.text)


def late_requires(model: Model) -> Iterator[Diagnostic]:
    # Nothing depends on whether a trigger, a `before` or an `after` happened.
    for body in bodies(model):
        if body.kind in ("action", "event", "replace"):
            yield from _late_requires(model, body.block, None)


def _late_requires(model: Model, block: nodes.Block, change: nodes.Node | None) -> Iterator[Diagnostic]:
    for statement in block:
        if change and isinstance(statement, nodes.Require) and outcomes(model).may_refuse(statement):
            message = f"this `require` comes after a change on line {change.span.line}, which is not undone"
            hint = "move it above the change; if the action has happened by now, use `if`"
            yield warning("late-require", message, statement, hint)
        for inner in blocks_in(statement):
            yield from _late_requires(model, inner, change)
        if not change and outcomes(model).always_changes(statement):
            change = statement
