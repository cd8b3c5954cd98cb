"""For simulation: statements that nobody listens to, and a player who is always assumed."""

from dsl import limits, nodes, symbols, types
from dsl.nodes import Expr
from interpreter import prompts
from interpreter.compile.assignments import limited
from interpreter.compile.folding import FoldingCompiler
from interpreter.compile.shapes import (
    branch,
    constant,
    does_nothing,
    is_constant,
    never_ending,
    sequence,
    skippable,
    value_of,
    without_ending,
)
from interpreter.compile.sizes import holds_lists
from interpreter.errors import too_large
from interpreter.machine import Code, Frame, Machine

_MOST_UNROLLED = 6


class SilentCompiler(FoldingCompiler):
    def unheard(self, text: Expr) -> Code:
        """A text that asks or uses chance still takes its part in the game."""
        return constant(None) if self.skippable(text) else without_ending(self.value(text))

    def _tell(self, tell: nodes.Tell) -> Code:
        return self.unheard(tell.text)

    def _phase(self, phase: nodes.Phase) -> Code:
        return sequence([self.unheard(phase.title), self.block(phase.body)])

    def _wait(self, wait: nodes.Wait) -> Code:
        events = [event for event in self.linkage.events if event.assume]
        return sequence([self.unheard(wait.text), *map(self.occurrence, events)])

    def occurrence(self, event: prompts.Reportable) -> Code:
        """Where an `assume` begins with a plain condition, most waits get no further than that."""
        assume, occur = event.rule.node.assume, never_ending(prompts.occurrence(event))
        if self.ruleset.seats or event.domains or event.offered:
            return occur
        if (
            isinstance(assume, nodes.Logic)
            and assume.operator == "and"
            and self.skippable(assume.operands[0])
        ):
            return branch(self.value(assume.operands[0]), occur, constant(None))
        return occur

    def refusal(self, statement: nodes.Statement, reason: nodes.Text | None, **fields: str) -> Code:
        return constant(False)

    def _require(self, require: nodes.Require) -> Code:
        code = super()._require(require)
        return skippable(code) if self.skippable(require.condition) and not is_constant(code) else code

    def tested(self, expr: Expr) -> Code:
        return self.probes.outcomes(expr, self.heading(expr))

    def score_label(self, label: nodes.Text) -> Code:
        return (
            self.value(label) if self.given.needs_score_labels or not self.skippable(label) else constant("")
        )

    def first_branch(self, statement: nodes.If, branches: list[tuple[Code, Code]], otherwise: Code) -> Code:
        is_empty = does_nothing(otherwise) and all(does_nothing(body) for _, body in branches)
        if is_empty and self.skippable(*(each.condition for each in statement.branches)):
            return constant(None)
        return super().first_branch(statement, branches, otherwise)

    def repeated(self, statement: nodes.Statement, local: int, turns: Code, body: Code, each: int) -> Code:
        if isinstance(statement, nodes.For) and does_nothing(body) and self.skippable(statement.source):
            return constant(None)
        return super().repeated(statement, local, turns, body, each)

    def _for(self, loop: nodes.For) -> Code:
        source = self.heading(loop.source)
        local = self.ruleset.meanings[loop.name]
        breaks = any(isinstance(part, nodes.Break) for part in nodes.walk(loop))
        if (
            not is_constant(source)
            or len(value_of(source)) > _MOST_UNROLLED
            or breaks
            or not self.has_room(loop)
            or self.runs_rules(loop)
        ):
            self.known.pop(local, None)
            self.locals[local] = self.unnamed_local()
            return self.loop(loop, self.local(loop.name), source)
        turns, assigned = [], self.assigned_in(loop)
        for item in value_of(source):
            self.copy_in(loop)
            turns += [self.bind(local, constant(item), assigned), self.block(loop.body)]
        return sequence(turns)

    def runs_rules(self, loop: nodes.For) -> bool:
        """Unrolling an outermost such loop would spend on copies the room that inlining uses better."""
        return self.depth == 0 and any(isinstance(part, nodes.Do) for part in nodes.walk(loop))

    def _assign(self, assign: nodes.Assign) -> Code:
        """The commonest changes, without the event and in one closure."""
        var, target = self.ruleset.place(assign.target), assign.target
        if var in self.given.unread and self.skippable(target, assign.value):
            return constant(None)
        is_number = var is not None and isinstance(var.type, types.Number)
        if var and not var.marked("shared") and self.is_plain_list(var) and assign.operator == "+=":
            return sequence([self.grower(var, assign), self.touched(var)])
        if var is None or var.marked("shared") or not (is_number or assign.operator == "="):
            return super()._assign(assign)
        slot, value = self.linkage.slot(var), self.value(assign.value)
        key = self.key(target) if isinstance(target, nodes.Index) else None
        limit = limited(var.value_type, assign.span)
        if limit is None or (assign.operator == "=" and is_constant(value) and var.type != types.NUMBER):
            value = constant(limit(value_of(value))) if limit else value
            return sequence([_setter(slot, key, value), self.touched(var)])
        if not is_number:
            return sequence([_setter(slot, key, lambda m, f: limit(value(m, f))), self.touched(var)])
        assert isinstance(var.type, types.Number)
        within = var.type.within or range(-limits.NUMBER, limits.NUMBER + 1)
        low, high = within[0], within[-1]
        kept, sign = {"=": (0, 1), "+=": (1, 1), "-=": (1, -1)}[assign.operator]

        def change(m: Machine, f: Frame) -> None:
            holder, place = (m.state[slot], key(m, f)) if key else (m.state, slot)
            new = holder[place] * kept + value(m, f) * sign
            holder[place] = new if low <= new <= high else limit(new)

        def add_constant(m: Machine, f: Frame) -> None:
            holder, place = (m.state[slot], key(m, f)) if key else (m.state, slot)
            new = holder[place] + amount
            holder[place] = new if low <= new <= high else limit(new)

        amount = value_of(value) * sign if kept and is_constant(value) else None
        return sequence([change if amount is None else add_constant, self.touched(var)])

    def is_plain_list(self, var: symbols.Declared) -> bool:
        return isinstance(var.type, types.List) and not holds_lists(types.present(var.type.item))

    def grower(self, var: symbols.Declared, assign: nodes.Assign) -> Code:
        slot, more = self.linkage.slot(var), self.value(assign.value)
        key = self.key(assign.target) if isinstance(assign.target, nodes.Index) else None

        def grow(m: Machine, f: Frame) -> None:
            holder, place = (m.state[slot], key(m, f)) if key else (m.state, slot)
            items = holder[place] = holder[place] + more(m, f)
            m.steps -= len(items) >> 2
            if len(items) > limits.LIST_ITEMS:
                raise too_large("list", limits.LIST_ITEMS, assign.span)

        return grow

    def touched(self, var: symbols.Declared) -> Code:
        derived, watched = self.linkage.derived_slots(var), var in self.linkage.watched

        def touched(m: Machine, f: Frame) -> None:
            for state in m.states:
                for slot in derived:
                    state[slot] = None
            if watched:
                m.unsettled = True

        return touched if derived or watched else constant(None)


def _setter(slot: int, key: Code | None, value: Code) -> Code:
    def set_value(m: Machine, f: Frame) -> None:
        m.state[slot] = value(m, f)

    def set_keyed(m: Machine, f: Frame) -> None:
        assert key
        which = key(m, f)
        m.state[slot][which] = value(m, f)

    def set_constant(m: Machine, f: Frame) -> None:
        m.state[slot] = fixed

    fixed = value_of(value) if is_constant(value) else None
    return set_keyed if key else set_constant if is_constant(value) else set_value
