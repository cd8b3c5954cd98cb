"""Turns a tree into a chart. It is built from the ends up, so that paths which end alike share boxes."""

import re
from collections.abc import Iterable

from automa.flowcharts.chart import Box, Chart, Kind
from automa.presentation.phrases import Words
from dsl.model import nodes, symbols
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset
from dsl.text.wording import spaced

_DONE = Box("end", "", ("Done",))
_NOTHING = Box("end", "", ("Nothing happens",))


def chart_of(ruleset: Ruleset, tree: symbols.Routine) -> Chart:
    assert isinstance(tree.node, nodes.Action)
    builder = _Builder(ruleset)
    title = builder.words.text(tree.node.label) if tree.node.label else tree.label
    help = [builder.words.text(tree.node.help)] if tree.node.help else []
    first = builder.block(tree.node.body)
    return Chart(title, builder.box("start", title, [*help, *builder.changes(tree)], [("", first)]))


class _Builder:
    def __init__(self, ruleset: Ruleset) -> None:
        self.ruleset = ruleset
        self.words = Words(ruleset)
        self._boxes: dict[object, Box] = {}
        self._actions: dict[tuple[Expr, Box, Box], Box] = {}

    def box(
        self, kind: Kind, heading: str, paragraphs: Iterable[str], exits: Iterable[tuple[str, Box]] = ()
    ) -> Box:
        content = kind, heading, tuple(paragraphs), tuple(exits)
        return self._boxes.setdefault(content, Box(*content))

    def block(self, block: nodes.Block) -> Box:
        box = self.ending(block[-1])
        for let in reversed(block[:-1]):
            assert isinstance(let, nodes.Let)
            rule = self.ruleset.callee(let.value)
            asks = isinstance(rule, symbols.Routine) and rule.kind == "question"
            value = self.words.question(let.value) if asks else [self.words.phrase(let.value)]
            box = self.box("action", f"Note as “{spaced(let.name.text)}”", value, [("", box)])
        return box

    def ending(self, statement: nodes.Statement) -> Box:
        match statement:
            case nodes.If(_, branches, otherwise):
                assert otherwise
                box = self.block(otherwise)
                for branch in reversed(branches):
                    box = self.condition(branch.condition, self.block(branch.body), box)
                return box
            case nodes.Match(_, subject, cases, otherwise):
                exits = [(", ".join(map(self.words.phrase, c.values)), self.block(c.body)) for c in cases]
                exits += [("anything else", self.block(otherwise))] if otherwise else []
                return self.box("question", "", self.words.question(subject), exits)
            case nodes.Perform(_, nodes.Do(_, action)):
                return self.action(action, _DONE, _NOTHING)
            case nodes.Fail(_, nodes.Text() as reason):
                return self.box("end", "", [f"Nothing happens: {self.words.text(reason)}"])
        return _NOTHING

    def condition(self, expr: Expr, yes: Box, no: Box) -> Box:
        match expr:
            case nodes.Not(_, value):
                return self.condition(value, no, yes)
            case nodes.Comparison(_, left, "!=" | "not in" as operator, right):
                opposite = nodes.Comparison(expr.span, left, "==" if operator == "!=" else "in", right)
                return self.condition(opposite, no, yes)
            case nodes.Logic(_, "and", operands):
                for operand in reversed(operands):
                    yes = self.condition(operand, yes, no)
                return yes
            case nodes.Logic(_, "or", operands):
                for operand in reversed(operands):
                    no = self.condition(operand, yes, no)
                return no
            case nodes.Do(_, action):
                return self.action(action, yes, no)
        return self.box("question", "", self.words.question(expr), [("yes", yes), ("no", no)])

    def action(self, expr: Expr, done: Box, failed: Box) -> Box:
        """`done` follows if it happens, and `failed` if it is not available."""
        key = expr, done, failed
        if key not in self._actions:
            if isinstance(expr, nodes.Conditional):
                yes, no = (self.action(each, done, failed) for each in (expr.then, expr.otherwise))
                self._actions[key] = self.condition(expr.condition, yes, no)
            else:
                self._actions[key] = (
                    self.chain(expr, done, failed) if isinstance(expr, nodes.Chain) else self.link(*key)
                )
        return self._actions[key]

    def chain(self, chain: nodes.Chain, done: Box, failed: Box) -> Box:
        after_success, after_failure = done, failed
        for link in reversed(chain.links[1:]):
            if chain.operator == "or else":
                after_failure = self.action(link, done, after_failure)
            elif chain.operator == "and if so":
                after_success = self.action(link, after_success, done)
            else:
                after_failure = self.action(link, after_success, after_failure)
                after_success = self.action(link, after_success, after_success)
        return self.action(chain.links[0], after_success, after_failure)

    def link(self, expr: Expr, done: Box, failed: Box) -> Box:
        rule, exits = self.ruleset.callee(expr), _exits(done, failed)
        if not isinstance(rule, symbols.Routine) or not rule.is_action:
            return self.box("action", "", [f"Carry out {self.words.phrase(expr)}"], exits)
        label, inner = self.words.label(expr, rule), self.words.inside(expr, rule)
        if rule.kind == "tree":
            return self.box("tree", f"Go to: {label}", (), exits)
        notes = ([inner.text(rule.node.help)] if rule.node.help else []) + self.changes(rule)
        if not isinstance(rule.node, nodes.Choice):
            return self.box("action", label, notes, exits)
        order = self.box("action", label, _instruction(rule.node, inner) + notes, _exits(done, done))
        conditions = [
            _criterion(criterion, inner) for criterion in rule.node.criteria if criterion.kind == "where"
        ]
        if not conditions:
            return order
        ask = rule.node.ask
        question = inner.text(ask.question) if ask else f"Can it {', and '.join(conditions)}?"
        return self.box("question", "", [question], [("yes", order), ("no", failed)])

    def changes(self, rule: symbols.Routine) -> list[str]:
        """A warning for each module that can make play differ from the chart."""
        found = [
            ("Other" if hook.node.kind == "replace" else "Extra", self.words.phrase(condition))
            for hook in rule.hooks
            if (condition := hook.module.node.condition)
        ]
        return [f"({kind} rules apply if: {when})" for kind, when in dict.fromkeys(found)]


def _exits(done: Box, failed: Box) -> list[tuple[str, Box]]:
    """An action with nothing after it needs no arrow."""
    exits = [("then", done)] if done is failed else [("if it can", done), ("if it cannot", failed)]
    return [(label, box) for label, box in exits if box not in (_DONE, _NOTHING)]


def _instruction(decision: nodes.Choice, words: Words) -> list[str]:
    assert decision.then
    steps = [_criterion(criterion, words) for criterion in decision.criteria if criterion.kind != "where"]
    if decision.tie:
        steps.append(words.text(decision.tie.question) if decision.tie.question else "at random")
    numbered = [f"{number}. {step}" for number, step in enumerate(map(_whole, filter(None, steps)), 1)]
    return [words.text(decision.then.instruction), *numbered]


def _whole(line: str) -> str:
    """A `define` that gives a whole line stands for no value, and needs no brackets."""
    return line[1:-1] if re.fullmatch(r"\[[A-Z](?:[^][]|\[[^][]*\])*\]", line) else line


def _criterion(criterion: nodes.Criterion, words: Words) -> str:
    if criterion.label:
        return words.text(criterion.label)
    order = f" in {words.phrase(criterion.order)}" if criterion.order else ""
    opening = {"where": "find one where", "prefer": "one where"}.get(criterion.kind, criterion.kind)
    return f"{opening} {words.phrase(criterion.value)}{order}"
