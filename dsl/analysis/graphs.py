"""Directed graphs, walked without recursion so that a long chain of rules is no trouble."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

_N = TypeVar("_N", bound=Hashable)


def postorder(edges: Mapping[_N, Iterable[_N]], starts: Iterable[_N], seen: set[_N]) -> list[_N]:
    """The reachable nodes that are not yet `seen`, in depth-first postorder."""
    order: list[_N] = []
    path: list[_N] = []
    pending = [iter(starts)]
    while pending:
        for node in pending[-1]:
            if node not in seen:
                seen.add(node)
                path.append(node)
                pending.append(iter(edges.get(node, ())))
                break
        else:
            pending.pop()
            if path:
                order.append(path.pop())
    return order


def reversed_edges(edges: Mapping[_N, Iterable[_N]]) -> dict[_N, list[_N]]:
    back = defaultdict(list)
    for node, others in edges.items():
        for other in others:
            back[other].append(node)
    return dict(back)


def strong_components(edges: Mapping[_N, Iterable[_N]]) -> list[list[_N]]:
    """Strongly connected components (Kosaraju's algorithm), in reverse topological order."""
    back = reversed_edges(edges)
    seen: set[_N] = set()
    found = [postorder(back, [node], seen) for node in reversed(postorder(edges, edges, set()))]
    return [group for group in reversed(found) if group]
