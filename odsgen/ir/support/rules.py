"""The functions of the rule language. Lists are tuples."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import StringAttr, SymbolRefAttr
from odsgen.ir.builtin.integers import spell_integer
from odsgen.ir.builtin.shaped import DYNAMIC, RankedType, ShapedType
from odsgen.ir.interned import Type
from odsgen.ir.structure.operation import Operation

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence
    from typing import Any, ParamSpec, TypeVar

    from odsgen.ir.analysis.symbols import SymbolTables
    from odsgen.ir.interfaces import Interface
    from odsgen.ir.interned import Attribute
    from odsgen.ir.structure.values import Value

    P = ParamSpec("P")
    T = TypeVar("T")
    TypeT = TypeVar("TypeT", bound=Type)

LONGEST_LIST = 1 << 24
"""A longer `repeat` or `range` has no value."""

UNRANKED: tuple[int, ...] = (DYNAMIC - 1,)
"""The shape of an unranked type: no ranked type can have it."""


def known(value: object) -> Any:
    """`value`, which an earlier test has narrowed in a way that the type checker cannot follow."""
    return value


def no_value(owner: object, method: str) -> ValueError:
    return ValueError(f"'{method}' has no value for {owner!r}")


def types(values: Iterable[Value[TypeT]]) -> tuple[TypeT, ...]:
    found = []
    for value in values:  # Quicker than `map` or a comprehension.
        found.append(value._type)
    return tuple(found)


def nested_types(groups: Iterable[Iterable[Value[TypeT]]]) -> tuple[tuple[TypeT, ...], ...]:
    return tuple(map(types, groups))


def listed(item: T | None) -> tuple[T, ...]:
    return () if item is None else (item,)


def complete(items: Iterable[T | None]) -> tuple[T, ...] | None:
    """The items, unless one has no value."""
    found = []
    for item in items:
        if item is None:
            return None
        found.append(item)
    return tuple(found)


def shape(type: ShapedType) -> tuple[int, ...]:
    return type.shape if isinstance(type, RankedType) else UNRANKED


def element_type(type: Type) -> Type:
    return type.element_type if isinstance(type, ShapedType) else type


def is_repeat(items: Sequence[object], item: object, count: int) -> bool:
    return len(items) == count == items.count(item)


def same(items: Sequence[object]) -> bool:
    return not items or items.count(items[0]) == len(items)


def distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def compatible(types: Sequence[Type]) -> bool:
    """Whether each could be the last, were all dynamic sizes and ranks known."""
    return same(types) or all(_are_compatible(type, types[-1]) for type in types[:-1])


def _are_compatible(first: Type, second: Type) -> bool:
    if not (isinstance(first, ShapedType) and isinstance(second, ShapedType)):
        return first is second
    if first.element_type is not second.element_type:
        return False
    if not (isinstance(first, RankedType) and isinstance(second, RankedType)):
        return True
    sizes = zip(first.shape, second.shape, strict=False)
    return len(first.shape) == len(second.shape) and all(a == b or DYNAMIC in (a, b) for a, b in sizes)


def flatten(lists: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple([item for items in lists for item in items])


def indices(start: int, stop: int) -> tuple[int, ...]:
    return tuple(range(start, stop))


def product(numbers: Iterable[int]) -> int:
    result = 1
    for number in numbers:
        result *= number
    return result


def ordered(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(numbers))


def zipped(*lists: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
    return zip(*lists, strict=True)


# Under other names, because an op's function may take a builtin's name in its module.
total, smallest, largest = sum, min, max


def try_make(get: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T | None:
    try:
        return get(*arguments, **keywords)
    except ValueError:
        return None


def ask(method: Callable[..., T], interface: type[Interface], item: Any, *arguments: object) -> T | None:
    """What an op, type or attribute answers to a method of the interface, if it has that and gives an answer."""
    answering = interface.of(item)
    try:
        return None if answering is None else try_make(getattr(answering, method.__name__), *arguments)
    except NotImplementedError:
        return None


def has_trait(item: Type | Attribute, name: str) -> bool:
    return name in getattr(item, "traits", ())


def lookup(symbols: SymbolTables, user: Operation, reference: Attribute) -> Operation | None:
    return symbols.lookup(user, reference) if isinstance(reference, (SymbolRefAttr, StringAttr)) else None


def text(value: object) -> str:
    """A value as IR would show it."""
    if type(value) is str:
        return value
    if type(value) is int:
        return spell_integer(value)
    if isinstance(value, (tuple, list)):
        return "*" if value is UNRANKED else ", ".join([text(item) for item in value])
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return spell_integer(value)
    return "?" if value is None else value.name if isinstance(value, Operation) else str(value)


def spell_shape(sizes: Iterable[int]) -> str:
    return "x".join(["?" if size == DYNAMIC else str(size) for size in sizes])


def name(*pieces: object) -> str:
    """A result's name; none if a piece has no value."""
    if len(pieces) == 1 and type(pieces[0]) is str:
        return pieces[0]
    return "" if None in pieces else "".join(map(text, pieces))


def message(*pieces: object) -> str:
    """As in MLIR's diagnostics, a type stands in quotes."""
    return "".join([_shown(piece) for piece in pieces])


def _shown(value: object) -> str:
    if isinstance(value, tuple | list) and value is not UNRANKED:
        return ", ".join([_shown(item) for item in value])
    return f"'{value}'" if isinstance(value, Type) else "?" if value == DYNAMIC else text(value)
