"""Compiles blocks, and the statements that hold them.

A statement gives `None` to go on, `True` or `False` to end its action as happened or as not available,
or `BREAK` to leave its loop.
"""

from collections.abc import Callable, Iterator
from itertools import repeat

from dsl import nodes, symbols
from dsl.nodes import Expr
from interpreter.compile.instructions import BREAK, InstructionCompiler
from interpreter.compile.shapes import (
    Shape,
    branch,
    is_constant,
    never_ending,
    sequence,
    shape,
    value_of,
)
from interpreter.errors import out_of_steps
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

_CHANGES_STATE = nodes.Put | nodes.Remove | nodes.Shuffle | nodes.Score
_GOES_ON = _CHANGES_STATE | nodes.Let | nodes.Assign | nodes.Tell | nodes.Wait


class StatementCompiler(InstructionCompiler):
    def block(self, statements: nodes.Block | None) -> Code:
        return sequence([self.statement(statement) for statement in statements or ()])

    def statement(self, statement: nodes.Statement) -> Code:
        code: Code = getattr(self, f"_{nodes.method_name(statement)}")(statement)
        if isinstance(statement, _GOES_ON):
            for part in [code, *(shape(code, Shape.PARTS) or ())]:
                never_ending(part)
        code = self.probes.entered(statement, code)
        changes_state = isinstance(statement, _CHANGES_STATE) or (
            isinstance(statement, nodes.Assign) and self.ruleset.place(statement.target) is not None
        )
        is_simple = all(isinstance(part, Expr | nodes.TypeExpr) for part in nodes.children(statement))
        if isinstance(statement, nodes.For | nodes.While | nodes.Repeat | nodes.Match) and not (
            self.in_tree or _can_end(statement)
        ):
            never_ending(code)
        if self.linkage.only_vars_watched:  # then nothing else can leave a trigger waiting
            is_watched = (
                isinstance(statement, nodes.Assign)
                and self.ruleset.place(statement.target) in self.linkage.watched
            )
            return self.settled(code) if is_watched else code
        return self.settled(code) if changes_state or (is_simple and _draws(statement)) else code

    def settled(self, code: Code) -> Code:
        """The code, followed by a look at the triggers."""
        if not self.ruleset.triggers:
            return code
        settle = self.linkage.triggers.settle

        def settled(m: Machine, f: Frame) -> Value:
            result = code(m, f)
            if m.unsettled:
                settle(m)
            return result

        return never_ending(settled) if shape(code, Shape.GOES_ON) else settled

    def heading(self, expr: Expr) -> Code:
        """The expression on the line that opens a block."""
        return self.settled(self.value(expr)) if _draws(expr) else self.value(expr)

    def _if(self, statement: nodes.If) -> Code:
        branches = [(self.tested(each.condition), self.block(each.body)) for each in statement.branches]
        otherwise = self.block(statement.otherwise)
        for position, (condition, body) in reversed(list(enumerate(branches))):
            if is_constant(condition) and value_of(condition):
                branches, otherwise = branches[:position], body
        branches = [(condition, body) for condition, body in branches if not is_constant(condition)]
        return self.first_branch(statement, branches, otherwise)

    def first_branch(self, statement: nodes.If, branches: list[tuple[Code, Code]], otherwise: Code) -> Code:
        """Each branch is a condition and a body."""
        if not branches:
            return otherwise
        if len(branches) == 1:
            return branch(*branches[0], otherwise)

        def if_(m: Machine, f: Frame) -> Value:
            for condition, body in branches:
                if condition(m, f):
                    return body(m, f)
            return otherwise(m, f)

        return if_

    def tested(self, expr: Expr) -> Code:
        """In a tree, each turning is an event, so that the player can be shown the path."""
        code = self.probes.outcomes(expr, self.heading(expr))
        if not self.in_tree:
            return code

        def turning(m: Machine, f: Frame) -> Value:
            value = code(m, f)
            if m.listener:
                m.emit("branch", expr.span, m.acting, test=expr.span.text, value=m.logged(value))
            return value

        return turning

    def _match(self, match: nodes.Match) -> Code:
        subject, otherwise = self.tested(match.subject), self.block(match.otherwise)
        otherwise = self.probes.entered((match, "else"), otherwise)
        bodies = [
            (value, body)
            for case in match.cases
            for body in [self.probes.entered(case, self.block(case.body))]
            for value in case.values
        ]
        values = [None if isinstance(value, nodes.Range) else self.value(value) for value, _ in bodies]
        if all(code and is_constant(code) for code in values):
            pairs = zip(values, bodies, strict=True)
            by_value = dict(reversed([(value_of(code), body) for code, (_, body) in pairs if code]))
            if field := shape(subject, Shape.FIELD):
                owner, position = field
                return lambda m, f: by_value.get(f[owner].values[position], otherwise)(m, f)
            return lambda m, f: by_value.get(subject(m, f), otherwise)(m, f)
        cases = [(self.matcher(value), body) for value, body in bodies]

        def match_(m: Machine, f: Frame) -> Value:
            found = subject(m, f)
            for matches, body in cases:
                if matches(m, f, found):
                    return body(m, f)
            return otherwise(m, f)

        return match_

    def matcher(self, case: Expr) -> Callable[[Machine, Frame, Value], bool]:
        if isinstance(case, nodes.Range):
            return self.bounds(case)
        value = self.value(case)
        return lambda m, f, found: found == value(m, f)

    def loop(self, statement: nodes.For | nodes.While | nodes.Repeat, local: int, turns: Code) -> Code:
        before = self.extra_nodes
        body = self.block(statement.body)
        return self.repeated(statement, local, turns, body, self.charge(statement, since=before))

    def repeated(self, statement: nodes.Statement, local: int, turns: Code, body: Code, each: int) -> Code:
        """`each` is the steps that one turn costs."""

        def loop(m: Machine, f: Frame) -> Value:
            for f[local] in turns(m, f):
                m.steps -= each
                if m.steps < 0:
                    raise out_of_steps(statement.span)
                ending = body(m, f)
                if ending is not None:
                    return None if ending is BREAK else ending
            return None

        return loop

    def _for(self, loop: nodes.For) -> Code:
        return self.loop(loop, self.local(loop.name), self.heading(loop.source))

    def _while(self, loop: nodes.While) -> Code:
        condition = self.heading(loop.condition)

        def turns(m: Machine, f: Frame) -> Iterator[None]:
            while condition(m, f):
                yield None

        return self.loop(loop, self.unnamed_local(), turns)

    def _repeat(self, loop: nodes.Repeat) -> Code:
        times = self.heading(loop.times)
        return self.loop(loop, self.unnamed_local(), lambda m, f: repeat(None, times(m, f)))

    def unnamed_local(self) -> int:
        return self.locals.setdefault(symbols.Symbol(""), len(self.locals))

    def _phase(self, phase: nodes.Phase) -> Code:
        title, body = self.value(phase.title), self.block(phase.body)

        def phase_(m: Machine, f: Frame) -> Value:
            m.phases.append((title(m, f), phase.span, m.acting))
            if m.listener:
                m.emit("phase", phase.span, m.acting, title=m.phases[-1][0], depth=len(m.phases) - 1)
            ending = body(m, f)
            m.phases.pop()
            return ending

        return phase_

    def _as(self, statement: nodes.As) -> Code:
        return self.as_seat(self.heading(statement.seat), self.block(statement.body), statement.seat.span)


def _can_end(statement: nodes.Statement) -> bool:
    endings = nodes.Require | nodes.Fail | nodes.Done | nodes.Break
    return any(isinstance(part, endings) for part in nodes.walk(statement))


def _draws(node: nodes.Node) -> bool:
    return any(isinstance(part, nodes.Draw) for part in nodes.walk(node))
