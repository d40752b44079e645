"""A dialect's types whose values are numbers, by the prelude's interface `StoredAsNumber`."""

from __future__ import annotations

from odsgen.ir.builtin.shaped import ShapedType
from odsgen.ir.builtin.types import FloatType, IndexType, IntegerType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.interned import Type


def stored_type(type: Type) -> Type:
    """The type with each such type, itself or its element, replaced by the type of its number."""
    if isinstance(type, ShapedType):
        element = stored_type(type.element_type)
        return type if element is type.element_type else type.with_element_type(element)
    if "StoredAsNumber" not in getattr(type, "traits", ()):
        return type
    try:
        number = type.number_type()  # type: ignore[attr-defined]
    except ValueError:  # The method has no value for these parameters.
        return type
    return number if isinstance(number, IntegerType | IndexType | FloatType) else type
