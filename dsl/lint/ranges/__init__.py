"""Finds conditions that can go only one way, and constants that are out of range.

What a condition shows is carried to the rest of it, to later branches of its `if` and to later `where`s. It
is not carried into a block, where any line may set off a trigger that changes anything.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from dsl.analysis.facts import facts as rule_facts
from dsl.analysis.kinds import ENDINGS
from dsl.diagnostics import Diagnostic
from dsl.lint.ranges.analysis import NO_FACTS, BranchFacts, ConstantCondition, Facts, RangeAnalysis
from dsl.lint.ranges.bounds import BoundsChecker
from dsl.lint.ranges.intervals import ANY, FAR, Intervals
from dsl.model import nodes, types
from dsl.model.ruleset import Model
from dsl.text.wording import listed, shortened

_WITH_CONDITIONS = (
    *(nodes.If, nodes.Conditional, nodes.While, nodes.Require, nodes.Precondition, nodes.Trigger),
    *(nodes.Module, nodes.Clause, nodes.Choice, nodes.Logic),
)
_WITH_BOUNDS = (nodes.Index, nodes.Call, nodes.Arithmetic, nodes.Assign)


def check(model: Model) -> Iterable[Diagnostic]:
    values = RangeAnalysis(model)
    conditions, bounds = ConditionChecker(values), BoundsChecker(values)
    found: list[Diagnostic] = []
    for node in rule_facts(model).written.of(*_WITH_CONDITIONS, *_WITH_BOUNDS):
        if node in conditions.unreached:
            continue
        if isinstance(node, _WITH_CONDITIONS):
            found += conditions.check(node)
        elif node not in conditions.guarded:
            found += bounds.check(node)
    return found


class ConditionChecker:
    """Visits nodes in preorder, and skips those that are unreachable: faults there do no harm."""

    def __init__(self, values: RangeAnalysis) -> None:
        self.values = values
        self.unreached: set[nodes.Node] = set()
        self.guarded: set[nodes.Node] = set()  # after a line that always leaves the block
        self.inherited: dict[nodes.Node, Facts] = {}
        self.settled: list[ConstantCondition] = []

    @cached_property
    def blocks(self) -> dict[nodes.Node, list[nodes.Statement]]:
        """The one that each statement is in."""
        owners = rule_facts(self.values.model).written.of(
            nodes.Declaration, nodes.Statement, nodes.Branch, nodes.Case
        )
        blocks = (
            [each for each in nodes.children(owner) if isinstance(each, nodes.Statement)] for owner in owners
        )
        return {statement: block for block in blocks for statement in block}

    def check(self, node: nodes.Node) -> Iterator[Diagnostic]:
        self.settled = []
        match node:
            case nodes.If():
                self._if(node)
            case nodes.Conditional():
                ways = self._judge(node.condition, self.inherited.get(node, NO_FACTS))
                for part, facts in zip((node.then, node.otherwise), ways, strict=True):
                    if facts is None:
                        self.unreached.update(nodes.walk(part))
                    else:
                        self.inherited[part] = facts
            case nodes.While() if not _is_yes(node.condition):
                if self._judge(node.condition).held is None:
                    self.unreached.update(nodes.walk(*node.body))
            case nodes.Require():
                if self._judge(node.condition).held is None:
                    self._stop_after(node)
            case nodes.Precondition() | nodes.Trigger() | nodes.Module() | nodes.Clause():
                if node.condition:
                    self._judge(node.condition)
            case nodes.Choice():
                self._choice(node)
            case nodes.Logic():
                self._short_circuit(node)
        return map(self._warning, self.settled)

    def _judge(self, condition: nodes.Expr, facts: Facts = NO_FACTS) -> BranchFacts:
        return self.values.branch_facts(condition, facts, self.settled)

    def _if(self, statement: nodes.If) -> None:
        facts: Facts | None = NO_FACTS
        taken = []
        for branch in statement.branches:
            if facts is None:
                self.unreached.update(nodes.walk(branch))
                continue
            held, facts = self._judge(branch.condition, facts)
            if held is None:
                self.unreached.update(nodes.walk(*branch.body))
            else:
                taken.append(branch.body)
        if facts is None:
            self.unreached.update(nodes.walk(*statement.otherwise or ()))
        else:
            taken.append(statement.otherwise or ())
        if all(body and isinstance(body[-1], ENDINGS) for body in taken):
            self._stop_after(statement)

    def _stop_after(self, statement: nodes.Statement) -> None:
        if statement not in self.guarded:
            block = self.blocks[statement]
            self.guarded.update(nodes.walk(*block[block.index(statement) + 1 :]))

    def _choice(self, choice: nodes.Choice) -> None:
        facts: Facts | None = NO_FACTS
        for criterion in choice.criteria:
            # `where yes "…"` is how a decision asks what only the player can see.
            if criterion.kind == "where" and facts is not None and not _is_yes(criterion.value):
                facts = self._judge(criterion.value, facts).held

    def _short_circuit(self, logic: nodes.Logic) -> None:
        for position, operand in enumerate(logic.operands[:-1], 1):
            held, failed = self.values.branch_facts(operand, NO_FACTS)
            if (held if logic.operator == "and" else failed) is None:
                self.unreached.update(nodes.walk(*logic.operands[position:]))
                return

    def _warning(self, settled: ConstantCondition) -> Diagnostic:
        part, holds, facts = settled
        code, verdict = ("always-holds", "always holds") if holds else ("never-holds", "can never hold")
        reasons = [*self._reasons(part, facts)]
        hint = listed(reasons, "and") if reasons else "it has the same value in every game"
        if None not in self.values.branch_facts(part, NO_FACTS):
            hint = "the conditions before it have settled this" + (f": here {hint}" if reasons else "")
        return Diagnostic(code, f"`{shortened(part.span.text)}` {verdict}", part.span, hint, "warning")

    def _reasons(self, part: nodes.Expr, facts: Facts) -> Iterator[str]:
        for side in (part.left, part.right) if isinstance(part, nodes.Comparison) else ():
            values, name = self.values.of(side, facts), shortened(side.span.text)
            words = _in_words(values, self.values.type(side))
            if values != ANY and words.strip("`") != name:
                yield f"`{name}` is {words}"


def _is_yes(condition: nodes.Expr) -> bool:
    return isinstance(condition, nodes.YesNo) and condition.value


def _in_words(values: Intervals, type: types.Type) -> str:
    type = types.present(type)
    if isinstance(type, types.Enum) or type is types.YES_NO:
        names = list(type.members) if isinstance(type, types.Enum) else ["no", "yes"]
        return listed(f"`{name}`" for low, high in values.runs for name in names[max(low, 0) : high + 1])
    return listed(_run_in_words(*run) for run in values.runs)


def _run_in_words(low: int, high: int) -> str:
    if low == -FAR or high == FAR:
        return f"at most {high}" if low == -FAR else f"at least {low}"
    return str(low) if low == high else f"within {low}..{high}"
