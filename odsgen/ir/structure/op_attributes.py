"""A mutable view of an op's attributes, which are stored as one shared, immutable dictionary."""

from __future__ import annotations

from collections.abc import MutableMapping

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.interned import Attribute
from odsgen.ir.structure.values import wrong_kind

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from odsgen.ir.structure.operation import Operation


class OpAttributes(MutableMapping[str, Attribute]):
    """Deleting an attribute that has a default value sets it to that."""

    __slots__ = ("_op",)

    def __init__(self, op: Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Attribute:
        return self._op._attributes.entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._op._attributes.entries)

    def __len__(self) -> int:
        return len(self._op._attributes.entries)

    def __setitem__(self, name: str, attribute: Attribute) -> None:
        if not isinstance(attribute, Attribute):
            raise wrong_kind(f"attribute '{name}'", Attribute, attribute)
        self._store({**self._op._attributes.entries, name: attribute})

    def __delitem__(self, name: str) -> None:
        entries = dict(self._op._attributes.entries)
        del entries[name]
        self._store({**self._op._initial_attributes().entries, **entries})

    def __repr__(self) -> str:
        return str(self._op._attributes)

    def _store(self, entries: dict[str, Attribute]) -> None:
        self._op._attributes = DictionaryAttr.get(entries)
        self._op._stencil = None
