"""The base of generated interface classes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar, Self

    from odsgen.ir.interned import Interned
    from odsgen.ir.structure.operation import Operation


class Interface:
    """A set of methods. An op, type or attribute that lists it inherits from it; others can be given it later."""

    __slots__ = ()
    _attached: ClassVar[dict[type, Callable[[Any], Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Interface in cls.__bases__:
            cls._attached = {}

    @classmethod
    def of(cls, op: Operation | Interned | Interface) -> Self | None:
        """The object that answers this interface's methods for an op, type or attribute, if there is one."""
        make = cls._attached.get(type(op))
        if make is not None:
            attached: Self = make(op)
            return attached
        return op if isinstance(op, cls) else None

    @classmethod
    def attach(cls, op_class: type[Operation | Interned], implementation: Callable[[Any], Self]) -> None:
        """Have `implementation(item)`, usually a subclass of the interface, answer for all items of that class."""
        cls._attached[op_class] = implementation
