"""A `tree` as a graph of questions with one condition each, for flowcharts and the printed sheet.

It is built from the ends up, so that paths which end alike share their steps. A subclass says what a step is,
and puts it into words.
"""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from dsl.model import nodes, symbols
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset

Step = TypeVar("Step")
Case = tuple[tuple[Expr, ...], Step]  # without values, for anything else


class DecisionGraph(ABC, Generic[Step]):
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset

    def block(self, block: nodes.Block) -> Step:
        step = self.ending(block[-1])
        for let in reversed(block[:-1]):
            assert isinstance(let, nodes.Let)
            rule = self.ruleset.callee(let.value)
            step = self.note(let, isinstance(rule, symbols.Routine) and rule.kind == "question", step)
        return step

    def ending(self, statement: nodes.Statement) -> Step:
        match statement:
            case nodes.If(_, branches, otherwise):
                assert otherwise
                step = self.block(otherwise)
                for branch in reversed(branches):
                    step = self.condition(branch.condition, self.block(branch.body), step)
                return step
            case nodes.Match(_, subject, cases, otherwise):
                exits: list[Case[Step]] = [(case.values, self.block(case.body)) for case in cases]
                return self.cases(subject, exits + ([((), self.block(otherwise))] if otherwise else []))
            case nodes.Perform(_, nodes.Do(_, action)):
                return self.action(action)
            case nodes.Fail(_, nodes.Text() as reason):
                return self.failure(reason)
        return self.failure(None)

    def condition(self, expr: Expr, yes: Step, no: Step) -> Step:
        match expr:
            case nodes.Not(_, value):
                return self.condition(value, no, yes)
            case nodes.Logic(_, operator, operands):
                for operand in reversed(operands):
                    step = self.condition(operand, yes, no)
                    yes, no = (step, no) if operator == "and" else (yes, step)
                return step
        return self.question(expr, yes, no)

    @abstractmethod
    def note(self, let: nodes.Let, is_asked: bool, then: Step) -> Step: ...

    @abstractmethod
    def question(self, expr: Expr, yes: Step, no: Step) -> Step: ...

    @abstractmethod
    def cases(self, subject: Expr, exits: list[Case[Step]]) -> Step: ...

    @abstractmethod
    def action(self, action: Expr) -> Step: ...

    @abstractmethod
    def failure(self, reason: nodes.Text | None) -> Step: ...
