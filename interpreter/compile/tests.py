"""Compiles the statements that only a `test` has."""

from collections import Counter
from dataclasses import dataclass, field

from dsl import nodes, symbols
from dsl.diagnostics import fault
from dsl.nodes import Expr
from dsl.source import Span
from dsl.wording import shortened
from interpreter import piles
from interpreter.compile.findings import FindingCompiler
from interpreter.errors import InputError
from interpreter.machine import Code, Event, Frame, Machine
from interpreter.prompts import Question, Report, Wait
from interpreter.values import Value


@dataclass
class Script:
    """The player of a test: it gives the queued answers, and remembers what it was told."""

    queues: dict[tuple[str, tuple[Value, ...] | None], list[tuple[Value, Span]]] = field(default_factory=dict)
    assumes: bool = False
    line: Span | None = None  # the statement of the test that is running
    told: list[str] = field(default_factory=list)
    asked: list[Event] = field(default_factory=list)
    happened: Counter[str] = field(default_factory=Counter)

    def listen(self, event: Event) -> None:
        if event["event"] == "tell":
            self.told.append(event["text"])
        elif event["event"] == "ask":
            self.asked.append(event)
        elif event["event"] == "result":
            self.happened[event["name"]] += event["done"]

    def answer(self, question: Question) -> Value:
        queue = self.queues.get((question.name, question.arguments)) or self.queues.get((question.name, None))
        if not queue:
            if self.assumes:
                return question.assumed()
            message = f"`{question.name}` was asked, but has no answer: {question.text}"
            raise fault(
                "test-failed", message, question.span, f"add `answer {question.name} = …` to the test"
            )
        value, span = queue.pop(0) if len(queue) > 1 else queue[0]
        try:
            return question.domain.read(question.domain.write(value))
        except InputError as error:
            raise fault("test-failed", f"as an answer to `{question.name}`, {error}", span) from None

    def wait(self, wait: Wait) -> Report | None:
        return None


class TestCompiler(FindingCompiler):
    __test__ = False  # not for pytest to collect
    script: Script

    def statement(self, statement: nodes.Statement) -> Code:
        code, script = super().statement(statement), self.script

        def followed(m: Machine, f: Frame) -> Value:
            outer, script.line = script.line, statement.span
            ending = code(m, f)
            script.line = outer
            return ending

        return followed

    def _given(self, given: nodes.Given) -> Code:
        target, value = given.target, self.value(given.value)
        symbol = self.ruleset.place(target) or self.ruleset.track(target)
        if symbol is None:
            return self._assign(nodes.Assign(given.span, target, "=", given.value))
        if isinstance(symbol, symbols.Pile):
            pile = self.place(target)

            def store(m: Machine, f: Frame) -> None:
                cards = value(m, f)
                piles.move(m, tuple(pile(m, f).cards), None, False, given.span)
                piles.move(m, cards, pile(m, f), False, given.span)

            code: Code = store
        else:
            code = self.stored(symbol, target, value, None, given.span, silent=True)

        def quietly(m: Machine, f: Frame) -> None:
            code(m, f)
            self.linkage.triggers.take_note(m)

        return quietly

    def _answer(self, answer: nodes.Answer) -> Code:
        name, values = answer.question.text, self.values(answer.values)
        arguments = self.arguments(answer.question) if answer.arguments else None
        spans = [value.span for value in answer.values]

        def queue(m: Machine, f: Frame) -> None:
            key = name, tuple(arguments(m, f)) if arguments else None
            self.script.queues[key] = list(zip(values(m, f), spans, strict=True))

        return queue

    def _assume_the_rest(self, _: nodes.AssumeTheRest) -> Code:
        def assume(m: Machine, f: Frame) -> None:
            self.script.assumes = True

        return assume

    def _told(self, expr: nodes.Told) -> Code:
        text = self.value(expr.text)
        return lambda m, f: any(text(m, f) in told for told in self.script.told)

    def _function_asked(self, _: nodes.Call, subject: Expr) -> Code:
        if isinstance(subject, nodes.Name):
            return lambda m, f: sum(event["name"] == subject.text for event in self.script.asked)
        text = self.value(subject)
        return lambda m, f: sum(text(m, f) in event["text"] for event in self.script.asked)

    def _function_happened(self, _: nodes.Call, subject: nodes.Name) -> Code:
        return lambda m, f: self.script.happened[subject.text]

    def _expect(self, expect: nodes.Expect) -> Code:
        condition = expect.condition
        is_conjunction = isinstance(condition, nodes.Logic) and condition.operator == "and"
        parts = condition.operands if isinstance(condition, nodes.Logic) and is_conjunction else (condition,)
        checks = [(part, self.disproof(part)) for part in parts]

        def expect_(m: Machine, f: Frame) -> None:
            for part, disproof in checks:
                if (found := disproof(m, f)) is not None:
                    raise fault(
                        "test-failed", f"expected `{shortened(part.span.text, 90)}`", part.span, found
                    )

        return expect_

    def disproof(self, expr: Expr) -> Code:
        """Code that gives none if the condition holds, and else what was found instead."""
        condition, seen = self.noting(expr)

        def disprove(m: Machine, f: Frame) -> str | None:
            seen.clear()
            if condition(m, f):
                return None
            found = self.findings(m, expr, seen)
            if any(isinstance(part, nodes.Told) for part in seen):
                found.append(self.what_was_told())
            return "; ".join(found)

        return disprove

    def what_was_told(self) -> str:
        last = " ".join(f'"{shortened(text, 200)}"' for text in self.script.told[-4:])
        return f"the last instructions were {last}" if last else "nothing was told"
