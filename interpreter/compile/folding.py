"""For simulation: with the options known and nobody at the table, much can be settled before any game.

These classes only leave work out. Whatever they do not settle, the ordinary compiler compiles.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from dsl import nodes, symbols, types
from dsl.diagnostics import RulesError
from dsl.effects import effects_of
from dsl.nodes import Expr
from interpreter.compile.linkage import Link, Linkage, Specialisation
from interpreter.compile.shapes import (
    Shape,
    constant,
    does_nothing,
    is_constant,
    never_ending,
    sequence,
    shape,
    tick,
    value_of,
    without_ending,
)
from interpreter.compile.statements import StatementCompiler
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

_OPERATORS = nodes.Not | nodes.Negate | nodes.Comparison | nodes.Arithmetic | nodes.List | nodes.Range
_LARGEST_INLINED = 200  # nodes in one rule
_INLINING_BUDGET = 3000  # nodes in all, for one compiler
_LARGEST_UNPAID = 400  # nodes copied into one block
_DEEPEST_INLINING = 8
_DEEPEST_NESTING = 30  # inlining and folding compile one rule inside another, on Python's stack
_FOLDING_STEPS = 20_000


class FoldingCompiler(StatementCompiler):
    """Works out what is fixed, and compiles small rules in their caller's place."""

    cards_are_filled = True

    def __init__(
        self, linkage: Linkage, given: Specialisation, parameters: Iterable[symbols.Local] = ()
    ) -> None:
        super().__init__(linkage, parameters)
        self.given = given
        self.known: dict[symbols.Symbol, Value] = {}  # locals whose value is fixed
        self.folded: dict[nodes.Node, bool] = {}
        self.depth = 0
        self.room = _INLINING_BUDGET

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.given.nesting += 1
        try:
            yield
        finally:
            self.given.nesting -= 1

    def value(self, expr: Expr) -> Code:
        with self.nested():
            code = super().value(expr)
            if not is_constant(code) and self.given.nesting < _DEEPEST_NESTING and self.is_fixed(expr):
                code = self.worked_out(code)
        self.folded[expr] = is_constant(code)
        return code

    def worked_out(self, code: Code) -> Code:
        options = {self.linkage.slot(option): value for option, value in self.given.fixed.items()}
        state: Any = defaultdict(lambda: None, options)
        machine = Machine([state], 0)
        machine.steps = _FOLDING_STEPS
        try:
            return constant(code(machine, [None] * len(self.locals)))
        except RulesError:  # then it is a fault only of the games that get here
            return code

    def block(self, statements: nodes.Block | None) -> Code:
        """One that has grown large pays its own steps, so that a loop does not pay for a branch not taken."""
        before = self.extra_nodes
        with self.nested():
            code = super().block(statements)
        grown = self.extra_nodes - before
        if grown <= _LARGEST_UNPAID:
            return code
        self.extra_nodes = before
        return code if is_constant(code) else sequence([_paying(grown // 4), code])

    def copy_in(self, node: nodes.Node) -> None:
        self.room -= self.linkage.size(node)
        self.extra_nodes += self.linkage.size(node)

    def is_fixed(self, expr: Expr) -> bool:
        if types.innermost(self.ruleset.types.get(expr, types.UNKNOWN)) is types.ACTION:
            return False
        if isinstance(expr, _OPERATORS):
            return all(self.folded.get(part) for part in nodes.children(expr))
        effects = effects_of(self.ruleset, expr)
        if not effects.skippable or not effects.reads <= self.given.fixed.keys():
            return False
        parts = list(nodes.walk(expr))
        own = {self.ruleset.meanings[part.name] for part in parts if isinstance(part, nodes.Clause)}
        return not any(
            isinstance(part, nodes.Owned)
            or isinstance(symbol := self.ruleset.meanings.get(part), symbols.Usual)
            or (isinstance(symbol, symbols.Local) and symbol not in own and symbol not in self.known)
            for part in parts
        )

    def _name(self, name: nodes.Name) -> Code:
        symbol = self.ruleset.meanings[name]
        for values in (self.known, self.given.fixed):
            if symbol in values:
                return constant(values[symbol])
        return super()._name(name)

    def called(self, link: Link, expr: Expr) -> Code:
        rule = self.ruleset.callee(expr)
        if not isinstance(rule, symbols.Routine):
            return super().called(link, expr)
        if rule in self.given.remembered and not rule.parameters:
            slot = self.linkage.slot(rule)
            return lambda m, f: value if (value := m.state[slot]) is not None else link.run(m, [])
        if not self.can_inline(rule, expr):
            return super().called(link, expr)
        bindings, body = self.inlined(rule, expr)
        if rule.is_action:
            whole = sequence([*bindings, body])
            return lambda m, f: whole(m, f) is not False
        return _after(bindings, body)

    def _perform(self, perform: nodes.Perform) -> Code:
        action = perform.value.action if isinstance(perform.value, nodes.Do) else perform.value
        rule = self.ruleset.callee(action)
        if self.in_tree or not isinstance(rule, symbols.Routine) or not rule.is_action:
            return super()._perform(perform)
        if not self.can_inline(rule, action):
            return super()._perform(perform)
        bindings, body = self.inlined(rule, action)
        if _can_end(rule):
            body = without_ending(body)
        if does_nothing(body) and self.skippable(*self.ruleset.arguments[action]):
            return body
        return sequence([*bindings, never_ending(body)])

    def can_inline(self, rule: symbols.Routine, call: Expr) -> bool:
        return (
            rule.kind in ("action", "define")
            and rule not in self.given.remembered
            and not (isinstance(call, nodes.Call) and call.named)
            and self.depth < _DEEPEST_INLINING
            and self.given.nesting < _DEEPEST_NESTING
            and self.has_room(rule.node)
            and all(self.is_off(hook.module) for hook in rule.hooks)
        )

    def has_room(self, node: nodes.Node) -> bool:
        return self.room > 0 and self.linkage.size(node) <= _LARGEST_INLINED

    def is_off(self, module: symbols.Module) -> bool:
        if module not in self.given.modules_off:
            self.given.modules_off[module] = False  # while its own condition is being worked out
            condition = type(self)(self.linkage, self.given).optional(module.node.condition)
            self.given.modules_off[module] = is_constant(condition) and value_of(condition) is False
        return self.given.modules_off[module]

    def inlined(self, rule: symbols.Routine, call: Expr) -> tuple[list[Code], Code]:
        """The statements that set its parameters, and its body."""
        arguments = [self.value(argument) for argument in self.ruleset.arguments[call] if argument]
        assigned = self.assigned_in(rule.node)
        bindings = [self.bind(*pair, assigned) for pair in zip(rule.parameters, arguments, strict=True)]
        self.copy_in(rule.node)
        in_tree, self.in_tree = self.in_tree, False
        self.depth += 1
        if isinstance(rule.node, nodes.Define):
            body = self.value(rule.node.value)
        else:
            assert isinstance(rule.node, nodes.Action)
            body = self.block(rule.node.body)
            if _can_end(rule):
                body = self.probes.action(rule, body)
            else:
                if does_nothing(body) and self.skippable(*self.ruleset.arguments[call]):
                    bindings = []
                if counted := self.probes.sure_action(rule):
                    body = sequence([tick(counted, self.probes.ticker), body])
        self.depth -= 1
        self.in_tree = in_tree
        return bindings, body

    def assigned_in(self, node: nodes.Node) -> set[symbols.Symbol | None]:
        return {
            self.ruleset.meanings.get(part.target)
            for part in nodes.walk(node)
            if isinstance(part, nodes.Assign)
        }

    def bind(self, local: symbols.Symbol, value: Code, assigned: set[symbols.Symbol | None]) -> Code:
        self.known.pop(local, None)
        if local not in assigned and is_constant(value):
            self.known[local] = value_of(value)
            return constant(None)
        if local not in assigned and (same := shape(value, Shape.LOCAL)) is not None:
            self.locals[local] = same
            return constant(None)
        slot = self.locals[local] = self.unnamed_local()

        def bind(m: Machine, f: Frame) -> None:
            f[slot] = value(m, f)

        return never_ending(bind)


def _paying(steps: int) -> Code:
    def pay(m: Machine, f: Frame) -> None:
        m.steps -= steps

    return never_ending(pay)


def _can_end(action: symbols.Routine) -> bool:
    return any(isinstance(part, nodes.Require | nodes.Fail | nodes.Done) for part in nodes.walk(action.node))


def _after(bindings: list[Code], value: Code) -> Code:
    first = sequence(bindings)
    return value if is_constant(first) else lambda m, f: first(m, f) or value(m, f)
