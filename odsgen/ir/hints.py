"""Names for annotations. This module imports `typing`, so it loads only when one of them is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Protocol, SupportsFloat, TypeAlias, TypeVar, runtime_checkable

from odsgen.ir.builtin.attributes import ArrayAttr, TypeAttr
from odsgen.ir.interned import Attribute, Type
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import Value

if TYPE_CHECKING:
    from collections.abc import Iterator

TypeT_co = TypeVar("TypeT_co", bound=Type, covariant=True)
AttributeT_co = TypeVar("AttributeT_co", bound=Attribute, covariant=True)


@runtime_checkable
class SupportsValue(Protocol):
    """An object of a front end that stands for a value, and so can be an operand."""

    def __ir_value__(self) -> Value: ...


ValueLike: TypeAlias = Value | Operation | SupportsValue
ValueOrNumber: TypeAlias = ValueLike | SupportsFloat | complex


# `TypeAttr` and `ArrayAttr` are not generic themselves, as `isinstance` would then narrow what they hold to `Any`.
class _TypeAttr(TypeAttr, Generic[TypeT_co]):
    value: TypeT_co


class _ArrayAttr(ArrayAttr, Generic[AttributeT_co]):
    elements: tuple[AttributeT_co, ...]

    if TYPE_CHECKING:

        def __iter__(self) -> Iterator[AttributeT_co]: ...

        def __getitem__(self, index: int) -> AttributeT_co: ...


# Uses are checked against the class. With `Any`, a variable that first holds one can still be given a plain attribute.
TypeAttrOf: TypeAlias = _TypeAttr[TypeT_co] | Any
ArrayAttrOf: TypeAlias = _ArrayAttr[AttributeT_co] | Any
