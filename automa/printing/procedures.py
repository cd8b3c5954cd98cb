"""A tree, a choice or a decision, for a player to follow."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from automa.presentation.chips import Chip
from automa.presentation.markup import formatted
from automa.printing.partial_evaluator import OPEN
from automa.printing.sections import PaperBuilder
from automa.printing.trees import Step, TreeBuilder, Way, steps
from dsl.model import nodes, symbols, types
from dsl.text.i18n import _
from interpreter.program import is_stand_in
from interpreter.runtime import tiebreak


@dataclass
class Procedure:
    kind: str
    title: Chip
    is_stand_in: bool
    notes: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    question: str = ""
    instruction: str = ""
    conditions: list[str] = field(default_factory=list)
    tie_breaks: list[str] = field(default_factory=list)

    def words(self) -> Iterator[str]:
        yield from (self.title.text, *self.notes, self.question, self.instruction)
        yield from (*self.conditions, *self.tie_breaks, *(step.words for step in self.steps))
        yield from (chip.text for step in self.steps for exit in step.exits for chip in exit.actions)

    @property
    def only_hands_on(self) -> bool:
        return not self.notes and [len(exit.actions) for step in self.steps for exit in step.exits] == [1]


class Procedures:
    def __init__(self, builder: PaperBuilder) -> None:
        self._builder, self._evaluator, self._words = builder, builder.evaluator, builder.words
        self._ruleset, self._trees = builder.rules.ruleset, TreeBuilder(builder)

    def of(self, rule: symbols.Routine) -> Procedure:
        node, hooks = rule.node, self._evaluator.hooks(rule)
        found = Procedure(
            rule.kind, self._builder.chip(rule.name, self._words.title(rule)), is_stand_in(rule)
        )
        found.notes = [self._words.text(node.help)] if node.help else []
        is_played = not self._evaluator.is_replaced(rule)
        if isinstance(node, nodes.Action):
            way = self._trees.block(node.body) if is_played else Way([])
            substitutes = [(hook, action) for hook in hooks if (action := self._substitute(hook))]
            for hook, action in substitutes:
                way = self._trees.condition(hook.module.node.condition, self._trees.action(action), way)
                hooks.remove(hook)
            found.steps = steps(way)
        elif isinstance(node, nodes.Choice) and is_played:
            self._choice(node, found)
        if not all(map(self._is_unnoticed, hooks)) or self._may_read_otherwise(node):
            found.notes.append(_("The app has more rules for this than are printed here."))
        return found

    # ---- Choices and decisions

    def _choice(self, node: nodes.Choice, found: Procedure) -> None:
        words, tie = self._words, node.tie
        filters = [criterion for criterion in node.criteria if criterion.kind == "where"]
        if not node.then:
            found.conditions = list(map(self._criterion, filters))
        else:
            found.instruction = formatted(words.rich(node.then.instruction))
            if node.ask:
                found.question = formatted(words.rich(node.ask.question))
            elif filters:
                found.question = str(tiebreak.can_it(tuple(map(self._criterion, filters))))
        found.tie_breaks = list(
            filter(
                None, (self._criterion(criterion) for criterion in node.criteria if criterion not in filters)
            )
        )
        if tie and tie.question and self._evaluator.may_hold(tie.only_if):
            found.tie_breaks.append(words.text(tie.question))
        elif tie:
            found.tie_breaks.append(_("One at random"))
        elif not node.then and not any(self._tells_all_apart(criterion, node) for criterion in node.criteria):
            found.tie_breaks.append(self._first(node.source))

    def _tells_all_apart(self, criterion: nodes.Criterion, node: nodes.Choice) -> bool:
        meanings = self._ruleset.meanings
        return (
            criterion.kind in ("highest", "lowest")
            and meanings.get(criterion.value) is meanings[node.candidate]
        )

    def _first(self, candidates: nodes.Expr) -> str:
        rule = self._ruleset.callee(candidates)
        is_nameless = isinstance(rule, symbols.Routine) and not rule.node.label
        if is_nameless and self._evaluator.value(candidates) is OPEN:
            return _("The first one")
        return _("The first of these: {candidates}").format(candidates=self._words.placeholder(candidates))

    def _criterion(self, criterion: nodes.Criterion) -> str:
        if criterion.label:
            return self._words.text(criterion.label)
        if criterion.order:
            return self._first(criterion.order)
        patterns = {"highest": _("The highest: {value}"), "lowest": _("The lowest: {value}")}
        if criterion.kind in patterns:
            return patterns[criterion.kind].format(value=self._words.phrase(criterion.value))
        question = " ".join(self._words.question(criterion.value))
        return _("One with a yes to this: {question}").format(question=question)

    # ---- What modules change

    def _substitute(self, hook: symbols.Hook) -> nodes.Expr | None:
        """The action, if all that the module does is to put that in the rule's place."""
        match hook.node.body if hook.node.kind == "replace" else None:
            case [nodes.Require(condition=nodes.Do() as do) | nodes.Perform(value=nodes.Do() as do)]:
                return None if self._evaluator.uses_usual(do) else do.action
        return None

    def _may_read_otherwise(self, node: nodes.Node) -> bool:
        """Whether play decides if a module puts other words into a decision's instruction."""
        parts = node.then.instruction.parts if isinstance(node, nodes.Choice) and node.then else ()
        rules = (self._ruleset.callee(part) for part in parts if not isinstance(part, str))
        return any(
            rule.type is types.TEXT and self._evaluator.hooks(rule) and not self._evaluator.definition(rule)
            for rule in rules
            if isinstance(rule, symbols.Routine)
        )

    def _is_unnoticed(self, hook: symbols.Hook) -> bool:
        """Whether it only keeps hidden or private notes, or tells the same rule in another way."""
        body = hook.node.body
        return isinstance(body, tuple) and all(map(self._changes_nothing_seen, body))

    def _changes_nothing_seen(self, line: nodes.Statement) -> bool:
        if isinstance(line, nodes.Outline):
            return self._evaluator.uses_usual(line)
        target = self._ruleset.assigned(line) if isinstance(line, nodes.Assign) else None
        return isinstance(target, symbols.Var) and (target.marked("hidden") or target.marked("private"))
