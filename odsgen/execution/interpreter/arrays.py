"""numpy arrays as arguments of the interpreter, with the dtypes that the engine takes. numpy is not imported."""

from __future__ import annotations

from typing import Any

from odsgen import ir
from odsgen.execution.interpreter.values import MemRef
from odsgen.rewrite.meanings import attribute_of


def is_array(given: object) -> bool:
    return all(hasattr(given, name) for name in ("__array_interface__", "dtype", "shape", "flags"))


def describe(array: Any) -> str:
    return f"{'an' if array.flags.writeable else 'a read-only'} array of {array.dtype} with shape {array.shape}"


def as_attribute(array: Any, type: ir.ShapedType) -> ir.DenseElementsAttr:
    """Of the array's shape. Raises `TypeError` if the array does not suit the type."""
    if isinstance(type, ir.BaseMemRefType) and not array.flags.writeable:
        raise TypeError
    own = ir.DenseElementsAttr.from_array(array)
    have, want = own.type.element_type, type.element_type
    if have is want:
        return own
    if isinstance(have, ir.IntegerType):
        # An array's signed integers are signless ones to `from_array`.
        width = want.width if isinstance(want, ir.IntegerType) else 64 if isinstance(want, ir.IndexType) else None
        signedness = want.signedness if isinstance(want, ir.IntegerType) else "signless"
        if have.width == width and signedness in ("signless", "unsigned" if have.is_unsigned else "signed"):
            return ir.DenseElementsAttr.from_array(array, own.type.with_element_type(want))
    raise TypeError


def write_back(memref: MemRef, array: Any) -> None:
    """An element that is poison, or freed, stays as it was."""
    if memref.buffer.is_freed:
        return
    before = ir.DenseElementsAttr.from_array(array)
    pairs = zip(memref.copy().elements, before.values(), strict=True)
    array[...] = attribute_of(before.type, [old if new is None else new for new, old in pairs])
