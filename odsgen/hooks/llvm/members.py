"""What is inside the llvm dialect's types: their members, their numbers, and the structs that hold themselves."""

from __future__ import annotations

from functools import cache

from odsgen import ir
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")


def inner_types(type: ir.Type) -> Sequence[ir.Type]:
    if isinstance(type, llvm.StructType):
        return type.body
    if isinstance(type, llvm.ArrayType | ir.VectorType):
        return (type.element_type,)
    if isinstance(type, llvm.LLVMFunctionType):
        return type.return_type, *type.inputs
    return type.types if isinstance(type, llvm.TargetExtType) else ()


def _with_inner_types(type: ir.Type, change: Callable[[ir.Type], ir.Type]) -> ir.Type:
    inner = [change(each) for each in inner_types(type)]
    if isinstance(type, llvm.StructType):
        return llvm.StructType.get(inner, type.packed, type.identifier, type.opaque, type.recursive)
    if isinstance(type, llvm.ArrayType):
        return llvm.ArrayType.get(type.size, inner[0])
    if isinstance(type, llvm.LLVMFunctionType):
        return llvm.LLVMFunctionType.get(inner[0], inner[1:], type.variadic)
    return llvm.TargetExtType.get(type.name, inner, type.integers) if isinstance(type, llvm.TargetExtType) else type


@cache
def is_compatible(type: ir.Type) -> bool:
    if isinstance(type, ir.IntegerType):
        return type.is_signless
    if isinstance(type, ir.FloatType):
        return type.name in _FLOATS
    if (isinstance(type, ir.VectorType) and type.rank == 1) or (
        isinstance(type, ir.DialectType) and type.dialect == "llvm"
    ):
        return all(map(is_compatible, inner_types(type)))
    return isinstance(type, ir.DialectType | ir.OpaqueType) and str(type).startswith("!ptr.ptr<#llvm.")


def reference_to(name: str) -> llvm.StructType:
    return llvm.StructType.get((), identifier=name, recursive=True)


@cache
def outline(type: ir.Type) -> ir.Type:
    """The type with only the names of the named structs in it, which is the same wherever it is written."""
    if isinstance(type, llvm.StructType) and type.identifier is not None:
        return reference_to(type.identifier)
    return _with_inner_types(type, outline)


@cache
def _has_reference(type: ir.Type) -> bool:
    return (isinstance(type, llvm.StructType) and type.recursive) or any(map(_has_reference, inner_types(type)))


@cache
def _taken_out(type: ir.Type, container: llvm.StructType, around: frozenset[str] = frozenset()) -> ir.Type:
    """A member of `container` as it is written by itself: each struct in full, except inside itself."""
    if not _has_reference(type):
        return type
    if isinstance(type, llvm.StructType) and type.identifier is not None:
        if type.identifier in around:
            return reference_to(type.identifier)
        around |= {type.identifier}
        type = container if type.identifier == container.identifier else type
    return _with_inner_types(type, lambda inner: _taken_out(inner, container, around))


def _member(struct: llvm.StructType, index: int) -> ir.Type:
    return struct.body[index] if struct.identifier is None else _taken_out(struct.body[index], struct)


def member_type(container: ir.Type, position: Sequence[int]) -> ir.Type | None:
    if not is_compatible(container):
        return None
    for index in position:
        if isinstance(container, llvm.StructType) and 0 <= index < len(container.body):
            container = _member(container, index)
        elif isinstance(container, llvm.ArrayType) and 0 <= index < container.size:
            container = container.element_type
        else:
            return None
    return container


def can_index(container: ir.Type, indices: Sequence[int]) -> bool:
    for index in indices:
        if isinstance(container, llvm.StructType) and 0 <= index < len(container.body):
            container = _member(container, index)
        elif isinstance(container, llvm.ArrayType | ir.VectorType):
            container = container.element_type
        else:
            return False
    return True


def with_lanes(vector: ir.Type, lanes: int) -> ir.Type | None:
    return vector.with_shape([lanes]) if isinstance(vector, ir.VectorType) and lanes > 0 else None


def _inside_arrays(type: ir.Type) -> tuple[int, ir.Type]:
    """How many of what nested arrays hold."""
    count = 1
    while isinstance(type, llvm.ArrayType):
        count, type = count * type.size, type.element_type
    return count, type


def scalar_type(type: ir.Type) -> ir.Type:
    inner = _inside_arrays(type)[1]
    return inner.element_type if isinstance(inner, ir.VectorType | ir.TensorType) else inner


def scalar_count(type: ir.Type) -> int:
    count, inner = _inside_arrays(type)
    return count * (inner.element_count or 0) if isinstance(inner, ir.VectorType) else count


def has_scalable_vector(type: ir.Type) -> bool:
    inner = _inside_arrays(type)[1]
    return isinstance(inner, ir.VectorType) and any(inner.scalable_dims)


def lists_structs(value: ir.Attribute, type: ir.Type) -> bool:
    if not isinstance(value, ir.ArrayAttr):
        return False
    if isinstance(type, llvm.StructType):
        return len(value.elements) == len(type.body)
    if not (isinstance(type, llvm.ArrayType) and isinstance(type.element_type, llvm.ArrayType | llvm.StructType)):
        return False
    return len(value.elements) == type.size and all(
        isinstance(item, llvm.ZeroAttr | llvm.UndefAttr) or lists_structs(item, type.element_type)
        for item in value.elements
    )
