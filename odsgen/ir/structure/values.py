"""SSA values and their use lists."""

from __future__ import annotations

from operator import attrgetter

from odsgen.ir.builtin.locations import Location
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.interned import Type

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, Generic

    from typing_extensions import TypeVar

    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation

    T = TypeVar("T")
    T_co = TypeVar("T_co", bound=Type, covariant=True, default=Type)
else:
    T_co = None

    class Generic:
        """Stands in for `typing.Generic`, whose import would take a fifth of the start-up time."""

        __slots__ = ()

        def __class_getitem__(cls, _):
            return cls


def wrong_kind(what: str, cls: type[object], given: object) -> TypeError:
    """The error for an argument that would corrupt the IR if it were stored."""
    article = "an" if cls.__name__[0] in "AEIOU" else "a"
    return TypeError(f"{what} must be {article} {cls.__name__}, but got {type(given).__name__}")


def all_of_kind(what: str, cls: type[T], items: Iterable[T]) -> tuple[T, ...]:
    checked = tuple(items)
    for item in checked:
        if not isinstance(item, cls):
            raise wrong_kind(what, cls, item)
    return checked


def fragment_text(item: BlockArgument[Any] | Block | Region) -> str:
    from odsgen.ir.writer import fragments

    return fragments.fragment_text(item)


class Linked:
    """A part of the IR, which other parts point at. Python's own ways of copying would tear those links."""

    __slots__ = ()

    def __reduce__(self) -> str:
        raise TypeError(f"cannot copy or pickle {self!r}: use an op's clone(), or its text")


class Located:
    """Something with a location, which stays an offset into its source until it is asked for."""

    __slots__ = ()
    _location: Location | Source
    _offset: int

    @property
    def location(self) -> Location:
        where = self._location
        return where.location_at(self._offset) if isinstance(where, Source) else where

    @location.setter
    def location(self, location: Location) -> None:
        if not isinstance(location, Location):
            raise wrong_kind("a location", Location, location)
        self._location = location  # type: ignore[misc]  # The slot is in the subclass.


class Value(Generic[T_co], Linked):
    """An op's result or a block's argument. `Value[RankedTensorType]` is one of that class of type."""

    __slots__ = ("_type", "_users", "index", "owner")
    _type: Any
    _users: dict[Operation, None]  # An ordered set: one entry however often an op uses the value.
    index: int
    owner: Operation | Block

    def __init__(self, owner: Operation | Block, index: int, type: Type) -> None:
        self.owner = owner
        self.index = index
        self._type = type
        self._users = {}

    @property
    def type(self) -> T_co:
        """The value's type. It can be set."""
        return self._type  # type: ignore[no-any-return]

    @type.setter
    def type(self, type: Type) -> None:
        if not isinstance(type, Type):
            raise wrong_kind("a value's type", Type, type)
        self._type = type
        for user in self._users:
            user._stencil = None
        if defining_op := self.defining_op:
            defining_op._stencil = None

    if not TYPE_CHECKING:  # A getter in C is four times as quick.
        type = property(attrgetter("_type"), type.fset, doc=type.__doc__)

    @property
    def defining_op(self) -> Operation | None:
        """The op whose result this is; None for a block argument."""
        return None

    @property
    def parent_block(self) -> Block | None:
        raise NotImplementedError

    @property
    def has_uses(self) -> bool:
        return bool(self._users)

    @property
    def users(self) -> list[Operation]:
        """The ops that use this value, each once."""
        return list(self._users)

    @property
    def uses(self) -> list[tuple[Operation, int]]:
        """Every use, as the op and the operand's index."""
        return [(op, index) for op in self._users for index, value in enumerate(op._operands) if value is self]

    def replace_all_uses_with(self, new: Value, *, where: Callable[[Operation], bool] | None = None) -> None:
        """Make the ops that use this value, or those for which `where` is true, use `new`."""
        if not isinstance(new, Value):
            raise wrong_kind("a replacement", Value, new)
        if new is self:
            return
        for op in self.users:
            if where is None or where(op):
                op._operands = tuple([new if value is self else value for value in op._operands])
                op._stencil = None
                del self._users[op]
                new._users[op] = None


class OpResult(Value[T_co]):
    """Result number `index` of the op `owner`."""

    __slots__ = ()
    owner: Operation

    @property
    def defining_op(self) -> Operation:
        return self.owner

    @property
    def parent_block(self) -> Block | None:
        return self.owner.parent_block

    @property
    def location(self) -> Location:
        return self.owner.location

    def __str__(self) -> str:
        return str(self.owner).removesuffix("\n")

    def __repr__(self) -> str:
        return f"<result #{self.index} of {self.owner.name}: {self._type}>"


class BlockArgument(Value[T_co], Located):
    """Argument number `index` of the block `owner`."""

    __slots__ = ("_location", "_offset")
    owner: Block

    def __init__(self, owner: Block, index: int, type: Type, location: Location | Source, offset: int = 0) -> None:
        self.owner, self.index, self._type, self._users = owner, index, type, {}
        self._location = location
        self._offset = offset

    @property
    def parent_block(self) -> Block:
        return self.owner

    def __str__(self) -> str:
        return fragment_text(self)

    def __repr__(self) -> str:
        return f"<block argument #{self.index}: {self._type}>"
