"""A call graph with state in it: actions run actions and change state, and state fires triggers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from dsl.analysis import graphs
from dsl.analysis.effects import effects_of
from dsl.check.names import BUILT_INS
from dsl.lint.common import every_node, links
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model

Cause = symbols.Symbol | symbols.Trigger

ANYTHING = symbols.Symbol("whatever a faulty line was meant to do")
GAME_END = symbols.Symbol("the end of the game")
_ACTION_VALUES = symbols.Symbol("any action that is held as a value")
_EVENTS = symbols.Symbol("any event")
_PILES = symbols.Symbol("any pile")


class EffectGraph:
    def __init__(self, model: Model) -> None:
        self.model = model
        edges: dict[Cause, list[Cause]] = defaultdict(list)
        for routine in model.all(symbols.Routine):
            if routine.is_action:
                edges[routine] += self.direct(routine.node, *(hook.node for hook in routine.hooks))
        for track in model.all(symbols.Data, "track"):
            values = [field.value for row in track.rows for field in row.fields]
            values += [field.default for field in track.record.fields.values() if field.default]
            edges[track] += self._run(value for value in values if model.types.get(value) is types.ACTION)
        for trigger in model.triggers:
            edges[trigger] += self.direct(*trigger.node.body)
            for watched in effects_of(model, *trigger.conditions).reads:
                edges[watched].append(trigger)
        edges[_EVENTS] += model.all(symbols.Routine, "event")
        edges[_PILES] += model.all(symbols.Pile)
        edges[_ACTION_VALUES] += self._held_as_values()
        self.edges = dict(edges)
        self.components = graphs.strong_components(self.edges)

    def direct(self, *roots: nodes.Node) -> Iterator[Cause]:
        """The actions that these run, and the state that they change themselves."""
        for node in nodes.walk(*roots):
            if isinstance(node, nodes.Do | nodes.Then):
                yield from self._run([node.action])
            elif isinstance(node, nodes.Assign):
                yield self.model.assigned(node) or ANYTHING
            elif isinstance(node, nodes.Put | nodes.Remove | nodes.Shuffle | nodes.Draw):
                yield _PILES
            elif isinstance(node, nodes.Wait):
                yield _EVENTS
            elif isinstance(node, nodes.EndGame):
                yield GAME_END
            elif isinstance(node, nodes.Score):
                yield BUILT_INS["score"]

    def in_cycles(self) -> set[Cause]:
        return {
            cause
            for group in self.components
            for cause in group
            if len(group) > 1 or cause in self.edges.get(cause, ())
        }

    def _run(self, actions: Iterable[nodes.Expr]) -> Iterator[Cause]:
        for link in (link for action in actions for link in links(action)):
            symbol = self.model.callee(link)
            if isinstance(symbol, symbols.Routine) and symbol.is_action:
                yield symbol
            elif not isinstance(symbol, symbols.Usual):  # an action and its hooks count as one
                yield _ACTION_VALUES if self.model.types.get(link) is types.ACTION else ANYTHING

    def _held_as_values(self) -> Iterator[Cause]:
        everything, model = every_node(self.model), self.model
        run = {
            link for do in everything if isinstance(do, nodes.Do | nodes.Then) for link in links(do.action)
        }
        for node in everything:
            if not isinstance(node, nodes.Expr) or node in run or model.types.get(node) is not types.ACTION:
                continue
            if isinstance(symbol := model.callee(node), symbols.Routine):
                yield symbol


@lru_cache(maxsize=1)
def effect_graph(model: Model) -> EffectGraph:
    return EffectGraph(model)
