"""The base of the compiler of one rule: its frame, and the checks that the types left to play."""

from collections.abc import Callable, Iterable

from dsl import nodes, symbols, types
from dsl.effects import effects_of
from dsl.nodes import Expr
from dsl.source import Span
from interpreter.compile.linkage import Linkage
from interpreter.compile.shapes import Shape, constant, guarding, shape
from interpreter.errors import is_none, play_error
from interpreter.machine import Code, Frame, Machine
from interpreter.values import Value

Guard = Callable[[Value], None]


class BaseCompiler:
    """Subclasses add a method for each kind of node, named after it."""

    def __init__(
        self, linkage: Linkage, parameters: Iterable[symbols.Local] = (), on_a_card: bool = False
    ) -> None:
        self.linkage = linkage
        self.ruleset = linkage.ruleset
        self.probes = linkage.probes
        self.locals: dict[symbols.Symbol, int] = {local: slot for slot, local in enumerate(parameters)}
        self.parameter_count = len(self.locals)
        self.on_a_card = on_a_card
        self.extra_nodes = 0  # compiled here, though they are written elsewhere or only once

    def local(self, name: nodes.Node) -> int:
        return self.locals.setdefault(self.ruleset.meanings[name], len(self.locals))

    @property
    def padding(self) -> Frame:
        """What turns the arguments into a whole frame. Complete once the rule is compiled."""
        return [None] * (len(self.locals) - self.parameter_count)

    def framed(self, code: Code) -> Code:
        """The code, taking only the arguments. It leaves them as they are."""
        padding = self.padding
        return lambda m, arguments: code(m, arguments + padding)

    def value(self, expr: Expr) -> Code:
        code = self.unguarded(expr)
        wanted = self.ruleset.guards.get(expr)
        if wanted is None:
            return code
        guard, inner = guard_for(wanted, expr.span), types.present(wanted)
        within = inner.within if isinstance(inner, types.Number) else None

        def guarded(m: Machine, f: Frame) -> Value:
            value = code(m, f)
            if value is None or (within and value not in within):
                guard(value)
            return value

        def guarded_field(m: Machine, f: Frame) -> Value:
            value = f[owner].values[position]
            if value is None or (within and value not in within):
                guard(value)
            return value

        def guarded_list(m: Machine, f: Frame) -> Value:
            items = code(m, f)
            guard(items)
            m.steps -= len(items or ())
            return items

        if isinstance(inner, types.List):
            return guarded_list
        owner, position = shape(code, Shape.FIELD) or (0, 0)
        return guarding(guarded_field if shape(code, Shape.FIELD) else guarded, code)

    def unguarded(self, expr: Expr) -> Code:
        code: Code = getattr(self, f"_{nodes.method_name(expr)}")(expr)
        return code

    def values(self, exprs: Iterable[Expr]) -> Code:
        """Code that gives a new list of the values."""
        codes = [self.value(expr) for expr in exprs]
        if not codes:
            return lambda m, f: []
        if len(codes) == 1:
            (only,) = codes
            return lambda m, f: [only(m, f)]
        if len(codes) == 2:
            first, second = codes
            return lambda m, f: [first(m, f), second(m, f)]
        return lambda m, f: [code(m, f) for code in codes]

    def charge(self, *roots: nodes.Node, since: int = 0) -> int:
        """The steps for one pass over these nodes, with the extra ones compiled `since`."""
        return cost(*roots) + (self.extra_nodes - since) // 8

    def optional(self, expr: Expr | None) -> Code:
        return self.value(expr) if expr else constant(None)

    def skippable(self, *exprs: Expr | None) -> bool:
        return effects_of(self.ruleset, *exprs).skippable


def cost(*roots: nodes.Node) -> int:
    """The steps charged for one pass, so that a long loop body cannot stretch the limit."""
    return 4 + sum(1 for _ in nodes.walk(*roots)) // 4


def guard_for(wanted: types.Type, span: Span, in_list: bool = False) -> Guard:
    inner = types.present(wanted)
    within = inner.within if isinstance(inner, types.Number) else None
    each = guard_for(inner.item, span, in_list=True) if isinstance(inner, types.List) else None

    def guard(value: Value) -> None:
        if value is None:
            if inner is wanted:
                raise play_error(f"`{span.text}` has a `none` in it", span) if in_list else is_none(span)
        elif within and value not in within:
            raise play_error(f"{value} is out of range", span, f"it must be within {types.spelled(within)}")
        elif each:
            for item in value:
                each(item)

    return guard
