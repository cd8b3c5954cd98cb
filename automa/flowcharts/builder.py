"""Turns a tree into a chart."""

import re
from collections.abc import Iterable

from automa.flowcharts.chart import Box, Chart, Kind
from automa.presentation.decision_graph import Case, DecisionGraph
from automa.presentation.phrases import Words
from dsl.model import nodes, symbols
from dsl.model.nodes import Expr
from dsl.model.ruleset import Ruleset
from dsl.source import Span
from dsl.text.wording import spaced

_DONE = Box("end", "", ("Done",))
_NOTHING = Box("end", "", ("Nothing happens",))


def chart_of(ruleset: Ruleset, tree: symbols.Routine) -> Chart:
    assert isinstance(tree.node, nodes.Action)
    builder = _Builder(ruleset)
    title = builder.words.text(tree.node.label) if tree.node.label else tree.label
    help = [builder.words.text(tree.node.help)] if tree.node.help else []
    first = builder.block(tree.node.body)
    return Chart(
        title,
        builder.box(tree.node.name.span, "start", title, [*help, *builder.changes(tree)], [("", first)]),
    )


class _Builder(DecisionGraph[Box]):
    def __init__(self, ruleset: Ruleset) -> None:
        super().__init__(ruleset)
        self.words = Words(ruleset)
        self._boxes: dict[object, Box] = {}
        self._actions: dict[tuple[Expr, Box, Box], Box] = {}

    def box(
        self,
        span: Span,
        kind: Kind,
        heading: str,
        paragraphs: Iterable[str],
        exits: Iterable[tuple[str, Box]] = (),
    ) -> Box:
        content = kind, heading, tuple(paragraphs), tuple(exits)
        return self._boxes.setdefault(content, Box(*content, span))

    def note(self, let: nodes.Let, is_asked: bool, then: Box) -> Box:
        value = self.words.question(let.value) if is_asked else [self.words.phrase(let.value)]
        return self.box(let.span, "action", f"Note as “{spaced(let.name.text)}”", value, [("", then)])

    def question(self, expr: Expr, yes: Box, no: Box) -> Box:
        match expr:
            case nodes.Comparison(_, left, "!=" | "not in" as operator, right):
                opposite = nodes.Comparison(expr.span, left, "==" if operator == "!=" else "in", right)
                return self.question(opposite, no, yes)
            case nodes.Do(_, action):
                return self.attempt(action, yes, no)
            case nodes.Trial(_, None, action):
                asked = f"Is “{self.words.phrase(action)}” possible?"
                return self.box(expr.span, "question", "", [asked], [("yes", yes), ("no", no)])
        return self.box(expr.span, "question", "", self.words.question(expr), [("yes", yes), ("no", no)])

    def cases(self, subject: Expr, exits: list[Case[Box]]) -> Box:
        arrows = [(", ".join(map(self.words.phrase, of)) if of else "anything else", to) for of, to in exits]
        return self.box(subject.span, "question", "", self.words.question(subject), arrows)

    def action(self, action: Expr) -> Box:
        return self.attempt(action, _DONE, _NOTHING)

    def failure(self, reason: nodes.Text | None) -> Box:
        if not reason:
            return _NOTHING
        return self.box(reason.span, "end", "", [f"Nothing happens: {self.words.text(reason)}"])

    def attempt(self, expr: Expr, done: Box, failed: Box) -> Box:
        """`done` follows if it happens, and `failed` if it is not available."""
        key = expr, done, failed
        if key not in self._actions:
            if isinstance(expr, nodes.Conditional):
                yes, no = (self.attempt(each, done, failed) for each in (expr.then, expr.otherwise))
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
                after_failure = self.attempt(link, done, after_failure)
            elif chain.operator == "and if so":
                after_success = self.attempt(link, after_success, done)
            else:
                after_failure = self.attempt(link, after_success, after_failure)
                after_success = self.attempt(link, after_success, after_success)
        return self.attempt(chain.links[0], after_success, after_failure)

    def link(self, expr: Expr, done: Box, failed: Box) -> Box:
        rule, exits = self.ruleset.callee(expr), _exits(done, failed)
        if not isinstance(rule, symbols.Routine) or not rule.is_action:
            return self.box(expr.span, "action", "", [f"Carry out {self.words.phrase(expr)}"], exits)
        label, inner, span = self.words.label(expr, rule), self.words.inside(expr, rule), rule.node.name.span
        if rule.kind == "tree":
            return self.box(span, "tree", f"Go to: {label}", (), exits)
        notes = ([inner.text(rule.node.help)] if rule.node.help else []) + self.changes(rule)
        if not isinstance(rule.node, nodes.Choice):
            return self.box(span, "action", label, notes, exits)
        order = self.box(span, "action", label, _instruction(rule.node, inner) + notes, _exits(done, done))
        conditions = [
            _criterion(criterion, inner) for criterion in rule.node.criteria if criterion.kind == "where"
        ]
        if not conditions:
            return order
        ask = rule.node.ask
        question = inner.text(ask.question) if ask else f"Can it {', and '.join(conditions)}?"
        return self.box(span, "question", "", [question], [("yes", order), ("no", failed)])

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
