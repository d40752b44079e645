"""The definition file in the making: a tree of YAML values, with what was lost at each place."""

from __future__ import annotations

import enum
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any


class Lost(enum.Enum):
    """What can be lost. Each value is the word in a mark and in the summary."""

    VERIFIER = "verifier"
    FORMAT = "format"
    PARAMETERS = "parameters"
    PREDICATE = "predicate"
    RULE = "rule"
    TRAIT = "trait"
    INTERFACE = "interface"
    DEFAULT = "default"
    BUILDER = "builder"
    REWRITE = "folder or canonicalizer"
    PATTERN = "pattern"
    METHODS = "methods"
    DEFINITION = "definition"


@dataclass(frozen=True)
class Loss:
    kind: Lost
    detail: str


@dataclass
class Node:
    value: str | int | bool | list[Node] | dict[str, Node]
    losses: list[Loss] = field(default_factory=list)
    fallback: Node | None = field(default=None, compare=False)  # What takes its place if the compiler refuses it.
    stub: Node | None = field(default=None, compare=False)  # Of what is kept as text: a guess at its overlay.
    origin: tuple[str, ...] = field(default=(), compare=False)  # Of an op: the TableGen classes that it is made from.

    @property
    def entries(self) -> dict[str, Node]:
        assert isinstance(self.value, dict)
        return self.value

    @property
    def children(self) -> list[Node]:
        value = self.value
        return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []

    def lose(self, kind: Lost, detail: str) -> None:
        if (loss := Loss(kind, detail)) not in self.losses:
            self.losses.append(loss)

    def put(self, key: str, value: Any) -> None:
        """Set a key, unless there is nothing to say."""
        made = node(value)
        if made.value or made.losses:
            self.entries[key] = made

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()


def node(value: Any) -> Node:
    """Plain values as nodes."""
    if isinstance(value, Node):
        return value
    if isinstance(value, dict):
        return Node({str(key): node(item) for key, item in value.items()})
    return Node([node(item) for item in value] if isinstance(value, list | tuple) else value)
