"""What an expression can do besides giving a value."""

from collections.abc import Iterable, Iterator

from dsl.analysis.kinds import Does, that
from dsl.model import nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.ruleset import Effects, Model

NO_EFFECTS = Effects()
CHANGES = Effects(changes=True)
ASKS = Effects(asks=True)
CHANCE = Effects(chance=True)
TRIES = Effects(tries=True)

BY_CHANCE = having(Trait.ROLLS)
_READING = having(Trait.READS_STATE)
_CHANGING = frozenset(that(Does.RUN | Does.MOVE_CARDS)) & nodes.subkinds(nodes.Expr)


def effects_of(model: Model, *roots: nodes.Node | None, on_a_card: bool = False) -> Effects:
    """An action on a card is left out, because its arguments are worked out only when it runs."""
    return effects_among(model, evaluated(model, roots, on_a_card))


def effects_among(model: Model, parts: Iterable[nodes.Node]) -> Effects:
    total = NO_EFFECTS
    for _, effects in causes(model, parts):
        total = effects if total is NO_EFFECTS else total | effects
    return total


def causes(model: Model, parts: Iterable[nodes.Node]) -> Iterator[tuple[nodes.Node, Effects]]:
    """Each part that has effects, with them."""
    meaning, summaries = model.meanings.get, model.summaries
    ranked: list[nodes.Node] = []
    for node in parts:
        if (symbol := meaning(node)) is None:
            if type(node) in _CHANGING:
                yield node, CHANGES
            elif type(node) is nodes.Trial:
                yield node, TRIES
            elif type(node) is nodes.Call and node.callee.text == "ranked" and model.built_in(node):
                ranked += [each.callee if isinstance(each, nodes.Call) else each for each in node.arguments]
            elif type(node) is nodes.Attribute and (track := model.track(node)):
                yield node, Effects(reads=frozenset({track}))
        elif symbol in summaries:
            yield (
                node,
                model.rankings[symbol] if node in ranked and symbol in model.rankings else summaries[symbol],
            )
        elif type(symbol) is symbols.Usual:
            yield node, summaries.get(symbol.routine, NO_EFFECTS)
        elif type(symbol) is symbols.BuiltIn and symbol.name in BY_CHANCE:
            yield node, CHANCE
        elif type(symbol) is symbols.BuiltIn and symbol.name in _READING:
            yield node, Effects(reads=frozenset({symbol}))


def evaluated(model: Model, roots: Iterable[nodes.Node | None], on_a_card: bool = False) -> nodes.Nodes:
    if not on_a_card:
        return nodes.walk(*roots)
    return nodes.walk(
        *roots, skip=lambda node: isinstance(node, nodes.Expr) and model.types.get(node) is types.ACTION
    )
