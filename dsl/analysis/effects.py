"""What an expression can do besides giving a value."""

from collections.abc import Iterable, Iterator

from dsl.model import nodes, symbols, types
from dsl.model.built_ins import Trait, having
from dsl.model.ruleset import Effects, Model

CHANGES = Effects(changes=True)
ASKS = Effects(asks=True)
CHANCE = Effects(chance=True)

BY_CHANCE = having(Trait.ROLLS)
_READING = having(Trait.READS_STATE)


def effects_of(model: Model, *roots: nodes.Node | None, on_a_card: bool = False) -> Effects:
    """An action on a card is left out, because its arguments are worked out only when it runs."""
    total = Effects()
    for _, effects in causes(model, roots, on_a_card):
        total |= effects
    return total


def causes(
    model: Model, roots: Iterable[nodes.Node | None], on_a_card: bool = False
) -> Iterator[tuple[nodes.Node, Effects]]:
    """Each part that has effects, with them."""
    for node in evaluated(model, roots, on_a_card):
        symbol = model.meanings.get(node)
        if isinstance(node, nodes.Do | nodes.Draw):
            yield node, CHANGES
        elif isinstance(symbol, symbols.BuiltIn) and symbol.name in BY_CHANCE:
            yield node, CHANCE
        elif isinstance(symbol, symbols.BuiltIn) and symbol.name in _READING:
            yield node, Effects(reads=frozenset({symbol}))
        elif isinstance(node, nodes.Attribute) and (track := model.track(node)):
            yield node, Effects(reads=frozenset({track}))
        elif isinstance(symbol, symbols.Usual):
            yield node, model.summaries.get(symbol.routine, Effects())
        elif symbol in model.summaries:
            yield node, model.summaries[symbol]


def evaluated(
    model: Model, roots: Iterable[nodes.Node | None], on_a_card: bool = False
) -> Iterator[nodes.Node]:
    def is_action(node: nodes.Node) -> bool:
        return isinstance(node, nodes.Expr) and model.types.get(node) is types.ACTION

    return nodes.walk(*filter(None, roots), skip=is_action if on_a_card else None)
