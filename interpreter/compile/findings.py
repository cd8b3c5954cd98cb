"""Says why an `expect` failed, from the values that its parts had."""

from dsl import nodes, symbols, types
from dsl.nodes import Expr
from dsl.wording import shortened
from interpreter.compile.statements import StatementCompiler
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value, shown


class FindingCompiler(StatementCompiler):
    """Notes values as they are worked out, because a second look could ask or change something."""

    seen: dict[Expr, Value] | None = None  # set while the noting code is compiled

    def value(self, expr: Expr) -> Code:
        code, seen = super().value(expr), self.seen
        if seen is None:
            return code

        def noted(m: Machine, f: Frame) -> Value:
            value = seen[expr] = code(m, f)
            return value

        return noted

    def noting(self, expr: Expr) -> tuple[Code, dict[Expr, Value]]:
        seen: dict[Expr, Value] = {}
        self.seen = seen
        code = self.value(expr)
        self.seen = None
        return code, seen

    def findings(self, m: Machine, expr: Expr, seen: dict[Expr, Value], alone: bool = True) -> list[str]:
        """`alone` is whether the reader can tell which part is meant."""
        if expr not in seen or isinstance(expr, nodes.Told):
            return []
        code = f"`{shortened(expr.span.text)}`"
        if isinstance(expr, nodes.Not):
            return self.findings(m, expr.value, seen, alone)
        if isinstance(expr, nodes.Logic):
            return [found for part in expr.operands for found in self.findings(m, part, seen, False)]
        if isinstance(expr, nodes.Comparison):
            sides = (
                f"the left side is {self.quoted(expr.left, seen)}, the right {self.quoted(expr.right, seen)}"
            )
            return [sides if alone else f"in {code} {sides}"]
        if isinstance(expr, nodes.Do):
            reason = m.refused.get("reason") if alone else None
            outcome = "happened" if seen[expr] else "was not available" + (f": {reason}" if reason else "")
            return [f"{'it' if alone else code} {outcome}"]
        arguments = [argument for argument in self.ruleset.arguments.get(expr, ()) if argument]
        if isinstance(expr, nodes.Call) and not arguments:
            arguments = list(expr.arguments)
        values = [(part, self.quoted(part, seen)) for part in (expr, *arguments) if part in seen]
        found = [
            f"`{shortened(part.span.text)}` is {text}" for part, text in values if text != part.span.text
        ]
        return found + self.inside_define(m, expr, arguments, seen)

    def inside_define(
        self, m: Machine, call: Expr, arguments: list[Expr], seen: dict[Expr, Value]
    ) -> list[str]:
        """A `define` that only reads is safe to work out again."""
        rule = self.ruleset.callee(call)
        if not isinstance(rule, symbols.Routine) or not isinstance(rule.node, nodes.Define):
            return []
        if rule.hooks or not self.skippable(rule.node.value):
            return []
        compiler = FindingCompiler(self.linkage, rule.parameters)
        code, inner = compiler.noting(rule.node.value)
        if compiler.framed(code)(m, [seen[argument] for argument in arguments]) != seen[call]:
            return []
        return compiler.findings(m, rule.node.value, inner, False)

    def quoted(self, expr: Expr, seen: dict[Expr, Value]) -> str:
        if isinstance(expr, nodes.Range) and expr not in seen:
            return f"{self.quoted(expr.low, seen)}..{self.quoted(expr.high, seen)}"
        value, type = seen[expr], self.ruleset.types[expr]
        text = shortened(shown(value, type), 200)
        if isinstance(value, tuple):
            return f"[{text}]"
        return f'"{text}"' if types.present(type) is types.TEXT and value is not None else text
