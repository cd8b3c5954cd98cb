"""The conditions that stand between the start of a rule and a place in it."""

from collections.abc import Iterator
from typing import NamedTuple

from dsl.analysis.kinds import ENDINGS
from dsl.model import nodes


class Guard(NamedTuple):
    condition: nodes.Expr
    holds: bool


def guards_in(parent: nodes.Node, child: nodes.Node) -> Iterator[Guard]:
    """What must have come out in which way for the parent to get to the child."""
    siblings = nodes.children(parent)
    earlier = siblings[: siblings.index(child)]
    match parent:
        case nodes.If():
            yield from (Guard(each.condition, False) for each in earlier if isinstance(each, nodes.Branch))
        case nodes.Match() if earlier:
            passed = [each for each in earlier if isinstance(each, nodes.Case)]
            yield from (Guard(_fits(parent, case), False) for case in passed)
            if isinstance(child, nodes.Case):
                yield Guard(_fits(parent, child), True)
        case nodes.Logic():
            yield from (Guard(each, parent.operator == "and") for each in parent.operands[: len(earlier)])
        case nodes.Conditional() if earlier:
            yield Guard(parent.condition, child is parent.then)
        case nodes.Comprehension():
            yield from (
                Guard(each.condition, True) for each in parent.clauses[: len(earlier)] if each.condition
            )
        case nodes.Choice():
            filters = (each for each in earlier if isinstance(each, nodes.Criterion) and each.kind == "where")
            yield from (Guard(each.value, True) for each in filters)
        case nodes.Branch() | nodes.While() | nodes.Trigger() | nodes.Module():
            if parent.condition and parent.condition in earlier:
                yield Guard(parent.condition, True)
    for statement in earlier:
        if isinstance(statement, nodes.Require):
            yield Guard(statement.condition, True)
        elif isinstance(statement, nodes.If):
            yield from (Guard(each.condition, False) for each in statement.branches if _leaves(each.body))
        elif isinstance(statement, nodes.Match):
            yield from (
                Guard(_fits(statement, each), False) for each in statement.cases if _leaves(each.body)
            )


def _fits(match: nodes.Match, case: nodes.Case) -> nodes.Expr:
    tests = (
        nodes.Comparison(value.span, match.subject, "in" if isinstance(value, nodes.Range) else "==", value)
        for value in case.values
    )
    return nodes.Logic(case.span, "or", tuple(tests))


def _leaves(block: nodes.Block) -> bool:
    return any(isinstance(statement, ENDINGS) for statement in block)
