"""The base of the classes that answer `BufferizableOpInterface` for bundled ops."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar, Generic, TypeVar

from odsgen import ir
from odsgen_dialects.bufferization import BufferizableOpInterface

OpT = TypeVar("OpT", bound=ir.Operation)
Results = tuple[ir.Value, ...]
Models = dict[type[ir.Operation], Callable[[Any], BufferizableOpInterface]]


class Model(Generic[OpT], BufferizableOpInterface):
    """Answers for an op. Unless told otherwise, it reads its operands and gives its result a new buffer."""

    viewed: ClassVar[tuple[int, ...]] = ()
    destination: ClassVar[int | None] = None

    def __init__(self, op: OpT) -> None:
        self.op = op

    def writes_operand(self, operand: int) -> bool:
        return operand == self.destination

    def aliased_operands(self, result: int) -> tuple[int, ...]:
        return self.viewed if self.destination is None else (self.destination,)
