"""Says why an `expect` failed, from the values that its parts had.

They were noted as they were worked out, because a second look could ask or change something.
"""

from dataclasses import dataclass

from dsl.diagnostics import RulesError, fault
from dsl.model import nodes, symbols, types
from dsl.model.nodes import Expr
from dsl.text.wording import shortened
from interpreter.codegen.visitor import Visitor
from interpreter.program import Program
from interpreter.runtime.machine import Machine
from interpreter.runtime.script import FailedExpectation, Script
from interpreter.runtime.values import Value, shown


def explained(program: Program, m: Machine, script: Script, failed: FailedExpectation) -> RulesError:
    found, span = _Findings(program, m, failed.seen).of(failed.condition, alone=True), failed.condition.span
    if any(isinstance(part, nodes.Told) for part in failed.seen):
        last = " ".join(f'"{shortened(text, 200)}"' for text in script.told[-4:])
        found.append(f"the last instructions were {last}" if last else "nothing was told")
    found += filter(None, [script.misfit])
    return fault("test-failed", f"expected `{shortened(span.text, 90)}`", span, "; ".join(found))


@dataclass
class _Findings:
    program: Program
    m: Machine
    seen: dict[Expr, Value]

    def of(self, expr: Expr, alone: bool) -> list[str]:
        """`alone` is whether the reader can tell which part is meant."""
        if expr not in self.seen or isinstance(expr, nodes.Told):
            return []
        code = f"`{shortened(expr.span.text)}`"
        if isinstance(expr, nodes.Not):
            return self.of(expr.value, alone)
        if isinstance(expr, nodes.Logic):
            return [found for part in expr.operands for found in self.of(part, False)]
        if isinstance(expr, nodes.Comparison):
            sides = f"the left side is {self.quoted(expr.left)}, the right {self.quoted(expr.right)}"
            return [sides if alone else f"in {code} {sides}"]
        if isinstance(expr, nodes.Do):
            reason = self.m.refused.reason if alone and self.m.refused else None
            outcome = (
                "happened" if self.seen[expr] else "was not available" + (f": {reason}" if reason else "")
            )
            return [f"{'it' if alone else code} {outcome}"]
        arguments = [argument for argument in self.program.ruleset.arguments.get(expr, ()) if argument]
        if isinstance(expr, nodes.Call) and not arguments:
            arguments = list(expr.arguments)
        values = [(part, self.quoted(part)) for part in (expr, *arguments) if part in self.seen]
        found = [
            f"`{shortened(part.span.text)}` is {text}" for part, text in values if text != part.span.text
        ]
        return found + self.inside_define(expr, arguments)

    def inside_define(self, call: Expr, arguments: list[Expr]) -> list[str]:
        """A `define` that only reads is safe to work out again."""
        unit, rule = self.program.unit, self.program.ruleset.callee(call)
        if not isinstance(rule, symbols.Routine) or not isinstance(define := rule.node, nodes.Define):
            return []
        if rule.hooks or not unit.analysis.skippable(define.value):
            return []
        inner = _Findings(self.program, self.m, {})

        def write(v: Visitor) -> None:
            v.seen = v.out.lift(inner.seen)
            v.out.return_(v.value(define.value))

        run = Visitor.compiled(unit, define.span, rule.parameters, write)
        is_the_same = run(self.m, *(self.seen[argument] for argument in arguments)) == self.seen[call]
        return inner.of(define.value, False) if is_the_same else []

    def quoted(self, expr: Expr) -> str:
        if isinstance(expr, nodes.Range) and expr not in self.seen:
            return f"{self.quoted(expr.low)}..{self.quoted(expr.high)}"
        value, type = self.seen[expr], self.program.ruleset.types[expr]
        text = shortened(shown(value, type), 200)
        if isinstance(value, tuple):
            return f"[{text}]"
        return f'"{text}"' if types.present(type) is types.TEXT and value is not None else text
