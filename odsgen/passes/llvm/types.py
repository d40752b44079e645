"""What the builtin types become in the llvm dialect."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite import TypeConverter
from odsgen_dialects import llvm

I1, I8, I32 = (ir.IntegerType.get(width) for width in (1, 8, 32))
POINTER = llvm.PointerType.get()

_LLVM_FLOATS = ("bf16", "f16", "f32", "f64", "f80", "f128")


class LLVMTypeConverter(TypeConverter):
    def __init__(self, index_width: int) -> None:
        super().__init__()
        self.index = ir.IntegerType.get(index_width)
        self.add_rule(ir.Type, lambda type: type if is_of_llvm_dialect(type) else None)
        self.add_rule(ir.IndexType, lambda _: self.index)
        self.add_rule(ir.IntegerType, lambda type: ir.IntegerType.get(type.width) if type.width else None)
        self.add_rule(ir.FloatType, self._float)
        self.add_rule(ir.ComplexType, self._complex)
        self.add_rule(ir.FunctionType, lambda _: POINTER)
        self.add_rule(ir.VectorType, self._vector)
        self.add_rule(ir.MemRefType, self._ranked_descriptor)
        self.add_rule(ir.UnrankedMemRefType, self._unranked_descriptor)

    def _float(self, type: ir.FloatType) -> ir.Type | None:
        """LLVM has no floats of eight bits or fewer, so only their bits are kept."""
        return type if is_llvm_float(type) else ir.IntegerType.get(type.width) if type.width <= 8 else None

    def _complex(self, type: ir.ComplexType) -> ir.Type | None:
        part = self.convert(type.element_type)
        return part and llvm.StructType.get([part, part])

    def _vector(self, type: ir.VectorType) -> ir.Type | None:
        """LLVM's vectors have one dimension; the ones in front of that become arrays."""
        element = self.convert(type.element_type)
        if element is None or any(type.scalable_dims[:-1]):
            return None
        row = ir.VectorType.get(type.shape[-1:] or (1,), element, type.scalable_dims[-1:] or (False,))
        return nested_arrays(type.shape[:-1], row)

    def _ranked_descriptor(self, type: ir.MemRefType) -> ir.Type | None:
        pointer = pointer_into(type)
        if pointer is None or type.get_strides_and_offset() is None or self.convert(type.element_type) is None:
            return None
        sizes_and_strides = [llvm.ArrayType.get(type.rank, self.index)] * 2 if type.rank else []
        return llvm.StructType.get([pointer, pointer, self.index, *sizes_and_strides])

    def _unranked_descriptor(self, type: ir.UnrankedMemRefType) -> ir.Type | None:
        if pointer_into(type) is None or self.convert(type.element_type) is None:
            return None
        return llvm.StructType.get([self.index, POINTER])


def is_of_llvm_dialect(type: ir.Type) -> bool:
    return isinstance(type, ir.DialectType | ir.OpaqueType) and type.dialect == "llvm"


def is_llvm_float(type: ir.Type) -> bool:
    return isinstance(type, ir.FloatType) and type.name in _LLVM_FLOATS


def pointer_into(type: ir.BaseMemRefType) -> ir.Type | None:
    """The type of a pointer to the elements, unless the memory space has no number."""
    space = type.memory_space
    if space is None:
        return POINTER
    return (
        llvm.PointerType.get(space.value) if isinstance(space, ir.IntegerAttr) and 0 <= space.value < 1 << 24 else None
    )


def nested_arrays(shape: tuple[int, ...], element: ir.Type) -> ir.Type:
    for size in reversed(shape):
        element = llvm.ArrayType.get(size, element)
    return element


def scalar_of(type: ir.Type) -> ir.Type:
    return type.element_type if isinstance(type, ir.ShapedType) else type


def width_of(type: ir.Type) -> int:
    """Of an integer or float type, or a vector of one."""
    scalar = scalar_of(type)
    assert isinstance(scalar, ir.IntegerType | ir.FloatType)
    return scalar.width


def like(model: ir.Type, scalar: ir.Type) -> ir.Type:
    """`scalar`, or a vector of it if `model` is a vector."""
    return model.with_element_type(scalar) if isinstance(model, ir.VectorType) else scalar


def why_not_convertible(type: ir.Type) -> str:
    if isinstance(type, ir.TensorType):
        return f"LLVM has no type for '{type}'; run --one-shot-bufferize first, to turn tensors into memrefs"
    if isinstance(type, ir.MemRefType) and type.get_strides_and_offset() is None:
        return f"the layout of '{type}' is not strided"
    if isinstance(type, ir.BaseMemRefType) and pointer_into(type) is None:
        return f"the memory space of '{type}' is not the number of an LLVM address space"
    return f"LLVM has no type for '{type}'"
