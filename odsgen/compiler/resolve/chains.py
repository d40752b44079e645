"""The limit on chains of definitions, each of which is made of the next."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.resolve.namespace import Entry
from odsgen.compiler.syntax.tree import MAX_NESTING

T = TypeVar("T")

_LONGEST = MAX_NESTING + 10  # The prelude's own definitions add a few links.


@dataclass
class _Chains:
    lengths: dict[Hashable, int] = field(default_factory=dict)  # Of the longest chain from each resolved definition.
    open: list[int] = field(default_factory=lambda: [0])  # The same so far, for those that are being resolved.
    is_reported: bool = False

    def check(self, length: int, entry: Entry[Any]) -> None:
        if length > _LONGEST:
            if self.is_reported:
                raise AlreadyReported
            self.is_reported = True
            message = f"definitions are nested more than {MAX_NESTING} deep here, which is the limit"
            raise Mistake("too-deep", entry.name.span, message)


def once_in_chain(aspect: str, entry: Entry[Any], resolve: Callable[[], T]) -> T:
    """`Namespace.once`, within the limit in whichever order the definitions are written."""
    chains, key = entry.space.core.cached("chains", _Chains), (aspect, entry)

    def measured() -> T:
        chains.check(len(chains.open), entry)
        chains.open.append(0)
        try:
            resolved = resolve()
        finally:
            chains.lengths[key] = chains.open.pop() + 1
        chains.check(chains.lengths[key], entry)
        return resolved

    result = entry.space.once(key, entry.name, measured)
    chains.open[-1] = max(chains.open[-1], chains.lengths[key])
    return result
