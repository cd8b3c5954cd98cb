"""Cycles of trees that only call each other, and infinite loops."""

from collections.abc import Iterator

from dsl.analysis import graphs
from dsl.analysis.causes import ANYTHING, GAME_END, Cause, effect_graph
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import facts, locals_in
from dsl.analysis.kinds import DOES, LEAVES_RULE, LOOPS, Does
from dsl.diagnostics import Diagnostic
from dsl.lint.common import blocks_in, bodies, statements_in, warning
from dsl.model import nodes, symbols
from dsl.model.ruleset import Model
from dsl.model.types import UNKNOWN
from dsl.text.wording import quoted

_RUN_ONLY_BY_NAME = ("action", "choice", "decision", "define", "question", "test", "tree")


def tree_cycles(model: Model) -> Iterator[Diagnostic]:
    leads_to: dict[symbols.Symbol | None, list[symbols.Symbol | None]] = {
        tree: [model.callee(link) for link in facts(model).of(tree.node).runs]
        for tree in model.all(symbols.Routine, "tree")
        if not any(hook.node.kind == "replace" for hook in tree.hooks)
    }
    for group in graphs.strong_components(leads_to):
        reached = {other for tree in group for other in leads_to.get(tree, ())}
        trees = [tree for tree in group if isinstance(tree, symbols.Routine)]
        if trees and reached == set(group):
            trees.sort(key=lambda tree: (tree.node.span.source.name, tree.node.span.start))
            names = quoted((tree.name for tree in trees), "and")
            circle = "hand over only to each other" if len(trees) > 1 else "hands over only to itself"
            hint = "give a leaf an action of its own, or a fallback with `or else`"
            yield warning(
                "tree-circle", f"{names} {circle}, so nothing ever happens", trees[0].node.name, hint
            )


def endless_loops(model: Model) -> Iterator[Diagnostic]:
    broken = (each for each in model.declarations if isinstance(each, nodes.Broken))
    if any(each.opener not in _RUN_ONLY_BY_NAME for each in broken):
        return  # it may hold the trigger or the event that ends a loop
    reads = {
        loop: effects.reads | locals_in(model, loop.condition) | {ANYTHING, GAME_END}
        for body in bodies(model)
        for loop in statements_in(body.block)
        if isinstance(loop, nodes.While) and _is_understood(model, loop.condition)
        if (effects := effects_of(model, loop.condition)).skippable
        if not _has_way_out(loop.body, LEAVES_RULE | Does.BREAK)
    }
    bits: dict[Cause, int] = {read: 1 << n for n, read in enumerate(set().union(*reads.values()))}
    changed = _changed_by(model, bits)
    for loop, read in reads.items():
        wanted = sum(bits[symbol] for symbol in read)
        if not any(
            changed.get(cause, 0) & wanted
            for cause in effect_graph(model).direct(facts(model).of(*loop.body))
        ):
            message = "once this loop starts it cannot end: nothing in it changes its condition"
            hint = "change what the condition reads, or leave with `break` or `end game`"
            yield warning("endless-loop", message, loop.condition, hint)


def _is_understood(model: Model, condition: nodes.Expr) -> bool:
    """Whether the condition has no fault, and is not simply switched off."""
    if isinstance(condition, nodes.YesNo):
        return condition.value
    return all(
        model.types.get(node) is not UNKNOWN for node in nodes.walk(condition) if isinstance(node, nodes.Expr)
    )


def _has_way_out(block: nodes.Block, ways: Does) -> bool:
    return any(
        DOES[type(statement)] & ways
        or any(
            _has_way_out(inner, LEAVES_RULE if isinstance(statement, LOOPS) else ways)
            for inner in blocks_in(statement)
        )
        for statement in block
    )


def _changed_by(model: Model, bits: dict[Cause, int]) -> dict[Cause, int]:
    """For each cause, the bits of all that it may change. One pass serves every loop."""
    graph, changed = effect_graph(model), dict(bits)
    for group in graph.components:
        total = 0
        for cause in group:
            for effect in (cause, *graph.edges.get(cause, ())):
                total |= changed.get(effect, 0)
        changed.update(dict.fromkeys(group, total))
    return changed
