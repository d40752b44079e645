"""Depth-first search, for the passes that follow calls or buffers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Node = TypeVar("Node")


def search_trees(starts: Iterable[Node], edges: Callable[[Node], Iterable[Node]]) -> Iterator[list[Node]]:
    """For each start that is new, what is newly found from it, in the order of leaving."""
    seen: set[Node] = set()
    for start in (each for each in starts if each not in seen):
        seen.add(start)
        path, tree = [(start, iter(edges(start)))], []
        while path:
            for following in path[-1][1]:
                if following not in seen:
                    seen.add(following)
                    path.append((following, iter(edges(following))))
                    break
            else:
                tree.append(path.pop()[0])
        yield tree


def post_order(starts: Iterable[Node], edges: Callable[[Node], Iterable[Node]]) -> list[Node]:
    """All that is reached, each node after those that it leads to, unless they lead back to it."""
    return [node for tree in search_trees(starts, edges) for node in tree]
