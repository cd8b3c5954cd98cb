"""Which piles lie face down."""

from functools import lru_cache

from dsl.model import nodes, symbols
from dsl.model.ruleset import Model


@lru_cache(maxsize=16)
def face_down_piles(model: Model) -> set[symbols.Keyed | None]:
    """Those that are drawn from or shuffled."""
    return {
        model.place(node.source if isinstance(node, nodes.Draw) else node.pile)
        for node in nodes.walk(*model.declarations, skip=lambda node: isinstance(node, nodes.Test))
        if isinstance(node, nodes.Draw | nodes.Shuffle)
    }


def is_face_up(model: Model, pile: symbols.Keyed | None) -> bool:
    return pile is not None and not pile.marked("hidden") and pile not in face_down_piles(model)
