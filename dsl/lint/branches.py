"""Cases that are missing, and branches and statements that are never reached."""

from collections import ChainMap
from collections.abc import Hashable, Iterator

from dsl.analysis.constants import case_values, missing_cases
from dsl.analysis.effects import effects_of
from dsl.analysis.kinds import ENDINGS
from dsl.diagnostics import Diagnostic
from dsl.lint.common import blocks_in, bodies, shape, statements_in, warning
from dsl.lint.outcomes import has_every_branch
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model

Facts = ChainMap[Hashable, bool]  # whether each condition on the way here held, by its shape


def missing_members(model: Model) -> Iterator[Diagnostic]:
    for body in bodies(model):
        for match in statements_in(body.block) if body.kind != "tree" else ():
            if not isinstance(match, nodes.Match) or match.otherwise:
                continue
            subject = types.present(model.types.get(match.subject, types.UNKNOWN))
            named = [model.meanings.get(value) for case in match.cases for value in case.values]
            known = all(
                isinstance(value, nodes.Nothing) or case_values(model, value)
                for case in match.cases
                for value in case.values
            )
            fitting = all(each.enum is subject for each in named if isinstance(each, symbols.Member))
            is_enum = isinstance(subject, types.Enum) and not subject.of_ids
            if is_enum and known and fitting and (missing := missing_cases(model, match)):
                hint = "add a case or an `else:`; to pick out only some members, use `if`"
                yield warning("missing-case", f"this `match` has no case for {missing}", match.subject, hint)


def unreachable(model: Model) -> Iterator[Diagnostic]:
    for body in bodies(model):
        yield from _Paths(model, body.kind == "tree").block(body.block, ChainMap())


class _Paths:
    def __init__(self, model: Model, in_tree: bool) -> None:
        self.model, self.in_tree = model, in_tree

    def warn(self, message: str, node: nodes.Node, hint: str) -> Diagnostic:
        return warning("unreachable-leaf" if self.in_tree else "unreachable-code", message, node, hint)

    def block(self, block: nodes.Block, facts: Facts) -> Iterator[Diagnostic]:
        for position, statement in enumerate(block, 1):
            if isinstance(statement, nodes.If):
                yield from self.conditions(statement, facts.new_child())
            elif isinstance(statement, nodes.Match):
                yield from self.cases(statement)
                for inner in blocks_in(statement):
                    yield from self.block(inner, self.after(statement.subject, facts))
            else:
                for inner in blocks_in(statement):
                    yield from self.block(inner, ChainMap())
            # In a tree, whatever follows a leaf is an error already.
            if position < len(block) and not self.in_tree and self.ends(statement):
                word = "end game" if isinstance(statement, nodes.EndGame) else statement.span.text.split()[0]
                why = f"`{word}`" if not blocks_in(statement) else "every branch"
                message = f"this can never run, because {why} above it leaves the block"
                yield self.warn(message, block[position], "remove it, or move it up")
                return
            facts = self.after(statement, facts) if isinstance(statement, nodes.Let) else ChainMap()

    def after(self, node: nodes.Node, facts: Facts) -> Facts:
        return ChainMap() if effects_of(self.model, node).changes else facts

    def ends(self, statement: nodes.Statement) -> bool:
        if isinstance(statement, nodes.If | nodes.Match) and not has_every_branch(self.model, statement):
            return False
        if isinstance(statement, nodes.If | nodes.Match | nodes.Phase | nodes.As):
            return all(any(map(self.ends, block)) for block in blocks_in(statement))
        return isinstance(statement, ENDINGS)

    def conditions(self, fork: nodes.If, facts: Facts) -> Iterator[Diagnostic]:
        for branch in fork.branches:
            condition = branch.condition
            facts = self.after(condition, facts)
            holds = self.truth(condition, facts)
            if holds is False:
                message = "this branch is never taken: an earlier condition has ruled it out"
                yield self.warn(message, condition, "change the condition, or put this branch first")
                continue
            if holds and (fork.otherwise or branch is not fork.branches[-1]):
                message = "the branches after this one are never taken: an earlier condition makes it hold"
                yield self.warn(message, condition, "change the condition, or remove the other branches")
                return
            yield from self.block(branch.body, facts.new_child(dict(self.learnt(condition, True))))
            facts.update(self.learnt(condition, False))
        yield from self.block(fork.otherwise or (), facts)

    def learnt(self, condition: nodes.Expr, holds: bool) -> Iterator[tuple[Hashable, bool]]:
        effects = effects_of(self.model, condition)
        if isinstance(condition, nodes.Not):
            yield from self.learnt(condition.value, not holds)
        elif effects.skippable:
            yield shape(self.model, condition), holds
        if isinstance(condition, nodes.Logic) and (condition.operator == "and") == holds:
            for operand in condition.operands if not effects.changes else ():
                yield from self.learnt(operand, holds)

    def truth(self, condition: nodes.Expr, facts: Facts) -> bool | None:
        if isinstance(condition, nodes.Not):
            inner = self.truth(condition.value, facts)
            return None if inner is None else not inner
        if isinstance(condition, nodes.Logic):
            deciding = condition.operator == "or"
            parts = {self.truth(operand, facts) for operand in condition.operands}
            if deciding in parts or None not in parts:
                return deciding if deciding in parts else not deciding
        return facts.get(shape(self.model, condition))

    def cases(self, match: nodes.Match) -> Iterator[Diagnostic]:
        taken: set[object] = set()
        for value in (value for case in match.cases for value in case.values):
            meant = case_values(self.model, value)
            # `case_values` cuts a long range short, so only its wording can be compared.
            if not meant or len(meant) >= 1000:
                taken.update(meant)
                meant = [shape(self.model, value)] if effects_of(self.model, value).skippable else []
            if meant and taken.issuperset(meant):
                message = f"`{value.span.text}` is never matched here: an earlier case takes it"
                yield self.warn(message, value, "remove it from one of the cases")
            taken.update(meant)
        subject = self.model.types.get(match.subject)
        if match.otherwise and isinstance(subject, types.Enum) and taken.issuperset(subject.members):
            message = f"this `else:` is never taken: every `{subject}` has a case"
            yield self.warn(message, match.otherwise[0], "remove it, so that a new member is not overlooked")
