"""Calls, and conditional activation: running actions and chains, and keeping them as values."""

from collections.abc import Callable, Sequence
from typing import Any

from dsl import nodes, symbols, types
from dsl.effects import effects_of
from dsl.nodes import Expr
from interpreter.compile.functions import FunctionCompiler
from interpreter.compile.linkage import Link
from interpreter.compile.sizes import bounded
from interpreter.errors import is_none
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Action, Value, shown


def chained(operator: str, links: Sequence[Code]) -> Code:
    first, rest = links[0], links[1:]

    def or_else(m: Machine, f: Frame) -> bool:
        for link in links:  # noqa: SIM110 - a generator would cost more than the links
            if link(m, f):
                return True
        return False

    def and_also(m: Machine, f: Frame) -> bool:
        happened = False
        for link in links:
            if link(m, f):
                happened = True
        return happened

    def and_if_so(m: Machine, f: Frame) -> bool:
        if not first(m, f):
            return False
        for link in rest:
            if not link(m, f):
                break
        return True

    return {"or else": or_else, "and also": and_also, "and if so": and_if_so}[operator]


class ActionCompiler(FunctionCompiler):
    usual: Link | None = None  # set while a `replace` is compiled

    def target(self, expr: Expr) -> Link | None:
        """The rule that this calls."""
        symbol = self.ruleset.callee(expr)
        if self.is_game(symbol):
            return self.linkage.links[self.ruleset.game]
        return self.usual if isinstance(symbol, symbols.Usual) else self.linkage.links.get(symbol)

    def call_arguments(self, expr: Expr) -> Code:
        if expr in self.ruleset.arguments:
            return self.arguments(expr)
        count = self.parameter_count if isinstance(self.ruleset.callee(expr), symbols.Usual) else 0
        return lambda m, f: f[:count]

    def arguments(self, expr: Expr, defaults: Sequence[Code] = ()) -> Code:
        """Worked out in the order written, and given in the order declared."""
        declared = self.ruleset.arguments[expr]
        written = sorted(filter(None, declared), key=lambda argument: argument.span.start)
        values = self.values(written)
        if written == declared:
            return values
        places = [written.index(argument) if argument else None for argument in declared]

        def rearranged(m: Machine, f: Frame) -> Frame:
            found = values(m, f)
            return [
                defaults[index](m, []) if place is None else found[place]
                for index, place in enumerate(places)
            ]

        return rearranged

    def called(self, link: Link, expr: Expr) -> Code:
        if self.ruleset.arguments.get(expr) == []:
            return lambda m, f: link.run(m, [])
        arguments = self.call_arguments(expr)
        return lambda m, f: link.run(m, arguments(m, f))

    def names_an_action(self, expr: Expr) -> bool:
        symbol = self.ruleset.callee(expr)
        rule = symbol.routine if isinstance(symbol, symbols.Usual) else symbol
        return rule.is_action if isinstance(rule, symbols.Routine) else self.is_game(rule)

    def is_game(self, symbol: symbols.Symbol | None) -> bool:
        return isinstance(symbol, symbols.BuiltIn) and symbol.name == "game"

    def performed(self, expr: Expr) -> Code:
        """Code that runs the action now, and gives whether it happened."""
        if isinstance(expr, nodes.Chain):
            links = [self.performed(link) for link in expr.links]
            return chained(expr.operator, self.probes.links(expr, links))
        if self.names_an_action(expr) and (target := self.target(expr)):
            return self.called(target, expr)
        action, span, printed_on = self.unguarded(expr), expr.span, self.linkage.printed_on

        def perform(m: Machine, f: Frame) -> Any:
            found = action(m, f)
            if found is None:
                raise is_none(span)
            if m.listener and (place := printed_on.get(id(found))):
                m.emit("row", span, m.acting, **place)
            return found.run(m, f)

        return perform

    def _do(self, expr: nodes.Do) -> Code:
        return self.performed(expr.action)

    def _chain(self, expr: nodes.Chain) -> Code:
        links = self.values(expr.links)

        def chain(m: Machine, f: Frame) -> Action:
            actions = tuple(links(m, f))
            run = chained(expr.operator, self.probes.links(expr, [action.run for action in actions]))
            return Action(run, expr.operator, links=actions, node=expr)

        return bounded(chain, expr.span, "chain of actions")

    def action_value(self, expr: Expr, link: Link) -> Code:
        title, rule, arguments = self.titler(expr), self.ruleset.callee(expr), self.call_arguments(expr)
        if self.on_a_card and self.ruleset.arguments.get(expr):
            return self.deferred(expr, title)

        def action(m: Machine, f: Frame) -> Action:
            values = arguments(m, f)
            return Action(lambda m, _: link.run(m, values), title(values), tuple(values), (), expr, rule)

        given = filter(None, self.ruleset.arguments.get(expr, ()))
        nests = any(types.innermost(self.ruleset.types[argument]) is types.ACTION for argument in given)
        return bounded(action, expr.span, "chain of actions") if nests else action

    def deferred(self, expr: Expr, title: Callable[[Frame], str]) -> Code:
        """On a card the arguments are worked out each time. Fixed ones can still be shown on its face."""
        self.on_a_card = False
        run, arguments, rule = self.performed(expr), self.arguments(expr), self.ruleset.callee(expr)
        self.on_a_card = True
        parts = list(filter(None, self.ruleset.arguments[expr]))
        literal = (
            all(self.is_literal(part) for part in nodes.walk(*parts) if isinstance(part, Expr))
            and effects_of(self.ruleset, *parts).skippable
        )

        def action(m: Machine, f: Frame) -> Action:
            frame = f.copy()
            values = arguments(m, f) if literal else []
            words = title(values) if literal else expr.span.text
            return Action(lambda m, _: run(m, frame.copy()), words, tuple(values), (), expr, rule)

        return action

    def is_literal(self, expr: Expr) -> bool:
        if isinstance(expr, nodes.Name):
            return isinstance(self.ruleset.meanings.get(expr), symbols.Member | symbols.Local)
        return isinstance(
            expr, nodes.Number | nodes.YesNo | nodes.Nothing | nodes.Text | nodes.List | nodes.Negate
        )

    def titler(self, expr: Expr) -> Callable[[Frame], str]:
        """The action's label with its arguments, found without running anything."""
        rule = self.ruleset.callee(expr)
        if not isinstance(rule, symbols.Routine):
            return lambda _: expr.span.text
        parts = rule.node.label.parts if rule.node.label else (rule.label,)

        def title(values: Frame) -> str:
            words = {
                p.name: _shown_argument(value, p.type)
                for p, value in zip(rule.parameters, values, strict=True)
            }
            named = {part.span.text for part in parts if isinstance(part, Expr)}
            label = "".join(
                part if isinstance(part, str) else words.get(part.span.text, "…") for part in parts
            )
            others = [text for name, text in words.items() if name not in named]
            return f"{label} ({', '.join(others)})" if others else label

        return title


def _shown_argument(value: Value, type: types.Type) -> str:
    return shown(value, type)[:200]
