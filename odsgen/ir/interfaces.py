"""The base of generated interface classes."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, ClassVar, Self

    from odsgen.ir.structure.operation import Operation


class Interface:
    """A set of methods. An op class that lists the interface inherits from it; others can be given it later."""

    __slots__ = ()
    _attached: ClassVar[dict[type[Operation], Callable[[Any], Any]]]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if Interface in cls.__bases__:
            cls._attached = {}

    @classmethod
    def of(cls, op: Operation) -> Self | None:
        """The object that answers this interface's methods for `op`, if there is one."""
        make = cls._attached.get(type(op))
        if make is not None:
            attached: Self = make(op)
            return attached
        return op if isinstance(op, cls) else None

    @classmethod
    def attach(cls, op_class: type[Operation], implementation: Callable[[Any], Self]) -> None:
        """Have `implementation(op)`, usually a subclass of the interface, answer for ops of that class."""
        cls._attached[op_class] = implementation
