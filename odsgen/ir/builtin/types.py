"""The builtin types."""

from __future__ import annotations

from odsgen.ir.builtin.opaque import check_namespace, may_be_element, may_be_memory_space
from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type
from odsgen.ir.spelling import dialect_symbol
from odsgen.limits import MAX_DIMENSION, MAX_INTEGER_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import ClassVar, Self

    from odsgen.ir.builtin.attributes import LayoutAttr
    from odsgen.ir.spelling import Speller

DYNAMIC = -(2**63)
"""A dimension, stride or offset that is not known until run time, written `?`."""

FLOAT_WIDTHS = {
    "f4E2M1FN": 4,
    "f6E2M3FN": 6,
    "f6E3M2FN": 6,
    "f8E3M4": 8,
    "f8E4M3": 8,
    "f8E4M3FN": 8,
    "f8E4M3FNUZ": 8,
    "f8E4M3B11FNUZ": 8,
    "f8E5M2": 8,
    "f8E5M2FNUZ": 8,
    "f8E8M0FNU": 8,
    "bf16": 16,
    "f16": 16,
    "tf32": 19,
    "f32": 32,
    "f64": 64,
    "f80": 80,
    "f128": 128,
}
_SIGN_PREFIXES = {"signless": "i", "signed": "si", "unsigned": "ui"}


class IntegerType(Type):
    """`i32`, `si8`, `ui1`."""

    __slots__ = ("is_signed", "is_signless", "is_unsigned", "signedness", "width")
    _instances: ClassVar[dict[tuple[int, str], IntegerType]] = {}
    width: int
    signedness: str
    is_signless: bool
    is_signed: bool
    is_unsigned: bool

    @classmethod
    def get(cls, width: int, signedness: str = "signless") -> IntegerType:
        """`signedness` is "signless", "signed" or "unsigned"."""
        if known := cls._instances.get((width, signedness)):
            return known
        if not isinstance(width, int) or width < 0:
            raise ValueError(f"invalid integer width {width!r}")
        if width > MAX_INTEGER_WIDTH:
            raise ValueError(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")
        if signedness not in _SIGN_PREFIXES:
            raise ValueError(f"signedness must be 'signless', 'signed' or 'unsigned', not {signedness!r}")
        self = object.__new__(cls)
        self.width, self.signedness = int(width), signedness
        self.is_signless, self.is_signed, self.is_unsigned = (signedness == name for name in _SIGN_PREFIXES)
        return cls._instances.setdefault((width, signedness), self)

    @classmethod
    def get_signless(cls, width: int) -> IntegerType:
        return cls.get(width)

    @classmethod
    def get_signed(cls, width: int) -> IntegerType:
        return cls.get(width, "signed")

    @classmethod
    def get_unsigned(cls, width: int) -> IntegerType:
        return cls.get(width, "unsigned")

    def spell(self, show: Speller) -> str:
        return f"{_SIGN_PREFIXES[self.signedness]}{self.width}"


class IndexType(Type):
    """`index`: an integer of the target's word size. Its constants have 64 bits."""

    __slots__ = ()

    @classmethod
    def get(cls) -> IndexType:
        return _INDEX

    def spell(self, show: Speller) -> str:
        return "index"


class FloatType(Type):
    """`f32`, `bf16`, `f8E4M3FN` and the other floating-point formats."""

    __slots__ = ("name", "width")
    _instances: ClassVar[dict[str, FloatType]] = {}
    name: str
    width: int

    @classmethod
    def get(cls, name: str) -> FloatType:
        if known := cls._instances.get(name):
            return known
        if name not in FLOAT_WIDTHS:
            raise ValueError(f"unknown float type {name!r}; the float types are {', '.join(FLOAT_WIDTHS)}")
        self = object.__new__(cls)
        self.name, self.width = name, FLOAT_WIDTHS[name]
        return cls._instances.setdefault(name, self)

    def spell(self, show: Speller) -> str:
        return self.name


class NoneType(Type):
    """`none`."""

    __slots__ = ()

    @classmethod
    def get(cls) -> NoneType:
        return _NONE

    def spell(self, show: Speller) -> str:
        return "none"


_INDEX = IndexType()
_NONE = NoneType()


class ComplexType(Type):
    """`complex<f32>`."""

    __slots__ = ("element_type",)
    _instances: ClassVar[dict[Type, ComplexType]] = {}
    element_type: Type

    @classmethod
    def get(cls, element_type: Type) -> ComplexType:
        if known := cls._instances.get(element_type):
            return known
        if not isinstance(element_type, (IntegerType, FloatType)):
            raise ValueError("invalid element type for complex")
        self = object.__new__(cls)
        self.element_type = element_type
        return cls._instances.setdefault(element_type, self)

    def spell(self, show: Speller) -> str:
        return f"complex<{show.spell(self.element_type)}>"


class TupleType(Type):
    """`tuple<i32, f32>`."""

    __slots__ = ("types",)
    _instances: ClassVar[dict[tuple[Type, ...], TupleType]] = {}
    types: tuple[Type, ...]

    @classmethod
    def get(cls, types: Iterable[Type]) -> TupleType:
        key = tuple(types)
        if known := cls._instances.get(key):
            return known
        self = object.__new__(cls)
        self.types = _checked_types(key)
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return f"tuple<{show.types(self.types)}>"

    def _alias_stem(self) -> str:
        return "!tuple" if len(self.types) > 16 else ""


class FunctionType(Type):
    """`(i32, i32) -> i1`."""

    __slots__ = ("inputs", "results")
    _instances: ClassVar[dict[tuple[tuple[Type, ...], tuple[Type, ...]], FunctionType]] = {}
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    @classmethod
    def get(cls, inputs: Iterable[Type], results: Iterable[Type]) -> FunctionType:
        key = tuple(inputs), tuple(results)
        if known := cls._instances.get(key):
            return known
        self = object.__new__(cls)
        self.inputs, self.results = _checked_types(key[0]), _checked_types(key[1])
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return show.function_type(self.inputs, self.results)


class OpaqueType(Type):
    """A type of a dialect that is not registered, kept as its text."""

    __slots__ = ("data", "dialect")
    _instances: ClassVar[dict[tuple[str, str], OpaqueType]] = {}
    dialect: str
    data: str

    @classmethod
    def get(cls, dialect: str, data: str) -> OpaqueType:
        """`data` is what follows `!dialect.`, or stands between the brackets of `!dialect<>`."""
        if known := cls._instances.get((dialect, data)):
            return known
        check_namespace(dialect)
        self = object.__new__(cls)
        self.dialect, self.data = dialect, data
        return cls._instances.setdefault((dialect, data), self)

    def spell(self, show: Speller) -> str:
        return show.verbatim(dialect_symbol("!", self.dialect, self.data))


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
        for size in shape:
            if not isinstance(size, int) or not (0 <= size <= MAX_DIMENSION or size == DYNAMIC):
                raise ValueError(f"invalid {kind} dimension size {size!r}: it must be DYNAMIC or from 0 to 2^63 - 1")
        self = object.__new__(cls)
        self.shape, self.rank, self.element_type = tuple(map(int, shape)), len(shape), element_type
        self.has_static_shape = DYNAMIC not in shape
        return self

    def _spell_shape(self) -> str:
        return "".join(["?x" if size == DYNAMIC else f"{size}x" for size in self.shape])


class TensorType(ShapedType):
    """A ranked or unranked tensor."""

    __slots__ = ()

    @staticmethod
    def _check_element_type(type: Type) -> None:
        if not isinstance(type, (FloatType, IntegerType, IndexType, ComplexType, VectorType, OpaqueType, DialectType)):
            raise ValueError(f"invalid tensor element type: '{type}'")


class RankedTensorType(RankedType, TensorType):
    """`tensor<4x?xf32>`, with an optional encoding."""

    __slots__ = ("encoding",)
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
    _instances: ClassVar[dict[object, VectorType]] = {}
    scalable_dims: tuple[bool, ...]

    @classmethod
    def get(cls, shape: Iterable[int], element_type: Type, scalable_dims: Iterable[bool] | None = None) -> VectorType:
        shape = tuple(shape)
        scalable = (False,) * len(shape) if scalable_dims is None else tuple(map(bool, scalable_dims))
        key = shape, element_type, scalable
        if known := cls._instances.get(key):
            return known
        if not _is_element(element_type, "VectorElementTypeInterface"):
            raise ValueError("failed to verify 'elementType': VectorElementTypeInterface instance")
        self = cls._create(shape, element_type, "vector")
        if any(size <= 0 for size in shape):
            raise ValueError(f"vector types must have positive constant sizes but got {', '.join(map(str, shape))}")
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
        from odsgen.ir.builtin.attributes import DictionaryAttr, IntegerAttr, OpaqueAttr, StringAttr

        if isinstance(memory_space, IntegerAttr):
            return memory_space if memory_space.value else None
        if isinstance(memory_space, (StringAttr, DictionaryAttr, DialectAttribute)) or (
            isinstance(memory_space, OpaqueAttr) and may_be_memory_space(memory_space.dialect)
        ):
            return memory_space
        raise ValueError("unsupported memory space Attribute")

    def _spell_memory_space(self, show: Speller) -> str:
        return "" if self.memory_space is None else f", {self.memory_space._spell_brief(show)}"


class MemRefType(RankedType, BaseMemRefType):
    """`memref<4x?xf32, strided<[?, 1]>, 1>`. The identity layout is `None`."""

    __slots__ = ("layout", "memory_space")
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
        from odsgen.ir.builtin.attributes import LayoutAttr

        if not isinstance(layout, LayoutAttr):
            raise ValueError(f"a memref's layout must be an affine map or a strided layout, not {layout}")
        return layout._for_rank(rank)

    def strides_and_offset(self) -> tuple[tuple[int, ...], int] | None:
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


def _checked_types(types: tuple[Type, ...]) -> tuple[Type, ...]:
    for type in types:
        if not isinstance(type, Type):
            raise ValueError(f"expected a type, not {type!r}")
    return types


def _is_element(type: Type, interface: str) -> bool:
    """Whether `type` is a number, or a dialect's type that has the interface."""
    if isinstance(type, DialectType):
        return interface in type.traits
    if isinstance(type, OpaqueType):
        return may_be_element(type.dialect)
    return isinstance(type, (FloatType, IntegerType, IndexType))
