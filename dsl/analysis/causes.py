"""Call graphs with state in them: rules run rules and change state, and state fires triggers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from dsl.analysis import graphs
from dsl.analysis.effects import effects_of
from dsl.analysis.facts import Behaviour, facts, links
from dsl.analysis.kinds import Does, that
from dsl.model import nodes, symbols, types
from dsl.model.ruleset import Model, per_model

Cause = symbols.Symbol | symbols.Trigger

ANYTHING = symbols.Symbol("whatever a faulty line was meant to do")
GAME_END = symbols.Symbol("the end of the game")
_ACTION_VALUES = symbols.Symbol("any action that is held as a value")
_EVENTS = symbols.Symbol("any event")
_PAUSE = symbols.Symbol("a wait or a question")
_PILES = symbols.Symbol("any pile")
_LEADS_TO = {
    Does.MOVE_CARDS: _PILES,
    Does.WAIT: _EVENTS,
    Does.END_GAME: GAME_END,
    Does.SCORE: symbols.BUILT_INS["score"],
}
_PAUSES, _CARDS_OR_SCORE = Does.WAIT | Does.ASK, Does.MOVE_CARDS | Does.SCORE


class EffectGraph:
    """What each action may come to change."""

    def __init__(self, model: Model) -> None:
        self.model, known = model, facts(model)
        edges: dict[Cause, list[Cause]] = defaultdict(list)
        for routine in model.all(symbols.Routine):
            if routine.is_action:
                edges[routine] += self.direct(known.of_rule(routine))
        for track in model.all(symbols.Data, "track"):
            values = [field.value for row in track.rows for field in row.fields]
            values += [field.default for field in track.record.fields.values() if field.default]
            edges[track] += self.run(value for value in values if model.types.get(value) is types.ACTION)
        for trigger in model.triggers:
            edges[trigger] += self.direct(known.of(*trigger.node.body))
            for watched in effects_of(model, *trigger.conditions).reads:
                edges[watched].append(trigger)
        edges[_EVENTS] += model.all(symbols.Routine, "event")
        edges[_PILES] += model.all(symbols.Pile)
        edges[_ACTION_VALUES] += self._held_as_values()
        self.edges = dict(edges)
        self.components = graphs.strong_components(self.edges)

    def direct(self, part: Behaviour) -> Iterator[Cause]:
        """The actions that it runs, and the state that it changes itself."""
        yield from self.run(part.actions)
        yield from (changed or ANYTHING for changed in part.changes)
        yield from (cause for does, cause in _LEADS_TO.items() if does in part.does)

    def in_cycles(self) -> set[Cause]:
        return {
            cause
            for group in self.components
            for cause in group
            if len(group) > 1 or cause in self.edges.get(cause, ())
        }

    def run(self, actions: Iterable[nodes.Expr]) -> Iterator[Cause]:
        for link in (link for action in actions for link in links(action)):
            symbol = self.model.callee(link)
            if isinstance(symbol, symbols.Routine) and symbol.is_action:
                yield symbol
            elif not isinstance(symbol, symbols.Usual):  # an action and its hooks count as one
                yield _ACTION_VALUES if self.model.types.get(link) is types.ACTION else ANYTHING

    def _held_as_values(self) -> Iterator[Cause]:
        everything, model = facts(self.model).with_data, self.model
        run = {link for do in everything.of(*that(Does.RUN)) for link in links(do.action)}
        actions = {expr for expr, type in model.types.items() if type is types.ACTION} - run
        held = map(model.callee, filter(actions.__contains__, everything))
        return (rule for rule in held if isinstance(rule, symbols.Routine))


effect_graph = per_model(EffectGraph)


def within_reach(model: Model, action: nodes.Expr) -> tuple[list[symbols.Symbol], list[symbols.Routine]]:
    """The state that an action may read, and the rules that it may run, with all that it may set off."""
    graph = effect_graph(model)
    pending = list(graphs.postorder(graph.edges, graph.run([action]), set()))
    read: dict[symbols.Symbol, None] = {}
    seen: dict[Cause, None] = {}
    for cause in pending:
        if cause in seen:
            continue
        seen[cause] = None
        parts: list[nodes.Node | None] = []
        if isinstance(cause, symbols.Routine):
            parts = [
                cause.node,
                *(each for hook in cause.hooks for each in (hook.node, hook.module.node.condition)),
            ]
        elif isinstance(cause, symbols.Trigger):
            parts = [*cause.conditions, *cause.node.body]
        elif isinstance(cause, symbols.Graph | symbols.Data):
            parts = [cause.node, *(cause.rows if isinstance(cause, symbols.Data) else ())]
        for symbol in map(model.meanings.get, nodes.walk(*filter(None, parts))):
            if isinstance(symbol, symbols.Keyed | symbols.Data) or symbol is symbols.BUILT_INS["score"]:
                read[symbol] = None
            if isinstance(symbol, symbols.Routine | symbols.Graph | symbols.Data):
                pending.append(symbol)
    return list(read), [each for each in seen if isinstance(each, symbols.Routine)]


class Pauses:
    """What may stop the game for the player. Naming a rule counts as running it, to keep secrets safe."""

    def __init__(self, model: Model) -> None:
        known = facts(model)
        edges: dict[symbols.Symbol | None, set[symbols.Symbol | None]] = defaultdict(set)
        for rule in model.all(symbols.Routine):
            edges[rule].update(_on_the_way(known.of_rule(rule)))
        for track in model.all(symbols.Data, "track"):
            edges[track].update(_on_the_way(known.of(track.node, *track.rows)))
        for trigger in model.triggers:
            for read in effects_of(model, *trigger.conditions).reads:
                changed = _PILES if isinstance(read, symbols.Pile | symbols.BuiltIn) else read
                edges[changed].update(_on_the_way(known.of(*trigger.node.body)))
        edges[GAME_END].update(_on_the_way(known.of(model.ending)) if model.ending else ())
        self._pausing = set(graphs.postorder(graphs.reversed_edges(edges), [_PAUSE], set()))

    def are_in(self, part: Behaviour) -> bool:
        return not self._pausing.isdisjoint(_on_the_way(part))


def _on_the_way(part: Behaviour) -> Iterator[symbols.Symbol | None]:
    if part.holds_action or part.does & _PAUSES:
        yield _PAUSE
    if part.does & _CARDS_OR_SCORE:
        yield _PILES
    if Does.END_GAME in part.does:
        yield GAME_END
    yield from part.changes
    yield from part.rules
