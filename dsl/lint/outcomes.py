"""Which actions are sure to happen, and which are sure to change something."""

from collections import Counter
from collections.abc import Iterator

from dsl.analysis import graphs
from dsl.analysis.causes import effect_graph
from dsl.analysis.constants import literal, missing_cases
from dsl.analysis.facts import facts
from dsl.analysis.kinds import ALWAYS_CHANGING
from dsl.lint.common import action_of, blocks_in, statements_in, unseen_mark
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model, per_model


class Outcomes:
    """Conservative: where the analysis is unsure, an action may fail and may change nothing."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._happening: set[symbols.Symbol | None] = set()
        self._changing: set[symbols.Symbol | None] = set()
        cyclic, doubtful = effect_graph(model).in_cycles(), _doubtful_names(model)
        runs = {
            routine: list(self._run_by(routine))
            for routine in model.all(symbols.Routine)
            # A tree is not available while it is being walked.
            if routine.is_action and routine.name not in doubtful
            if not (routine.kind == "tree" and routine in cyclic)
        }
        for routine in graphs.postorder(runs, runs, set()):
            if routine in runs:
                self._settle(routine)

    def always_happens(self, action: nodes.Expr) -> bool:
        match action:
            case nodes.Chain(operator="and if so"):
                return self.always_happens(action.links[0])
            case nodes.Chain():
                return any(map(self.always_happens, action.links))
            case nodes.Conditional():
                return self.always_happens(action.then) and self.always_happens(action.otherwise)
        return self.model.callee(action) in self._happening

    def may_refuse(self, statement: nodes.Statement) -> bool:
        if isinstance(statement, nodes.Require):
            condition = statement.condition
            return not (isinstance(condition, nodes.Do) and self.always_happens(condition.action))
        return isinstance(statement, nodes.Fail)

    def always_changes(self, statement: nodes.Statement) -> bool:
        """Whether state has changed by the time that the next statement is reached."""
        match statement:
            case nodes.Assign():
                return not _is_bookkeeping(self.model, statement)
            case _ if isinstance(statement, ALWAYS_CHANGING):
                return True
            case nodes.Perform(value=nodes.Do(action=action)):
                first = action.links[0] if isinstance(action, nodes.Chain) else action
                return self.model.callee(first) in self._changing
            case nodes.Perform(value=value) | nodes.Let(value=value):
                return isinstance(value, nodes.Draw)
            case nodes.If() | nodes.Match() if not has_every_branch(self.model, statement):
                return False
            case nodes.If() | nodes.Match() | nodes.Phase() | nodes.As():
                return all(any(map(self.always_changes, block)) for block in blocks_in(statement))
            case nodes.Repeat(times=times, body=body) if (literal(times) or 0) > 0:
                may_leave = any(isinstance(each, nodes.Break) for each in statements_in(body))
                return not may_leave and any(map(self.always_changes, body))
        return False

    def _run_by(self, routine: symbols.Routine) -> Iterator[symbols.Routine]:
        for link in facts(self.model).of_rule(routine).runs:
            if isinstance(symbol := self.model.callee(link), symbols.Routine):
                yield symbol

    def _settle(self, routine: symbols.Routine) -> None:
        happens = changes = False
        if isinstance(routine.node, nodes.Action):
            body = routine.node.body
            happens = self._leaves_happen(body) if routine.kind == "tree" else self._never_refuses(body)
            changes = self._starts_with_change(body)
        for hook in routine.hooks:
            if hook.node.kind == "replace" and isinstance(hook.node.body, tuple):
                if happens:
                    self._happening.update(usuals(self.model, hook))
                is_always_on = hook.module.node.condition is None
                happens = (happens or is_always_on) and self._never_refuses(hook.node.body)
                changes = (changes or is_always_on) and self._starts_with_change(hook.node.body)
        if happens:
            self._happening.add(routine)
        if changes:
            self._changing.add(routine)

    def _never_refuses(self, block: nodes.Block) -> bool:
        return not any(map(self.may_refuse, statements_in(block)))

    def _leaves_happen(self, block: nodes.Block) -> bool:
        end = next((statement for statement in block if not isinstance(statement, nodes.Let)), None)
        if isinstance(end, nodes.If | nodes.Match):
            return has_every_branch(self.model, end) and all(map(self._leaves_happen, blocks_in(end)))
        action = action_of(end) if end else None
        return action is not None and self.always_happens(action)

    def _starts_with_change(self, block: nodes.Block) -> bool:
        for statement in block:
            if any(isinstance(s, nodes.Done) or self.may_refuse(s) for s in statements_in((statement,))):
                return False
            if self.always_changes(statement):
                return True
        return False


outcomes = per_model(Outcomes)


def _is_bookkeeping(model: Model, assign: nodes.Assign) -> bool:
    """Setting a local or an unseen `var` is bookkeeping, not a state change; `+=` on an unseen one is."""
    target = model.assigned(assign)
    if isinstance(target, symbols.Var) and unseen_mark(target):
        return assign.operator == "=" or not isinstance(target.value_type, types.Number)
    return not isinstance(target, symbols.Var | symbols.Data)


def has_every_branch(model: Model, fork: nodes.If | nodes.Match) -> bool:
    return bool(fork.otherwise) or (isinstance(fork, nodes.Match) and _names_every_value(model, fork))


def _names_every_value(model: Model, match: nodes.Match) -> bool:
    checked = [match.subject, *(value for case in match.cases for value in case.values)]
    if any(model.types.get(expr, types.UNKNOWN) is types.UNKNOWN for expr in checked):
        return False
    return not isinstance(model.types[match.subject], types.Optional) and not missing_cases(model, match)


def usuals(model: Model, hook: symbols.Hook) -> list[symbols.Usual]:
    named = (model.meanings.get(node) for node in nodes.walk(hook.node))
    return [symbol for symbol in named if isinstance(symbol, symbols.Usual)]


def _doubtful_names(model: Model) -> set[str]:
    """Those declared twice, or that a module which did not parse may replace."""
    declared = Counter(each.name.text for each in model.declarations if isinstance(each, nodes.Named))
    broken = {name for each in model.declarations if isinstance(each, nodes.Broken) for name in each.names}
    return broken | {name for name, times in declared.items() if times > 1}
