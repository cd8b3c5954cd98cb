"""Compiles the statements that hold no block. `statements` says what a statement gives."""

from dsl import limits, nodes, symbols, types
from dsl.nodes import Expr
from interpreter import piles, prompts
from interpreter.compile.assignments import AssignmentCompiler
from interpreter.compile.shapes import (
    Shape,
    constant,
    is_constant,
    never_ending,
    requiring,
    shape,
    value_of,
)
from interpreter.errors import too_large
from interpreter.machine import SCORES, SEAT, Code, Frame, Machine

BREAK = "break"


class InstructionCompiler(AssignmentCompiler):
    in_tree = False

    def _let(self, let: nodes.Let) -> Code:
        value, local = self.value(let.value), self.local(let.name)

        if isinstance(let.value, nodes.Draw) and not self.probes.all:
            source, target = (
                shape(self.place(pile), Shape.SLOT) for pile in (let.value.source, let.value.target)
            )
            span = let.value.span

            def let_drawn(m: Machine, f: Frame) -> None:
                f[local] = piles.draw(m, m.state[source], m.state[target], span)

            if source and target:
                return let_drawn

        def let_(m: Machine, f: Frame) -> None:
            f[local] = value(m, f)

        return let_

    def _perform(self, perform: nodes.Perform) -> Code:
        code = self.value(perform.value)
        if self.in_tree:
            return code

        def perform_(m: Machine, f: Frame) -> None:
            code(m, f)

        return never_ending(perform_)

    def _require(self, require: nodes.Require) -> Code:
        condition = self.probes.outcomes(require, self.value(require.condition))
        refuse = self.refusal(require, require.reason, condition=require.condition.span.text)
        if isinstance(require.condition, nodes.Do) and not require.reason:
            refuse = _for_the_same_reason
        if is_constant(condition):
            return constant(None) if value_of(condition) else refuse
        if is_constant(refuse):
            return requiring(condition)
        return lambda m, f: None if condition(m, f) else refuse(m, f)

    def _fail(self, fail: nodes.Fail) -> Code:
        return self.refusal(fail, fail.reason)

    def refusal(self, statement: nodes.Statement, reason: nodes.Text | None, **fields: str) -> Code:
        text = self.optional(reason)

        def refuse(m: Machine, f: Frame) -> bool:
            if m.listener:
                m.reason = {
                    **fields,
                    **({"reason": text(m, f)} if reason else {}),
                    "failed_at": statement.span.at,
                }
            return False

        return refuse

    def _done(self, _: nodes.Done) -> Code:
        return constant(True)

    def _break(self, _: nodes.Break) -> Code:
        return constant(BREAK)

    def cards(self, expr: Expr) -> Code:
        code = self.value(expr)
        is_list = isinstance(types.present(self.ruleset.types[expr]), types.List)
        return code if is_list else lambda m, f: (code(m, f),)

    def _put(self, put: nodes.Put) -> Code:
        pile, under, span = self.place(put.pile), put.under, put.span
        if not isinstance(types.present(self.ruleset.types[put.cards]), types.List):
            card = self.value(put.cards)
            return lambda m, f: piles.move(m, (card(m, f),), pile(m, f), under, span)
        cards = self.value(put.cards)
        if isinstance(self.ruleset.place(put.cards), symbols.Pile):
            source = self.place(put.cards)
            if (one := shape(source, Shape.SLOT)) and (other := shape(pile, Shape.SLOT)):
                return lambda m, f: piles.move_all(m, m.state[one], m.state[other], under, span)
            return lambda m, f: piles.move_all(m, source(m, f), pile(m, f), under, span)
        return lambda m, f: piles.move(m, cards(m, f), pile(m, f), under, span)

    def _remove(self, remove: nodes.Remove) -> Code:
        cards, span = self.cards(remove.cards), remove.span
        return lambda m, f: piles.move(m, cards(m, f), None, False, span)

    def _shuffle(self, shuffle: nodes.Shuffle) -> Code:
        pile, span = self.place(shuffle.pile), shuffle.span
        return lambda m, f: piles.shuffle(m, pile(m, f), span)

    def _tell(self, tell: nodes.Tell) -> Code:
        text, skippable, span = self.value(tell.text), self.skippable(tell.text), tell.span

        def tell_(m: Machine, f: Frame) -> None:
            if m.listener:
                m.emit("tell", span, m.acting, text=text(m, f))
            elif not skippable:
                text(m, f)

        return tell_

    def _wait(self, wait: nodes.Wait) -> Code:
        text, events, span = self.value(wait.text), self.linkage.events, wait.span
        can_renew = self.skippable(wait.text)
        is_idle = can_renew and not any(
            event.node.assume for event in self.ruleset.all(symbols.Routine, "event")
        )

        def wait_(m: Machine, f: Frame) -> None:
            if m.player or m.listener or not is_idle:
                prompts.wait(
                    prompts.Wait(m, text(m, f), span, events), (lambda: text(m, f)) if can_renew else None
                )

        return wait_

    def score_label(self, label: nodes.Text) -> Code:
        return self.value(label)

    def _score(self, score: nodes.Score) -> Code:
        label, points = self.score_label(score.label), self.value(score.points)
        watched = any(symbol.name == "score" for symbol in self.linkage.watched)

        def score_(m: Machine, f: Frame) -> None:
            line = label(m, f), points(m, f)
            lines = m.state[SCORES]
            lines.append(line)
            if len(lines) > limits.LIST_ITEMS:
                raise too_large("score sheet", limits.LIST_ITEMS, score.span)
            if watched:
                m.unsettled = True
            if m.listener:
                m.emit("score", score.span, m.state[SEAT], label=line[0], points=line[1])

        return score_


def _for_the_same_reason(m: Machine, f: Frame) -> bool:
    m.reason = m.refused
    return False
