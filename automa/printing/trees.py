"""A tree as numbered steps."""

from dataclasses import dataclass
from typing import NamedTuple

from automa.presentation.chips import Chip
from automa.presentation.decision_graph import Case, DecisionGraph
from automa.printing.sections import PaperBuilder
from dsl.model import nodes, symbols
from dsl.model.nodes import Expr
from dsl.text.i18n import _, or_list


@dataclass(eq=False)
class _Fork:
    words: str
    exits: list[tuple[str, "Way"]]


class Way(NamedTuple):
    """Some actions, then the next step if there is one."""

    actions: list[Chip]
    onward: _Fork | None = None


class Exit(NamedTuple):
    answer: str
    actions: list[Chip]
    step: int | None


class Step(NamedTuple):
    words: str
    exits: list[Exit]


class TreeBuilder(DecisionGraph[Way]):
    """Leaves out the questions that the options answer."""

    def __init__(self, builder: PaperBuilder) -> None:
        super().__init__(builder.rules.ruleset)
        self._builder, self._evaluator, self._words = builder, builder.evaluator, builder.words

    def ending(self, statement: nodes.Statement) -> Way:
        body = self._evaluator.case(statement) if isinstance(statement, nodes.Match) else None
        return self.block(body) if body else super().ending(statement)

    def condition(self, expr: Expr | None, yes: Way, no: Way) -> Way:
        if expr is None or self._evaluator.must_hold(expr):
            return yes
        return super().condition(expr, yes, no) if self._evaluator.may_hold(expr) else no

    def note(self, let: nodes.Let, is_asked: bool, then: Way) -> Way:
        name = self._words.name(let.name)
        if is_asked:
            words = _("{question} Below, “{name}” is your answer.")
            return _fork(words.format(question=self._asked(let.value), name=name), ("", then))
        words = _("Below, “{name}” is {value}.")
        return _fork(words.format(name=name, value=self._words.phrase(let.value)), ("", then))

    def question(self, expr: Expr, yes: Way, no: Way) -> Way:
        if isinstance(expr, nodes.Do):
            words = _("Try this: {action}. Did it happen?").format(action=self._words.phrase(expr.action))
        else:
            words = self._asked(expr)
        return _fork(words, (_("Yes"), yes), (_("No"), no))

    def cases(self, subject: Expr, exits: list[Case[Way]]) -> Way:
        ways = [(or_list(map(self._words.phrase, of)) if of else _("Anything else"), to) for of, to in exits]
        return _fork(self._asked(subject), *ways)

    def failure(self, reason: nodes.Text | None) -> Way:
        if reason:
            return Way([_plain(_("Not possible: {reason}").format(reason=self._words.text(reason)))])
        return Way([_plain(_("Not possible"))])

    def action(self, action: Expr) -> Way:
        """A choice between actions is a step of its own, if nothing follows it."""
        match self._evaluator.chosen(action):
            case nodes.Conditional(condition=condition, then=then, otherwise=otherwise):
                return self.condition(condition, self.action(then), self.action(otherwise))
            case nodes.Chain(operator=operator, links=[*first, nodes.Conditional() as last]):
                if (rest := self.action(last)).onward and not rest.actions:
                    return Way([*self._chain(operator, first), _plain(_(operator))], rest.onward)
        return Way(self._chips(action))

    def _chips(self, action: Expr, is_inner: bool = False) -> list[Chip]:
        action = self._evaluator.chosen(action)
        if isinstance(action, nodes.Chain):
            chips = self._chain(action.operator, list(action.links))
            return [_plain("("), *chips, _plain(")")] if is_inner else chips
        rule = self.ruleset.callee(action)
        if isinstance(rule, symbols.Routine) and rule.is_action:
            return [self._builder.chip(rule.name, self._words.label(action, rule))]
        return [Chip(self._words.placeholder(action))]

    def _chain(self, operator: str, links: list[Expr]) -> list[Chip]:
        return [chip for link in links for chip in (_plain(_(operator)), *self._chips(link, True))][1:]

    def _asked(self, expr: Expr) -> str:
        return " ".join(self._words.question(expr))


def steps(start: Way) -> list[Step]:
    """Each comes before those that it leads to. A tree that asks nothing is one step without words."""
    first = start.onward if start.onward and not start.actions else _Fork("", [("", start)])
    finished: dict[_Fork, None] = {}
    pending = [first]
    while pending:
        onward = [way.onward for _answer, way in pending[-1].exits if way.onward not in finished]
        if unseen := list(filter(None, onward)):
            pending.append(unseen[-1])
        else:
            finished[pending.pop()] = None
    numbers = {fork: number for number, fork in enumerate(reversed(finished), 1)}
    return [
        Step(
            fork.words,
            [
                Exit(answer, way.actions, numbers[way.onward] if way.onward else None)
                for answer, way in fork.exits
            ],
        )
        for fork in numbers
    ]


def _fork(words: str, *exits: tuple[str, Way]) -> Way:
    return Way([], _Fork(words, list(exits)))


def _plain(words: str) -> Chip:
    return Chip(words, is_operator=True)
