"""The constants of shaped types: dense, sparse, and held in a resource."""

from __future__ import annotations

from odsgen.ir.builtin import packing
from odsgen.ir.builtin.attributes import (
    ArrayAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    checked_float,
    checked_integer,
    float_format,
    spell_numbers,
)
from odsgen.ir.builtin.integers import is_bit
from odsgen.ir.builtin.resources import Resource
from odsgen.ir.builtin.shaped import RankedType, ShapedType
from odsgen.ir.builtin.types import ComplexType, FloatType, IndexType, IntegerType
from odsgen.ir.interned import Attribute, Type
from odsgen.ir.writer.spelling import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any, ClassVar

    from odsgen.ir.writer.spelling import Speller

_ELIDED = "dense_resource<__elided__>"
_MOST_ELEMENTS_IN_DECIMAL = 100


class DenseElementsAttr(ElementsAttr):
    """`dense<[1, 2]> : tensor<2xi32>`. If all elements are equal it is a splat, and only one is stored.

    An element is a number, a pair of numbers if it is complex, and a string if its type is anything else.
    """

    __slots__ = ("_data", "is_splat")
    __match_args__ = ("type",)
    _instances: ClassVar[dict[object, DenseElementsAttr]] = {}
    type: RankedType
    is_splat: bool
    _data: bytes | tuple[str, ...]

    @classmethod
    def get(cls, type: Type, values: Iterable[object]) -> DenseElementsAttr:
        """Takes every element in row-major order, or a single one for a splat: Python values or attributes."""
        element_type = static_type(type).element_type
        scalar_type = number_type(element_type)
        if scalar_type is not None and getattr(values, "shape", None) == static_type(type).shape:
            try:
                return cls.from_array(values, type)
            except TypeError:
                pass  # Its items are Python's objects.
        if scalar_type is None:
            return cls.from_data(type, tuple([_string(value) for value in values]))
        if scalar_type is not element_type:
            values = [part for value in values for part in _real_and_imaginary(value)]
        return cls.from_data(type, _pack(scalar_type, list(values)))

    @classmethod
    def get_splat(cls, type: Type, value: object) -> DenseElementsAttr:
        return cls.get(type, [value])

    @classmethod
    def from_array(cls, array: object, type: Type | None = None) -> DenseElementsAttr:
        """A copy of anything with the buffer protocol. Without a `type`, it is a tensor of the array's own items."""
        from odsgen.ir.builtin import arrays

        return arrays.from_array(array, type)

    @property
    def __array_interface__(self) -> dict[str, object]:
        from odsgen.ir.builtin import arrays

        return arrays.array_interface(self)

    def __buffer__(self, flags: int, /) -> memoryview:
        from odsgen.ir.builtin import arrays

        return arrays.buffer(self)

    @classmethod
    def from_data(cls, type: Type, data: bytes | tuple[str, ...]) -> DenseElementsAttr:
        """Takes one element or all: strings, or numbers in whole little-endian bytes each (`i1` too)."""
        type, data = static_type(type), data if isinstance(data, tuple) else bytes(data)
        if isinstance(data, tuple) != (number_type(type.element_type) is None):
            raise ValueError(f"the elements of '{type}' are {'numbers' if isinstance(data, tuple) else 'strings'}")
        size, count = _element_size(type.element_type), type.element_count
        if len(data) not in (size, size * count):
            raise ValueError(f"'{type}' has {count} elements, but got {len(data) / size:g}")
        self = object.__new__(cls)
        self.type, self.is_splat = type, len(data) > 0 and data[size:] == data[:-size]
        self._data = data[:size] if self.is_splat else data
        return cls._instances.setdefault((type, self._data), self)

    def element(self, flat_index: int) -> Attribute:
        """The element at an index in row-major order. A complex one is an array of its two parts."""
        if not 0 <= flat_index < self.type.element_count:
            raise IndexError(f"'{self.type}' has no element {flat_index}")
        element_type = self.type.element_type
        size = _element_size(element_type)
        start = 0 if self.is_splat else flat_index * size
        if isinstance(self._data, tuple):
            return StringAttr.get(self._data[start], element_type)
        scalar_type = number_type(element_type) or element_type
        make = FloatAttr.from_bits if isinstance(scalar_type, FloatType) else IntegerAttr.get
        parts = [make(scalar_type, bits) for bits in packing.unpack_bits(scalar_type, self._data[start : start + size])]
        return parts[0] if scalar_type is element_type else ArrayAttr.get(parts)

    def values(self) -> Sequence[Any]:
        """The elements in row-major order, as ints, floats, pairs of them, or strings. A splat takes no room."""
        stored = self._stored_values()
        if self.is_splat:
            from odsgen.ir.builtin.repeated import Repeated

            return Repeated(stored[0], self.type.element_count)
        return stored

    def _stored_values(self) -> Sequence[Any]:
        if isinstance(self._data, tuple):
            return self._data
        scalar_type = number_type(self.type.element_type) or self.type.element_type
        numbers = packing.unpack_numbers(scalar_type, self._data)
        return list(numbers if scalar_type is self.type.element_type else zip(numbers[::2], numbers[1::2], strict=True))

    def _spell_without_type(self, show: Speller) -> str:
        return _ELIDED if self._is_too_large(show) else f"dense<{self._spell_literal()}>"

    def _is_too_large(self, show: Speller) -> bool:
        return show.most_elements is not None and self.type.element_count > show.most_elements and not self.is_splat

    def _spell_literal(self, allow_hex: bool = True) -> str:
        data, element_type = self._data, self.type.element_type
        if isinstance(data, tuple):
            texts = list(map(quote, data))
        elif allow_hex and not self.is_splat and self.type.element_count > _MOST_ELEMENTS_IN_DECIMAL:
            return f'"0x{(packing.pack_flags(data) if is_bit(element_type) else data).hex().upper()}"'
        else:
            scalar_type = number_type(element_type) or element_type
            texts = spell_numbers(scalar_type, packing.unpack_bits(scalar_type, data))
            if scalar_type is not element_type:
                texts = [f"({real},{imaginary})" for real, imaginary in zip(texts[::2], texts[1::2], strict=True)]
        return texts[0] if self.is_splat else _nest(texts, self.type.shape)


class SparseElementsAttr(ElementsAttr):
    """`sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: zero except at the indices."""

    __slots__ = ("indices", "values")
    __match_args__ = ("type", "indices", "values")
    _instances: ClassVar[dict[object, SparseElementsAttr]] = {}
    type: RankedType
    indices: DenseElementsAttr
    values: DenseElementsAttr

    @classmethod
    def get(cls, type: Type, indices: DenseElementsAttr, values: DenseElementsAttr) -> SparseElementsAttr:
        """`indices` has one row of `i64` for each of the `values`."""
        key = static_type(type), indices, values
        if known := cls._instances.get(key):
            return known
        self = object.__new__(cls)
        self.type, self.indices, self.values = key
        self._check_shapes()
        self._check_indices()
        return cls._instances.setdefault(key, self)

    def _check_shapes(self) -> None:
        indices, values, rank = self.indices.type, self.values.type, self.type.rank
        if indices.element_type is not IntegerType.get(64) or values.element_type is not self.type.element_type:
            raise ValueError(f"expected indices of type 'i64' and values of type '{self.type.element_type}'")
        if values.rank != 1:
            raise ValueError("expected 1-d tensor for sparse element values")
        if indices.shape != (*values.shape, rank) and not (rank == 1 and indices.shape == values.shape):
            raise ValueError(
                f"expected shape ({list(self.type.shape)}); inferred shape of indices literal ({list(indices.shape)}); "
                f"inferred shape of values literal ({list(values.shape)})"
            )

    def _check_indices(self) -> None:
        shape = self.type.shape
        if not self.indices.type.element_count:
            return
        flat = list(self.indices._stored_values()) * (len(shape) if self.indices.is_splat else 1)
        for position, index in enumerate(flat):
            row, dimension = divmod(position, len(shape))
            if not 0 <= index < shape[dimension]:
                raise ValueError(
                    f"sparse index #{row} is not contained within the value shape, "
                    f"with index={flat[row * len(shape) : (row + 1) * len(shape)]}, and type='{self.type}'"
                )

    def _spell_without_type(self, show: Speller) -> str:
        count, rank = self.values.type.element_count, self.type.rank
        if not count:
            return "sparse<>"
        if self.indices._is_too_large(show) or self.values._is_too_large(show):
            return _ELIDED
        indices = self.indices._spell_literal(allow_hex=False)
        # MLIR drops the value of a rank-0 tensor, and cannot read one index with several values.
        if not rank or (self.indices.is_splat and not self.values.is_splat):
            indices = _nest([f"[{', '.join([indices] * rank)}]"] * count, (count,))
        return f"sparse<{indices}, {self.values._spell_literal()}>"


class DenseResourceElementsAttr(ElementsAttr):
    """`dense_resource<weights> : tensor<2xf32>`, whose data is written after the IR."""

    __slots__ = ("resource",)
    __match_args__ = ("type", "resource")
    _instances: ClassVar[dict[object, DenseResourceElementsAttr]] = {}
    resource: Resource

    @classmethod
    def get(cls, type: Type, resource: Resource) -> DenseResourceElementsAttr:
        if not isinstance(type, ShapedType):
            raise ValueError("`dense_resource` expected a shaped type")
        if not isinstance(resource, Resource):
            raise ValueError(f"expected a resource, not {resource!r}")
        self = object.__new__(cls)
        self.type, self.resource = type, resource
        return cls._instances.setdefault((type, resource), self)

    @property
    def __array_interface__(self) -> dict[str, object]:
        from odsgen.ir.builtin import arrays

        return arrays.interface_of_resource(self)

    def _spell_without_type(self, show: Speller) -> str:
        return f"dense_resource<{show.resource(self.resource)}>"


def static_type(type: Type) -> RankedType:
    """`type`, once it is known to suit a dense or sparse constant."""
    if not isinstance(type, ShapedType):
        raise ValueError("elements literal must be a shaped type")
    if not isinstance(type, RankedType) or not type.has_static_shape:
        raise ValueError("elements literal type must have static shape")
    return type


def number_type(element_type: Type) -> Type | None:
    """The type of the numbers that make up an element; `None` if elements are strings."""
    if isinstance(element_type, ComplexType):
        return element_type.element_type
    return element_type if isinstance(element_type, (IntegerType, FloatType, IndexType)) else None


def _element_size(element_type: Type) -> int:
    """How many items of the stored data make one element."""
    scalar_type = number_type(element_type)
    return 1 if scalar_type is None else packing.byte_size(scalar_type) * (1 if scalar_type is element_type else 2)


def _nest(texts: list[str], shape: tuple[int, ...]) -> str:
    if not texts:
        return ""
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[start : start + size])}]" for start in range(0, len(texts), size)]
    return texts[0]


def _string(value: object) -> str:
    text = value.value if isinstance(value, StringAttr) else value
    if not isinstance(text, str):
        raise ValueError(f"expected a string, not {value!r}")
    return text


def _real_and_imaginary(value: object) -> Iterable[object]:
    if hasattr(value, "real") and hasattr(value, "imag"):
        return value.real, value.imag
    if isinstance(value, (tuple, list, ArrayAttr)) and len(value) == 2:
        return value
    raise ValueError(f"expected a complex number or a pair, not {value!r}")


def _pack(type: Type, values: list[Any]) -> bytes:
    kinds = {value.__class__ for value in values}
    if isinstance(type, FloatType) and kinds == {float}:
        return packing.pack_floats(type, values)
    if isinstance(type, FloatType) or kinds != {int}:
        values = [_bits(type, value) for value in values]
    return packing.pack_bits(type, values)


def _bits(type: Type, value: object) -> int:
    if isinstance(value, (IntegerAttr, FloatAttr)):
        if value.type is not type:
            raise ValueError(f"expected an element of type '{type}', not {value}")
        return value.bits if isinstance(value, FloatAttr) else value.value
    return float_format(type).encode(checked_float(value)) if isinstance(type, FloatType) else checked_integer(value)
