"""Which declaration each name in a definition means, for an editor to follow in both directions."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.syntax.tree import Node

Use = Node | Text | Span
_Meaning = tuple[Hashable, str | None, bool]


@frozen.value
class Link:
    """A `$variable` has its dollar sign. A file is declared by the empty span at its start."""

    use: Span
    declaration: Span


class Links:
    """A name in a base or trait can mean a part of each op that has it, and so have several links.

    Recording is cheap, as most runs never ask: places are worked out when the links are read.
    """

    def __init__(self) -> None:
        self._meanings: list[tuple[Use, Hashable, str | None, bool]] = []
        self._places: dict[Hashable, Span] = {}
        self._repeats: list[tuple[Node, Node]] = []

    def add(self, use: Use, meant: Hashable, name: str | None = None, *, is_first: bool = False) -> None:
        """`meant` is a span, or something given to `declare`. `name` is the last or first of a dotted word."""
        self._meanings.append((use, meant, name, is_first))

    def declare(self, thing: Hashable, place: Span) -> None:
        """For what the model keeps no place of, such as a loop's variable."""
        self._places[thing] = place

    def repeat(self, tree: Node, earlier: Node) -> None:
        """The names in `tree` mean what they do in `earlier`, which reads the same and is resolved in its place."""
        self._repeats.append((tree, earlier))

    def __iter__(self) -> Iterator[Link]:
        """Each link once."""
        by_use: dict[Use, dict[_Meaning, None]] = {}
        for use, meant, name, is_first in self._meanings:
            by_use.setdefault(use, {})[meant, name, is_first] = None
        for tree, earlier in self._repeats:
            for node, model in zip(tree.walk(), earlier.walk(), strict=False):
                by_use[node] = by_use.get(node, {}) | by_use.get(model, {})
        links = (
            Link(_place(use, name, is_first), declaration)
            for use, meanings in by_use.items()
            for meant, name, is_first in meanings
            if (declaration := meant if isinstance(meant, Span) else self._places.get(meant))
        )
        return iter(dict.fromkeys(link for link in links if link.use != link.declaration))


def word_of(use: Node | Text) -> str:
    return use.value if isinstance(use, Text) else use.word


def _place(use: Use, name: str | None, is_first: bool) -> Span:
    if isinstance(use, Span):
        return use
    word = word_of(use)
    text, start = (use, 0) if isinstance(use, Text) else (use.source, use.word_start)
    if name and name in word:
        start, word = start + (word.find(name) if is_first else word.rfind(name)), name
    return text.span_of(start, start + len(word))
