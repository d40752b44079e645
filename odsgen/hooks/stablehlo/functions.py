"""Functions for StableHLO's rules that need a loop with state, recursion, or the inside of an attribute."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.support.rules import LONGEST_LIST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_DOTTED_NAME = lazy_pattern(r"[a-zA-Z][a-zA-Z0-9_]*(?:\.[a-zA-Z0-9_$]+)+\Z")


def integers(attribute: ir.Attribute) -> tuple[int, ...] | None:
    if not isinstance(attribute, ir.DenseElementsAttr) or attribute.type.element_count > LONGEST_LIST:
        return None
    is_of_integers = isinstance(attribute.type.element_type, ir.IntegerType | ir.IndexType)
    return tuple(attribute.values()) if is_of_integers else None


def appear_in(sizes: Sequence[int], shape: Sequence[int]) -> bool:
    rest = iter(shape)
    return all(any(size == other or ir.DYNAMIC in (size, other) for other in rest) for size in sizes)


def part_at(type: ir.Type, path: Sequence[int]) -> ir.Type | None:
    for position in path:
        if not (isinstance(type, ir.TupleType) and 0 <= position < len(type.types)):
            return None
        type = type.types[position]
    return type


def is_dotted_name(name: str) -> bool:
    return _DOTTED_NAME.match(name) is not None


def no_entries() -> ir.DictionaryAttr:
    return ir.DictionaryAttr.get({})
