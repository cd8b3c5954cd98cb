"""Directed graphs, walked without recursion so that a long chain of rules is no trouble."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from typing import TypeVar

_N = TypeVar("_N", bound=Hashable)


def leaves_first(edges: Mapping[_N, Iterable[_N]], starts: Iterable[_N], seen: set[_N]) -> list[_N]:
    """What can be reached and is not yet `seen`: each after those it leads to, as far as circles allow."""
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


def groups(edges: Mapping[_N, Iterable[_N]]) -> list[list[_N]]:
    """Nodes that all lead to each other (Kosaraju's method), each group after those it leads to."""
    back = reversed_edges(edges)
    seen: set[_N] = set()
    found = [leaves_first(back, [node], seen) for node in reversed(leaves_first(edges, edges, set()))]
    return [group for group in reversed(found) if group]
