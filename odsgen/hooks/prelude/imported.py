"""Functions that the rules of imported definitions use."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.lazy_pattern import lazy_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_MNEMONIC = lazy_pattern(r"\s*([\w.$]*)")


def dialect_name_of(item: ir.Type | ir.Attribute) -> str:
    """`!dialect.mnemonic` or `#dialect.mnemonic`, whether or not the dialect is loaded; empty for a builtin."""
    sigil = "!" if isinstance(item, ir.Type) else "#"
    if isinstance(item, (ir.DialectType, ir.DialectAttribute)):
        return f"{sigil}{item.dialect}.{item.mnemonic}"
    if isinstance(item, (ir.OpaqueType, ir.OpaqueAttr)) and (match := _MNEMONIC.match(item.data)):
        return f"{sigil}{item.dialect}.{match[1]}"
    return ""


type_name = attribute_name = dialect_name_of


def type_named(name: str) -> ir.Type:
    dialect, _, mnemonic = name[1:].partition(".")
    return ir.parse_type(name) if ir.Context.current().dialect(dialect) else ir.OpaqueType.get(dialect, mnemonic)


def scalable_vector(shape: Sequence[int], element: ir.Type, scalable: Sequence[bool]) -> ir.Type | None:
    try:
        return ir.VectorType.get(shape, element, scalable)
    except ValueError:
        return None


def with_dimension(type: ir.Type, position: int, size: int) -> ir.Type | None:
    if not (isinstance(type, ir.VectorType) and 0 <= position < len(type.shape)):
        return None
    shape = (*type.shape[:position], size, *type.shape[position + 1 :])
    return scalable_vector(shape, type.element_type, type.scalable_dims)


def without_dimension(type: ir.Type, position: int) -> ir.Type | None:
    if not (isinstance(type, ir.VectorType) and 0 <= position < len(type.shape)):
        return None
    kept = [at for at in range(len(type.shape)) if at != position]
    return scalable_vector([type.shape[at] for at in kept], type.element_type, [type.scalable_dims[at] for at in kept])


def with_wider_elements(type: ir.Type, factor: int) -> ir.Type | None:
    if not (
        isinstance(type, ir.VectorType) and isinstance(element := type.element_type, (ir.IntegerType, ir.FloatType))
    ):
        return None
    width = element.width * factor
    try:
        wider = (
            ir.IntegerType.get(width, element.signedness)
            if isinstance(element, ir.IntegerType)
            else ir.FloatType.get(f"f{width}")
        )
    except ValueError:
        return None
    return scalable_vector(type.shape, wider, type.scalable_dims)
