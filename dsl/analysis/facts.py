"""The facts about a model's rules that several passes need. Each is worked out once, when first asked for.

Only the lists of nodes may be used before the checker has resolved every name.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple, cast

from dsl.analysis.kinds import ASSIGNMENTS, DOES, Does
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model, per_model

Symbols = set[symbols.Symbol | None]  # `None` stands for a name with a fault

_ACTIVE = {kind: does for kind, does in DOES.items() if does}


class Behaviour(NamedTuple):
    """What some nodes may do, without looking into the rules that they name."""

    size: int  # in nodes
    does: Does
    actions: tuple[nodes.Expr, ...]  # what each `do` and `then` is given
    changes: tuple[symbols.Symbol | None, ...]
    rules: tuple[symbols.Routine, ...]  # once for each time that one is named
    holds_action: bool  # as a value, so that it could be any action

    @property
    def runs(self) -> Iterator[nodes.Expr]:
        return (link for action in self.actions for link in links(action))


class Facts:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._behaviours: dict[tuple[nodes.Node, ...], Behaviour] = {}

    def of(self, *roots: nodes.Node) -> Behaviour:
        if roots not in self._behaviours:
            self._behaviours[roots] = behaviour(self._model, *roots)
        return self._behaviours[roots]

    def of_rule(self, rule: symbols.Routine) -> Behaviour:
        """With all that modules add to it."""
        return self.of(rule.node, *(hook.node for hook in rule.hooks))

    @cached_property
    def in_rules(self) -> nodes.Nodes:
        """Every node of the rule files, but not of tests."""
        return nodes.walk(*(each for each in self._model.declarations if not isinstance(each, nodes.Test)))

    @cached_property
    def written(self) -> nodes.Nodes:
        """With those of tests."""
        tests = nodes.walk(*(each for each in self._model.declarations if isinstance(each, nodes.Test)))
        return nodes.Nodes(self.in_rules + tests) if tests else self.in_rules

    @cached_property
    def with_data(self) -> nodes.Nodes:
        """Without the tests, and with the rows of data files."""
        tables = list(self._model.all(symbols.Data))
        rows = [row for data in tables for row in data.rows]
        defaults = [
            field.default for data in tables for field in data.record.fields.values() if field.default
        ]
        return nodes.Nodes(dict.fromkeys(self.in_rules + nodes.walk(*rows, *defaults)))

    @cached_property
    def assigned(self) -> Symbols:
        """All that is ever assigned, if only by a test."""
        return set(map(self._model.assigned, self.written.of(*ASSIGNMENTS)))

    @cached_property
    def assigned_by_rules(self) -> Symbols:
        return set(map(self._model.assigned, self.in_rules.of(*ASSIGNMENTS)))

    @cached_property
    def assigned_in_play(self) -> Symbols:
        """Not only while a position is loaded."""
        loading = set(nodes.walk(self._model.position))
        return {self._model.assigned(line) for line in self.in_rules.of(*ASSIGNMENTS) if line not in loading}

    @cached_property
    def reset(self) -> Symbols:
        lines = self.written.of(nodes.Assign)
        return {self._model.assigned(line) for line in lines if isinstance(line.value, nodes.StartingValue)}

    @cached_property
    def fixed_by_tests(self) -> list[symbols.Routine]:
        """The `define`s that some `answer` gives values to."""
        named = dict.fromkeys(
            self._model.meanings.get(line.question) for line in self.written.of(nodes.Answer)
        )
        return [rule for rule in named if isinstance(rule, symbols.Routine) and rule.kind == "define"]

    @cached_property
    def face_down_piles(self) -> Symbols:
        """Those that are drawn from or shuffled."""
        drawn = [draw.source for draw in self.in_rules.of(nodes.Draw)]
        shuffled = [line.pile for line in self.in_rules.of(nodes.Shuffle)]
        return set(map(self._model.place, drawn + shuffled))

    def is_face_up(self, pile: symbols.Keyed | None) -> bool:
        return pile is not None and not pile.marked("hidden") and pile not in self.face_down_piles


facts = per_model(Facts)


def behaviour(model: Model, *roots: nodes.Node) -> Behaviour:
    """As `Facts.of`, for what is asked only once and need not be kept."""
    parts, meaning, type_of = nodes.walk(*roots), model.meanings.get, model.types.get
    does, holds_action = Does.NOTHING, False
    actions, changes, rules = [], [], []
    for node in parts:
        if own := _ACTIVE.get(type(node)):
            does |= own
            if Does.RUN in own:
                actions.append(cast("nodes.Do | nodes.Then", node).action)
            if isinstance(node, ASSIGNMENTS):
                changes.append(model.assigned(node))
        elif type(rule := meaning(node)) is symbols.Routine:
            if node is not rule.node.name:
                rules.append(rule)
                holds_action |= rule.type is types.ACTION and not rule.is_action
        elif type(node) is nodes.Tie:
            does |= Does.ASK if node.question else Does.NOTHING
        elif type_of(node) is types.ACTION and not isinstance(node, nodes.Chain):  # type: ignore[call-overload]
            holds_action |= not isinstance(model.callee(node), symbols.Routine)
    return Behaviour(len(parts), does, tuple(actions), tuple(changes), tuple(rules), holds_action)


def links(action: nodes.Expr) -> Iterator[nodes.Expr]:
    """Each action that this may run, taken out of its chain."""
    if isinstance(action, nodes.Chain | nodes.Conditional):
        for link in action.links if isinstance(action, nodes.Chain) else (action.then, action.otherwise):
            yield from links(link)
    else:
        yield action


def locals_in(model: Model, expr: nodes.Node) -> set[symbols.Symbol]:
    return {each for each in map(model.meanings.get, nodes.walk(expr)) if isinstance(each, symbols.Local)}
