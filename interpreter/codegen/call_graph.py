"""Finds the rules that cannot run away, and so need not be held to the limits at every call.

Counting steps and depth costs more than most rules do. A rule is spared that if it is *light*, so that little
can happen inside it, or if it is *rare*, so that it can run only a few times in a game.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from math import inf
from typing import TypeVar

from dsl.analysis.facts import Behaviour, behaviour
from dsl.analysis.kinds import LOOPS, Does
from dsl.model import nodes, symbols
from interpreter.codegen.analysis import Analysis

_T = TypeVar("_T")

# In nodes, with those of the rules that are called.
_LARGEST_FREE = 30
_LARGEST_LIGHT = 400
_ALL_RARE = 50_000  # all rare rules together, each counted as often as it can run

_LONGEST_CHAIN = 30  # of calls. In a ruleset with a longer one every rule counts, to keep the limit exact.
_REPEATING = (*LOOPS, nodes.Comprehension)


class CallGraph:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis, self._ruleset = analysis, analysis.ruleset
        self._weights = self._weigh()
        self._rare = self._find_rare() if self._weights else set()

    def weight(self, rule: symbols.Routine) -> float:
        return self._weights.get(rule, inf)

    def is_rare(self, rule: symbols.Routine | nodes.Declaration) -> bool:
        return rule in self._rare

    def counts_steps(self, rule: symbols.Routine) -> bool:
        return self.weight(rule) > _LARGEST_FREE and rule not in self._rare

    def checks_limits(self, rule: symbols.Routine) -> bool:
        return self.weight(rule) > _LARGEST_LIGHT and rule not in self._rare

    def _weigh(self) -> dict[symbols.Routine, float]:
        """Counts each rule's nodes with its callees'. Infinite if it can run rules that it does not name."""
        weights: dict[symbols.Routine, float] = {}
        callees: dict[symbols.Routine, Sequence[symbols.Routine]] = {}
        for rule in self._ruleset.all(symbols.Routine):
            own = rule.node.value if isinstance(rule.node, nodes.Define) else rule.node
            # What a module adds is held to the limits by itself.
            conditions = filter(None, (hook.module.node.condition for hook in rule.hooks))
            body = behaviour(self._ruleset, own, *conditions)
            weights[rule], callees[rule] = inf if self._runs_any_rule(body) else body.size, body.rules
        heights: dict[symbols.Routine, int] = {}
        for rule in _in_order(callees):
            weights[rule] += sum(weights[callee] for callee in callees[rule])
            heights[rule] = 1 + max((heights[callee] for callee in callees[rule]), default=0)
        return (
            {}
            if max(heights.values(), default=0) > _LONGEST_CHAIN
            else {each: weights[each] for each in heights}
        )

    def _runs_any_rule(self, body: Behaviour) -> bool:
        moves_a_track = any(isinstance(each, symbols.Data) for each in body.changes)
        return (
            moves_a_track
            or bool(body.does & (Does.WAIT | Does.TRY))
            or not all(map(self._analysis.names_its_actions, body.actions))
        )

    def _find_rare(self) -> set[object]:
        """The plain actions that only `do` lines run, from `game:` down, and in short loops at most."""
        ruleset = self._ruleset
        plain: dict[nodes.Node, object] = {
            rule.node: rule for rule in ruleset.all(symbols.Routine, "action") if not rule.hooks
        }
        if ruleset.game:
            plain[ruleset.game] = ruleset.game
        sites: dict[object, list[tuple[object, float]]] = defaultdict(list)  # each caller, and how often
        if ruleset.ending:  # at most once in each game, and once more in each test
            plain[ruleset.ending] = ruleset.ending
            sites[ruleset.ending] += [(ruleset.game, 1), *((test, 1) for test in ruleset.tests)]
        rows = [row for data in ruleset.all(symbols.Data) for row in data.rows]
        rules = [each for each in ruleset.declarations if not isinstance(each, nodes.Screen)]
        for root in [*rules, *rows]:
            caller = plain.get(root, root)
            for callee, times in self._uses(root):
                sites[callee].append((caller, times))
        runs: dict[object, float] = dict.fromkeys(ruleset.tests, 1)
        for rule in _in_order({callee: [caller for caller, _ in its] for callee, its in sites.items()}):
            if getattr(rule, "node", rule) in plain:
                runs[rule] = 1 + sum(runs.get(caller, inf) * times for caller, times in sites.get(rule, ()))
        rare = {
            rule: runs[rule] * self._analysis.size(node)
            for node, rule in plain.items()
            if runs.get(rule, inf) < inf
        }
        return set(rare) if sum(rare.values()) <= _ALL_RARE else set()

    def _uses(self, root: nodes.Node) -> Iterator[tuple[object, float]]:
        """Each action that is named here, with how often one run of the root can run it."""
        pending: list[tuple[nodes.Node, float, bool]] = [(root, 1, False)]
        while pending:
            node, times, is_done = pending.pop()
            symbol = self._ruleset.meanings.get(node)
            if isinstance(symbol, symbols.BuiltIn) and symbol.name == "game":
                yield self._ruleset.game, times if is_done else inf
            elif isinstance(symbol, symbols.Routine) and symbol.is_action and node is not symbol.node.name:
                yield symbol, times if is_done else inf
            if isinstance(node, nodes.For):
                times *= max(self._analysis.extent(node.source).items, 1)
            elif isinstance(node, _REPEATING):
                times = inf
            for part in nodes.children(node):
                passes_on = isinstance(node, nodes.Chain) or (
                    isinstance(node, nodes.Call) and part is node.callee
                )
                pending.append((part, times, isinstance(node, nodes.Do) or (is_done and passes_on)))


def _in_order(needs: Mapping[_T, Sequence[_T]]) -> Iterator[_T]:
    """Each after those that it needs. What lies in a cycle, or needs one, is left out."""
    sorter = TopologicalSorter(needs)
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        yield from ready
        sorter.done(*ready)
