"""Tensors, vectors and memrefs, and the layouts of memrefs."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import DictionaryAttr, IntegerAttr, OpaqueAttr, StringAttr, checked_integer
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType, OpaqueType
from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type
from odsgen.limits import MAX_DIMENSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, ClassVar, Self

    from odsgen.ir.writer.spelling import Speller

DYNAMIC = -(2**63)
"""A dimension, stride or offset that is not known until run time, written `?`."""

# MLIR refuses an opaque item as a memory space or as the element of a vector or memref. But these dialects are
# registered in `mlir-opt`, where some of their items may stand there, so IR that uses them must not be refused here.
_WITH_ELEMENT_TYPES = frozenset({"amx", "emitc", "llvm", "ptr", "spirv"})
_WITH_MEMORY_SPACES = frozenset({"amdgpu", "gpu", "llvm", "nvgpu", "nvvm", "ptr", "spirv", "xegpu", "xevm"})


class ShapedType(Type):
    """A tensor, vector or memref."""

    __slots__ = ("element_type", "has_static_shape")
    has_rank: ClassVar[bool] = False
    element_type: Type
    has_static_shape: bool

    def with_element_type(self, element_type: Type) -> Self:
        """The same type with other elements."""
        raise NotImplementedError

    def with_shape(self, shape: Iterable[int]) -> RankedType:
        """The ranked type of the same kind and elements that has this shape."""
        raise NotImplementedError


class RankedType(ShapedType):
    """A shaped type whose number of dimensions is known."""

    __slots__ = ("rank", "shape")
    has_rank = True
    shape: tuple[int, ...]
    rank: int

    @property
    def element_count(self) -> int:
        """The product of the dimensions, which must all be static."""
        if not self.has_static_shape:
            raise ValueError(f"'{self}' has no static number of elements")
        count = 1
        for size in self.shape:
            count *= size
        return count

    @classmethod
    def _create(cls, shape: tuple[int, ...], element_type: Type, kind: str) -> Self:
        is_plain = True
        for size in shape:
            is_plain = is_plain and type(size) is int
            if not (is_plain or hasattr(size, "__index__")) or not (0 <= size <= MAX_DIMENSION or size == DYNAMIC):
                raise ValueError(f"invalid {kind} dimension size {size!r}: it must be DYNAMIC or from 0 to 2^63 - 1")
        self = object.__new__(cls)
        self.shape, self.rank, self.element_type = shape if is_plain else (*map(int, shape),), len(shape), element_type
        self.has_static_shape = DYNAMIC not in shape
        return self

    def _spell_shape(self) -> str:
        text = ""
        for size in self.shape:
            text += "?x" if size == DYNAMIC else f"{size}x"
        return text


class TensorType(ShapedType):
    """A ranked or unranked tensor."""

    __slots__ = ()

    @staticmethod
    def _check_element_type(type: Type) -> None:
        if not isinstance(type, (FloatType, IntegerType, IndexType, ComplexType, VectorType, OpaqueType, DialectType)):
            raise ValueError(f"invalid tensor element type: '{type}'")


class EncodingError(ValueError):
    """An encoding does not suit its tensor."""


def encoding_fault(encoding: Any, shape: tuple[int, ...], element_type: Type) -> str | None:
    is_verifiable = "VerifiableTensorEncoding" in getattr(encoding, "traits", ())
    return encoding.encoding_fault(shape, element_type) if is_verifiable else None


class RankedTensorType(RankedType, TensorType):
    """`tensor<4x?xf32>`, with an optional encoding."""

    __slots__ = ("encoding",)
    __match_args__ = ("shape", "element_type", "encoding")
    _instances: ClassVar[dict[object, RankedTensorType]] = {}
    encoding: Attribute | None

    @classmethod
    def get(cls, shape: Iterable[int], element_type: Type, encoding: Attribute | None = None) -> RankedTensorType:
        key = tuple(shape), element_type, encoding
        if known := cls._instances.get(key):
            return known
        cls._check_element_type(element_type)
        if encoding is not None and not isinstance(encoding, Attribute):
            raise ValueError(f"a tensor's encoding must be an attribute, not {encoding!r}")
        self = cls._create(key[0], element_type, "tensor")
        if encoding is not None and (fault := encoding_fault(encoding, self.shape, element_type)):
            raise EncodingError(fault)
        self.encoding = encoding
        return cls._instances.setdefault(key, self)

    def with_element_type(self, element_type: Type) -> RankedTensorType:
        return RankedTensorType.get(self.shape, element_type, self.encoding)

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        return RankedTensorType.get(shape, self.element_type, self.encoding)

    def spell(self, show: Speller) -> str:
        head = f"tensor<{self._spell_shape()}{show.spell(self.element_type)}"
        return f"{head}>" if self.encoding is None else f"{head}, {show.spell(self.encoding)}>"


class UnrankedTensorType(TensorType):
    """`tensor<*xf32>`."""

    __slots__ = ()
    __match_args__ = ("element_type",)
    _instances: ClassVar[dict[Type, UnrankedTensorType]] = {}

    @classmethod
    def get(cls, element_type: Type) -> UnrankedTensorType:
        if known := cls._instances.get(element_type):
            return known
        cls._check_element_type(element_type)
        self = object.__new__(cls)
        self.element_type, self.has_static_shape = element_type, False
        return cls._instances.setdefault(element_type, self)

    def with_element_type(self, element_type: Type) -> UnrankedTensorType:
        return UnrankedTensorType.get(element_type)

    def with_shape(self, shape: Iterable[int]) -> RankedTensorType:
        return RankedTensorType.get(shape, self.element_type)

    def spell(self, show: Speller) -> str:
        return f"tensor<*x{show.spell(self.element_type)}>"


class VectorType(RankedType):
    """`vector<4x[8]xf32>`; a dimension in brackets is scalable."""

    __slots__ = ("scalable_dims",)
    __match_args__ = ("shape", "element_type", "scalable_dims")
    _instances: ClassVar[dict[object, VectorType]] = {}
    scalable_dims: tuple[bool, ...]

    @classmethod
    def get(cls, shape: Iterable[int], element_type: Type, scalable: Iterable[bool] | None = None) -> VectorType:
        """`scalable` has a flag for each dimension."""
        shape = tuple(shape)
        scalable = (False,) * len(shape) if scalable is None else tuple(map(bool, scalable))
        key = shape, element_type, scalable
        if known := cls._instances.get(key):
            return known
        if not _is_element(element_type, "VectorElementTypeInterface"):
            raise ValueError("failed to verify 'elementType': VectorElementTypeInterface instance")
        for size in shape:
            if not (hasattr(size, "__index__") and 0 < size <= MAX_DIMENSION):
                raise ValueError(f"vector types must have positive constant sizes but got {', '.join(map(str, shape))}")
        self = cls._create(shape, element_type, "vector")
        if len(scalable) != len(shape):
            raise ValueError(f"number of dims must match, got {len(scalable)} and {len(shape)}")
        self.scalable_dims = scalable
        return cls._instances.setdefault(key, self)

    def with_element_type(self, element_type: Type) -> VectorType:
        return VectorType.get(self.shape, element_type, self.scalable_dims)

    def with_shape(self, shape: Iterable[int]) -> VectorType:
        """Dimensions stay scalable if the rank stays the same."""
        shape = tuple(shape)
        return VectorType.get(shape, self.element_type, self.scalable_dims if len(shape) == self.rank else None)

    def spell(self, show: Speller) -> str:
        if True not in self.scalable_dims:
            return f"vector<{self._spell_shape()}{show.spell(self.element_type)}>"
        dimensions = zip(self.shape, self.scalable_dims, strict=True)
        shape = "".join([f"[{size}]x" if scalable else f"{size}x" for size, scalable in dimensions])
        return f"vector<{shape}{show.spell(self.element_type)}>"


class BaseMemRefType(ShapedType):
    """A ranked or unranked memref. The default memory space, 0, is `None`."""

    __slots__ = ()
    memory_space: Attribute | None

    @staticmethod
    def is_valid_element_type(type: Type) -> bool:
        return _is_element(type, "MemRefElementTypeInterface") or isinstance(
            type, (ComplexType, VectorType, BaseMemRefType)
        )

    @classmethod
    def _check_parameters(cls, element_type: Type, memory_space: Attribute | None) -> Attribute | None:
        """Returns the memory space as it is stored."""
        if not cls.is_valid_element_type(element_type):
            raise ValueError("invalid memref element type")
        if memory_space is None:
            return None
        if isinstance(memory_space, IntegerAttr):
            return memory_space if memory_space.value else None
        if isinstance(memory_space, (StringAttr, DictionaryAttr, DialectAttribute)) or (
            isinstance(memory_space, OpaqueAttr) and memory_space.dialect in _WITH_MEMORY_SPACES
        ):
            return memory_space
        raise ValueError("unsupported memory space Attribute")

    def _spell_memory_space(self, show: Speller) -> str:
        return "" if self.memory_space is None else f", {self.memory_space._spell_brief(show)}"


class MemRefType(RankedType, BaseMemRefType):
    """`memref<4x?xf32, strided<[?, 1]>, 1>`. The identity layout is `None`."""

    __slots__ = ("layout", "memory_space")
    __match_args__ = ("shape", "element_type", "layout", "memory_space")
    _instances: ClassVar[dict[object, MemRefType]] = {}
    layout: LayoutAttr | None

    @classmethod
    def get(
        cls,
        shape: Iterable[int],
        element_type: Type,
        layout: Attribute | None = None,
        memory_space: Attribute | None = None,
    ) -> MemRefType:
        shape = tuple(shape)
        key = shape, element_type, layout, memory_space
        if known := cls._instances.get(key):
            return known
        self = cls._create(shape, element_type, "memref")
        self.layout = None if layout is None else cls._check_layout(layout, len(shape))
        self.memory_space = cls._check_parameters(element_type, memory_space)
        self = cls._instances.setdefault((shape, element_type, self.layout, self.memory_space), self)
        return cls._instances.setdefault(key, self)

    @staticmethod
    def _check_layout(layout: Attribute, rank: int) -> LayoutAttr | None:
        if not isinstance(layout, LayoutAttr):
            raise ValueError(f"a memref's layout must be an affine map or a strided layout, not {layout}")
        return layout._for_rank(rank)

    def get_strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
        """The step of each dimension and the start, in elements or `DYNAMIC`; `None` if the layout is not strided."""
        if self.layout is not None:
            return self.layout._strides_and_offset(self.shape)
        strides, step = [], 1
        for size in reversed(self.shape):
            strides.append(step)
            step = step * size if step > 0 and size > 0 and step * size <= MAX_DIMENSION else DYNAMIC
        return tuple(reversed(strides)), 0

    def with_element_type(self, element_type: Type) -> MemRefType:
        return MemRefType.get(self.shape, element_type, self.layout, self.memory_space)

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        """The layout is kept if the rank stays the same."""
        shape = tuple(shape)
        layout = self.layout if len(shape) == self.rank else None
        return MemRefType.get(shape, self.element_type, layout, self.memory_space)

    def spell(self, show: Speller) -> str:
        element = show.spell(self.element_type)
        layout = "" if self.layout is None else f", {show.spell(self.layout)}"
        return f"memref<{self._spell_shape()}{element}{layout}{self._spell_memory_space(show)}>"


class UnrankedMemRefType(BaseMemRefType):
    """`memref<*xf32>`."""

    __slots__ = ("memory_space",)
    __match_args__ = ("element_type", "memory_space")
    _instances: ClassVar[dict[object, UnrankedMemRefType]] = {}

    @classmethod
    def get(cls, element_type: Type, memory_space: Attribute | None = None) -> UnrankedMemRefType:
        memory_space = cls._check_parameters(element_type, memory_space)
        if known := cls._instances.get((element_type, memory_space)):
            return known
        self = object.__new__(cls)
        self.element_type, self.memory_space, self.has_static_shape = element_type, memory_space, False
        return cls._instances.setdefault((element_type, memory_space), self)

    def with_element_type(self, element_type: Type) -> UnrankedMemRefType:
        return UnrankedMemRefType.get(element_type, self.memory_space)

    def with_shape(self, shape: Iterable[int]) -> MemRefType:
        return MemRefType.get(shape, self.element_type, None, self.memory_space)

    def spell(self, show: Speller) -> str:
        return f"memref<*x{show.spell(self.element_type)}{self._spell_memory_space(show)}>"


class LayoutAttr(Attribute):
    """How the indices of a memref map to its memory: a strided layout or an affine map."""

    __slots__ = ()

    def _for_rank(self, rank: int) -> LayoutAttr | None:
        """What a memref of this rank stores: `None` for the identity. Raises `ValueError` if the rank is wrong."""
        raise NotImplementedError

    def _strides_and_offset(self, shape: tuple[int, ...]) -> tuple[tuple[int, ...], int] | None:
        raise NotImplementedError


class StridedLayoutAttr(LayoutAttr):
    """`strided<[?, 1], offset: 4>`, with `DYNAMIC` for `?`."""

    __slots__ = ("offset", "strides")
    __match_args__ = ("offset", "strides")
    _instances: ClassVar[dict[tuple[int, ...], StridedLayoutAttr]] = {}
    strides: tuple[int, ...]
    offset: int

    @classmethod
    def get(cls, offset: int, strides: Iterable[int]) -> StridedLayoutAttr:
        key = (*strides, offset)
        if known := cls._instances.get(key):
            return known
        key = tuple(map(checked_integer, key))
        if min(key) < DYNAMIC or max(key) > MAX_DIMENSION:
            raise ValueError("strides and offsets must be 64-bit signed integers")
        self = object.__new__(cls)
        self.strides, self.offset = key[:-1], key[-1]
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        *strides, offset = ["?" if value == DYNAMIC else str(value) for value in (*self.strides, self.offset)]
        return f"strided<[{', '.join(strides)}]{f', offset: {offset}' if self.offset else ''}>"

    def _for_rank(self, rank: int) -> LayoutAttr:
        if len(self.strides) != rank:
            raise ValueError("expected the number of strides to match the rank")
        return self

    def _strides_and_offset(self, shape: tuple[int, ...]) -> tuple[tuple[int, ...], int]:
        return self.strides, self.offset


def _is_element(type: Type, interface: str) -> bool:
    """Whether `type` is a number, or a dialect's type that has the interface."""
    if isinstance(type, DialectType):
        return interface in type.traits
    if isinstance(type, OpaqueType):
        return type.dialect in _WITH_ELEMENT_TYPES
    return isinstance(type, (FloatType, IntegerType, IndexType))
