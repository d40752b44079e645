"""Sharing out an op's flat list of operands or results among those that it declares.

`arities` has a character for each: `1`, `?` for optional, `*` for variadic, `#` for a variadic of variadics.
"""

from __future__ import annotations

from functools import cache
from itertools import accumulate, pairwise

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence, Sized
    from typing import Any, TypeVar

    from odsgen.ir.structure.operation import Operation

    T = TypeVar("T")


def only(items: Sequence[T]) -> T | None:
    return items[0] if items else None


def given_sizes(attributes: Mapping[str, object], name: str, *, if_missing: Sequence[int] = ()) -> Sequence[int]:
    if if_missing and name not in attributes:
        return if_missing
    sizes = getattr(attributes.get(name), "values", None)
    if not (isinstance(sizes, tuple) and all(isinstance(size, int) for size in sizes)):
        raise ValueError(f"requires dense i32 array attribute '{name}'")
    return sizes


def regrouped(items: Sequence[T], sizes: Sequence[int], noun: str) -> list[tuple[T, ...]]:
    """For a parser that has read a variadic of variadics as one list."""
    if sum(sizes) != len(items) or any(size < 0 for size in sizes):
        raise ValueError(f"cannot share out {len(items)} {noun} among groups of the sizes {list(sizes)}")
    return _cut(tuple(items), sizes)


@cache
def _slices(sizes: Any) -> list[slice]:
    """Those that a dense array of sizes cuts a list into."""
    return [slice(*bounds) for bounds in pairwise(accumulate(sizes.values, initial=0))]


def segment_start(op: Operation, attribute: str, index: int) -> int:
    start: int = _slices(op._attributes.entries[attribute])[index].start
    return start


def segment(op: Operation, values: tuple[T, ...], attribute: str, index: int) -> tuple[T, ...]:
    return values[_slices(op._attributes.entries[attribute])[index]]


def nested_groups(op: Operation, values: tuple[T, ...], attribute: str) -> tuple[tuple[T, ...], ...]:
    return tuple([values[group] for group in _slices(op._attributes.entries[attribute])])


def equal_group(values: tuple[T, ...], arities: str, index: int) -> tuple[T, ...]:
    return values[_equal_slices(len(values), arities)[index]]


@cache
def _equal_slices(count: int, arities: str) -> list[slice]:
    return [slice(*bounds) for bounds in pairwise(accumulate(_equal_sizes(count, arities), initial=0))]


def _equal_sizes(count: int, arities: str) -> list[int]:
    fixed = arities.count("1")
    each = max(count - fixed, 0) // max(len(arities) - fixed, 1)
    return [1 if arity == "1" else each for arity in arities]


def _cut(items: tuple[T, ...], sizes: Sequence[int]) -> list[tuple[T, ...]]:
    groups, start = [], 0
    for size in sizes:
        groups.append(items[start : start + size])
        start += size
    return groups


def split(items: Sequence[object], arities: str, noun: str, sizes: Sequence[int] | None = None) -> list[Any]:
    """For a parser that has read all in one list: an item, an item or None, or a tuple, for each."""
    sizes = _equal_sizes(len(items), arities) if sizes is None else sizes
    fits = len(sizes) == len(arities) and all(
        size == 1 or (size == 0 if arity == "?" else arity != "1" and size >= 0)
        for size, arity in zip(sizes, arities, strict=True)
    )
    if not fits or sum(sizes) != len(items):
        more = "" if set(arities) <= {"1"} else " or more"
        raise ValueError(f"expected {arities.count('1')}{more} {noun}, but found {len(items)}")
    groups = zip(_cut(tuple(items), sizes), arities, strict=True)
    return [only(group) if arity in "1?" else group for group, arity in groups]


def for_each(items: Sized, type: T) -> tuple[T, ...]:
    return (type,) * len(items)


def for_groups(groups: Sequence[Sized], type: T) -> list[tuple[T, ...]]:
    return [for_each(group, type) for group in groups]
