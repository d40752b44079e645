"""The builtin attributes, apart from elements, layouts, affine maps and locations."""

from __future__ import annotations

from odsgen.ir.builtin.integers import integer_width, is_bit, spell_integer, to_signed, to_unsigned, wrap
from odsgen.ir.builtin.types import FloatType, IntegerType, NoneType, check_opaque, checked_type
from odsgen.ir.diagnostics.encoding import encode_text
from odsgen.ir.interned import Attribute, Type, TypedAttr
from odsgen.ir.writer.spelling import dialect_symbol, quote, symbol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Mapping
    from typing import Any, ClassVar, Protocol, TypeVar

    from odsgen.ir.builtin.floats import FloatFormat
    from odsgen.ir.builtin.shaped import ShapedType
    from odsgen.ir.writer.spelling import Speller

    T = TypeVar("T")

    class _CheckedEntries(Protocol):
        """An op's attributes, each of the class that its accessor names and the verifier checks."""

        def __getitem__(self, name: str, /) -> T: ...  # type: ignore[type-var]
        def get(self, name: str, /) -> T: ...  # type: ignore[type-var]


_I1 = IntegerType.get(1)
_I64 = IntegerType.get(64)
_NONE = NoneType.get()
_float_formats: dict[Type, FloatFormat] = {}


def float_format(type: Type) -> FloatFormat:
    """The format of a float type. The formats are loaded with the first float."""
    if type not in _float_formats:
        if not isinstance(type, FloatType):
            raise ValueError(f"expected a float type, not '{type}'")
        from odsgen.ir.builtin.floats import FORMATS

        _float_formats[type] = FORMATS[type.name]
    return _float_formats[type]


class IntegerAttr(TypedAttr):
    """`42 : i32`. `value` is signed, unless the type is unsigned or `i1`."""

    __slots__ = ("value",)
    __match_args__ = ("type", "value")
    _instances: ClassVar[dict[tuple[Type, int], IntegerAttr]] = {}
    value: int

    @classmethod
    def get(cls, type: Type, value: int) -> IntegerAttr:
        """The value wraps around at the type's width."""
        if known := IntegerAttr._instances.get((type, value)):
            return known
        self = object.__new__(BoolAttr if type is _I1 else IntegerAttr)
        self.type, self.value = type, wrap(value if value.__class__ is int else checked_integer(value), type)
        return IntegerAttr._instances.setdefault((type, self.value), self)

    @property
    def unsigned(self) -> int:
        """The bits read as an unsigned number."""
        return to_unsigned(self.value, integer_width(self.type))

    @property
    def signed(self) -> int:
        """The bits read in two's complement."""
        return to_signed(self.value, integer_width(self.type))

    def _spell_without_type(self, show: Speller) -> str:
        return spell_integer(self.value)

    def _spell_brief(self, show: Speller) -> str:
        return str(self.value) if self.type is _I64 else show.spell(self)


class BoolAttr(IntegerAttr):
    """`true` or `false`: an integer of type `i1`, whose `value` is 1 or 0."""

    __slots__ = ()
    __match_args__ = ("value",)

    @classmethod
    def get(cls, value: bool) -> BoolAttr:  # type: ignore[override]
        return IntegerAttr.get(_I1, 1 if value else 0)  # type: ignore[return-value]

    def spell(self, show: Speller) -> str:
        return "true" if self.value else "false"

    _spell_without_type = spell


class FloatAttr(TypedAttr):
    """`1.5 : f32`. `bits` is exact; `value` is the nearest Python float."""

    __slots__ = ("bits", "value")
    __match_args__ = ("type", "value")
    _instances: ClassVar[dict[tuple[Type, int], FloatAttr]] = {}
    type: FloatType
    bits: int
    value: float

    @classmethod
    def get(cls, type: Type, value: float) -> FloatAttr:
        """Rounds to the nearest number of the type, ties to even."""
        return cls.from_bits(type, float_format(type).encode(checked_float(value)))

    @classmethod
    def from_bits(cls, type: Type, bits: int) -> FloatAttr:
        if known := cls._instances.get((type, bits)):
            return known
        if not isinstance(type, FloatType):
            raise ValueError(f"expected a float type, not '{type}'")
        bits = checked_integer(bits)
        if bits < 0 or bits.bit_length() > type.width:
            raise ValueError("hexadecimal float constant out of range for type")
        format = float_format(type)
        self = object.__new__(cls)
        self.type, self.bits = type, format.canonical(bits)
        self.value = format.number(self.bits)
        return cls._instances.setdefault((type, self.bits), self)

    def _spell_without_type(self, show: Speller) -> str:
        return float_format(self.type).spell(self.bits)

    def _spell_brief(self, show: Speller) -> str:
        text = show.spell(self)
        return text if text.startswith("0x") else text.removesuffix(" : f64")


class StringAttr(TypedAttr):
    """`"text"`. Bytes that are not UTF-8 are held as Python's "surrogateescape" holds them."""

    __slots__ = ("value",)
    __match_args__ = ("value", "type")
    _instances: ClassVar[dict[object, StringAttr]] = {}
    value: str

    @classmethod
    def get(cls, value: str, type: Type | None = None) -> StringAttr:
        """Without a type, its type is `none`."""
        key = value if type is None or type is _NONE else (value, type)
        if known := cls._instances.get(key):
            return known
        if not isinstance(value, str):
            raise ValueError(f"expected a string, not {value!r}")
        self = object.__new__(cls)
        self.value, self.type = value, _NONE if type is None else checked_type(type)
        return cls._instances.setdefault(key, self)

    def _spell_without_type(self, show: Speller) -> str:
        return quote(self.value)


class UnitAttr(Attribute):
    """`unit`: it means something by being there."""

    __slots__ = ()

    @classmethod
    def get(cls) -> UnitAttr:
        return _UNIT

    def spell(self, show: Speller) -> str:
        return "unit"


_UNIT = object.__new__(UnitAttr)


class TypeAttr(Attribute):
    """A type used as a constant."""

    __slots__ = ("value",)
    __match_args__ = ("value",)
    _instances: ClassVar[dict[Type, TypeAttr]] = {}
    value: Type

    @classmethod
    def get(cls, value: Type) -> TypeAttr:
        if known := cls._instances.get(value):
            return known
        self = object.__new__(cls)
        self.value = checked_type(value)
        return cls._instances.setdefault(value, self)

    def spell(self, show: Speller) -> str:
        return show.spell(self.value)


class ArrayAttr(Attribute):
    """`[1, "two", f32]`. Like every attribute it is true, even when empty."""

    __slots__ = ("elements",)
    __match_args__ = ("elements",)
    _instances: ClassVar[dict[tuple[Attribute, ...], ArrayAttr]] = {}
    elements: tuple[Attribute, ...]

    @classmethod
    def get(cls, elements: Iterable[Attribute]) -> ArrayAttr:
        key = tuple(elements)
        known = cls._instances.get(key)
        if known is not None:
            return known
        _check_attributes(key)
        self = object.__new__(cls)
        self.elements = key
        return cls._instances.setdefault(key, self)

    def __iter__(self) -> Iterator[Attribute]:
        return iter(self.elements)

    def __len__(self) -> int:
        return len(self.elements)

    def __getitem__(self, index: int) -> Attribute:
        return self.elements[index]

    def __bool__(self) -> bool:
        return True

    def spell(self, show: Speller) -> str:
        return f"[{', '.join([element._spell_brief(show) for element in self.elements])}]"


class DictionaryAttr(Attribute):
    """`{a = 1, b}`. `entries` is sorted by name, and must not be changed."""

    __slots__ = ("entries",)
    __match_args__ = ("entries",)
    _instances: ClassVar[dict[tuple[object, ...], DictionaryAttr]] = {}
    entries: dict[str, Attribute]
    _checked: _CheckedEntries

    @classmethod
    def get(cls, mapping: Mapping[str, Attribute]) -> DictionaryAttr:
        key = (*mapping, *mapping.values())  # in the order given, so that only a new order needs sorting
        if known := cls._instances.get(key):
            return known
        names = key[: len(mapping)]
        in_order = _sorted_names.get(names) or _sorted_names.setdefault(names, _sorted(mapping))
        self = object.__new__(cls)
        self.entries = entries = {}
        for name in in_order:
            entries[name] = attribute = mapping[name]
            if not isinstance(attribute, Attribute):
                _check_attributes([attribute])
        if in_order != names:
            self = cls._instances.setdefault((*in_order, *entries.values()), self)
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return show.dictionary(self.entries.items())


def _sorted(names: Iterable[str]) -> tuple[str, ...]:
    for name in names:
        if not isinstance(name, str) or not name:
            raise ValueError(f"expected valid attribute name, not {name!r}")
    return tuple(sorted(names, key=encode_text))


_sorted_names: dict[tuple[object, ...], tuple[str, ...]] = {}  # Few sets of names serve many dictionaries.

# The same slot, so that generated accessors need neither a call nor a cast.
DictionaryAttr._checked = vars(DictionaryAttr)["entries"]


class SymbolRefAttr(Attribute):
    """`@root`, or `@root::@nested::@leaf`."""

    __slots__ = ("nested", "root")
    __match_args__ = ("root", "nested")
    _instances: ClassVar[dict[tuple[str, ...], SymbolRefAttr]] = {}
    root: str
    nested: tuple[str, ...]

    @classmethod
    def get(cls, root: str, nested: Iterable[str] = ()) -> SymbolRefAttr:
        key = (root, *nested)
        if known := cls._instances.get(key):
            return known
        if isinstance(nested, str) or not all(isinstance(name, str) for name in key):
            raise ValueError(f"expected a name and a sequence of names, not {root!r} and {nested!r}")
        self = object.__new__(cls)
        self.root, self.nested = root, key[1:]
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return "::".join([symbol(name) for name in (self.root, *self.nested)])


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`. `values` holds ints or floats, as `IntegerAttr.value` and `FloatAttr.value` would."""

    __slots__ = ("_exact", "element_type", "values")
    __match_args__ = ("element_type", "values")
    _instances: ClassVar[dict[tuple[Type, tuple[int, ...]], DenseArrayAttr]] = {}
    element_type: Type
    values: tuple[Any, ...]
    _exact: tuple[int, ...]  # the integers themselves, or the bits of the floats

    @classmethod
    def get(cls, element_type: Type, values: Iterable[float]) -> DenseArrayAttr:
        if isinstance(element_type, FloatType):
            encode = float_format(element_type).encode
            return cls.from_bits(element_type, [encode(checked_float(value)) for value in values])
        given: tuple[Any, ...] = tuple(values)
        return cls._instances.get((element_type, given)) or cls.from_bits(element_type, map(checked_integer, given))

    @classmethod
    def from_bits(cls, element_type: Type, bits: Iterable[int]) -> DenseArrayAttr:
        """Takes each element as its bit pattern."""
        cls.check_element_type(element_type)
        self = object.__new__(cls)
        self.element_type = element_type
        if isinstance(element_type, FloatType):
            self._exact = tuple(map(float_format(element_type).canonical, bits))
            self.values = tuple(map(float_format(element_type).number, self._exact))
        else:
            exact = tuple(bits)
            if any(wrap(end, element_type) != end for end in (min(exact, default=0), max(exact, default=0))):
                exact = tuple([wrap(value, element_type) for value in exact])
            self.values = self._exact = exact
        return cls._instances.setdefault((element_type, self._exact), self)

    @property
    def __array_interface__(self) -> dict[str, object]:
        from odsgen.ir.builtin import arrays

        return arrays.interface_of_list(self)

    @staticmethod
    def check_element_type(type: Type) -> None:
        """Raises `ValueError` unless a dense array can hold the type."""
        if not isinstance(type, (IntegerType, FloatType)):
            raise ValueError(f"expected integer or float type, got: '{type}'")
        if type.width % 8 and not is_bit(type):
            raise ValueError("element type bitwidth must be a multiple of 8")

    def spell(self, show: Speller) -> str:
        element_type = show.spell(self.element_type)
        return f"array<{element_type}: {self._spell_values()}>" if self.values else f"array<{element_type}>"

    def _spell_stripped(self, show: Speller) -> str:
        return f"[{self._spell_values()}]"

    def _spell_values(self) -> str:
        return ", ".join(spell_numbers(self.element_type, self._exact))


class ElementsAttr(TypedAttr):
    """A constant tensor, vector or memref. Its subclasses load only when there is one, as a test for this is common."""

    __slots__ = ()
    type: ShapedType


class DistinctAttr(Attribute):
    """`distinct[0]<42 : i32>`: an attribute that is equal to no other."""

    __slots__ = ("_written_id", "referenced")
    __match_args__ = ("referenced",)
    referenced: Attribute
    _written_id: int | None  # by which text that is kept from the same file refers to it

    @classmethod
    def create(cls, referenced: Attribute = _UNIT) -> DistinctAttr:
        """A new attribute on every call."""
        _check_attributes([referenced])
        self = object.__new__(cls)
        self.referenced, self._written_id = referenced, None
        return self

    def spell(self, show: Speller) -> str:
        return f"distinct[{show.distinct_id(self)}]<{'' if self.referenced is _UNIT else show.spell(self.referenced)}>"

    def _alias_stem(self) -> str:
        return "" if self.referenced is _UNIT else "#distinct"


class OpaqueAttr(TypedAttr):
    """An attribute of a dialect that is not registered, kept as its text."""

    __slots__ = ("data", "dialect")
    __match_args__ = ("dialect", "data", "type")
    _instances: ClassVar[dict[tuple[str, str, Type], OpaqueAttr]] = {}
    dialect: str
    data: str

    @classmethod
    def get(cls, dialect: str, data: str, type: Type | None = None) -> OpaqueAttr:
        """`data` is what follows `#dialect.`, or stands between the brackets of `#dialect<>`."""
        key = dialect, data, type or _NONE
        if known := cls._instances.get(key):
            return known
        check_opaque(dialect, data)
        checked_type(key[2])
        self = object.__new__(cls)
        self.dialect, self.data, self.type = key
        return cls._instances.setdefault(key, self)

    def _spell_without_type(self, show: Speller) -> str:
        return show.verbatim(dialect_symbol("#", self.dialect, self.data))


def spell_numbers(type: Type, exact: Iterable[int]) -> list[str]:
    """The literals for the elements of an array or tensor, which are given as integers or as the bits of floats."""
    if isinstance(type, FloatType):
        format = float_format(type)
        return [format.spell(format.canonical(bits)) for bits in exact]
    if is_bit(type):
        return ["true" if value else "false" for value in exact]
    return list(map(str if integer_width(type) <= 64 else spell_integer, exact))


def plain_number(value: Any) -> bool | int | float | complex | None:
    """Python's own number for one of any library, such as a numpy scalar. None for anything else."""
    if type(value) in (int, float, bool, complex):
        return value  # type: ignore[no-any-return]
    if getattr(value, "ndim", 0):
        return None
    if hasattr(value, "ndim") and hasattr(value, "item"):
        value = value.item()
    if isinstance(value, bool | complex):
        return value
    return (
        int(value.__index__()) if hasattr(value, "__index__") else float(value) if hasattr(value, "__float__") else None
    )


def checked_integer(value: Any) -> int:
    """`value` as a plain int; it may be a bool or another library's integer."""
    try:
        return int(value.__index__())
    except (AttributeError, TypeError):
        if isinstance(number := plain_number(value), int):  # numpy's truth values have no `__index__`.
            return int(number)
        raise ValueError(f"expected an integer, not {value!r}") from None


def checked_float(value: Any) -> float:
    """`value` as a float, but an int stays exact."""
    if isinstance(value, (float, int)):
        return value
    if not isinstance(number := plain_number(value), (float, int)):
        raise ValueError(f"expected a number, not {value!r}")
    return number


def _check_attributes(attributes: Iterable[Attribute]) -> None:
    for attribute in attributes:
        if not isinstance(attribute, Attribute):
            raise ValueError(f"expected an attribute, not {attribute!r}")
