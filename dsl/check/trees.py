"""Checks that a tree has a shape that can be drawn: branches above, and one leaf at the end of each."""

from dsl.analysis.constants import missing_cases
from dsl.check.context import Context
from dsl.model import nodes

_LEAF_HINT = "end each branch with one `do` or `fail`"


def check_shape(context: Context, block: nodes.Block, owner: nodes.Node) -> None:
    rest = [statement for statement in block if not isinstance(statement, nodes.Let)]
    strays = [statement for statement in rest if not _ends_branch(statement)]
    for stray in strays:
        message = "a tree holds only `let`, `if` and `match`, with `do` or `fail` in its leaves"
        context.error("tree-shape", message, stray, "move this into an action, and `do` that")
    ends = [statement for statement in rest if _ends_branch(statement)]
    if not ends:
        if not strays:
            context.error(
                "missing-leaf", "this branch has no leaf", block[-1] if block else owner, _LEAF_HINT
            )
        return
    end = ends[0]
    after = [statement for statement in block[block.index(end) + 1 :] if statement not in strays]
    if isinstance(end, nodes.If | nodes.Match):
        for part in end.branches if isinstance(end, nodes.If) else end.cases:
            check_shape(context, part.body, part)
        if end.otherwise:
            check_shape(context, end.otherwise, end)
        elif isinstance(end, nodes.If):
            hint = "put what follows under an `else:`" if after else "add an `else:` with a `do` or `fail`"
            context.error(
                "missing-leaf",
                "this `if` has no leaf for when it does not hold",
                end.branches[-1].condition,
                hint,
            )
            return
        elif missing := missing_cases(context.model, end):
            hint = "add a case, or an `else:`"
            context.error("missing-case", f"this `match` has no case for {missing}", end.subject, hint)
            return
    if after:
        hint = "a branch ends at its leaf; to run two actions, write `do a and also b`"
        context.error("unreachable-leaf", "the tree never gets here", after[0], hint)


def _ends_branch(statement: nodes.Statement) -> bool:
    if isinstance(statement, nodes.Perform):
        return isinstance(statement.value, nodes.Do)
    return isinstance(statement, nodes.If | nodes.Match | nodes.Fail)
