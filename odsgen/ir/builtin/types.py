"""The builtin types, apart from the shaped ones."""

from __future__ import annotations

from odsgen.ir.interned import Type
from odsgen.ir.writer.spelling import dialect_symbol
from odsgen.limits import MAX_INTEGER_WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import ClassVar

    from odsgen.ir.writer.spelling import Speller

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
    __match_args__ = ("width", "signedness")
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
        if not hasattr(width, "__index__") or width < 0:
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
    __match_args__ = ("name",)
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


_INDEX = object.__new__(IndexType)
_NONE = object.__new__(NoneType)


class ComplexType(Type):
    """`complex<f32>`."""

    __slots__ = ("element_type",)
    __match_args__ = ("element_type",)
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
    __match_args__ = ("types",)
    _instances: ClassVar[dict[tuple[Type, ...], TupleType]] = {}
    types: tuple[Type, ...]

    @classmethod
    def get(cls, types: Iterable[Type]) -> TupleType:
        key = tuple(types)
        if known := cls._instances.get(key):
            return known
        self = object.__new__(cls)
        self.types = tuple(map(checked_type, key))
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return f"tuple<{show.types(self.types)}>"

    def _alias_stem(self) -> str:
        return "!tuple" if len(self.types) > 16 else ""


class FunctionType(Type):
    """`(i32, i32) -> i1`."""

    __slots__ = ("inputs", "results")
    __match_args__ = ("inputs", "results")
    _instances: ClassVar[dict[tuple[tuple[Type, ...], tuple[Type, ...]], FunctionType]] = {}
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    @classmethod
    def get(cls, inputs: Iterable[Type], results: Iterable[Type]) -> FunctionType:
        key = tuple(inputs), tuple(results)
        if known := cls._instances.get(key):
            return known
        for type in key[0] + key[1]:
            checked_type(type)
        self = object.__new__(cls)
        self.inputs, self.results = key
        return cls._instances.setdefault(key, self)

    def spell(self, show: Speller) -> str:
        return show.function_type(self.inputs, self.results)


class OpaqueType(Type):
    """A type of a dialect that is not registered, kept as its text."""

    __slots__ = ("data", "dialect")
    __match_args__ = ("dialect", "data")
    _instances: ClassVar[dict[tuple[str, str], OpaqueType]] = {}
    dialect: str
    data: str

    @classmethod
    def get(cls, dialect: str, data: str) -> OpaqueType:
        """`data` is what follows `!dialect.`, or stands between the brackets of `!dialect<>`."""
        if known := cls._instances.get((dialect, data)):
            return known
        check_opaque(dialect, data)
        self = object.__new__(cls)
        self.dialect, self.data = dialect, data
        return cls._instances.setdefault((dialect, data), self)

    def spell(self, show: Speller) -> str:
        return show.verbatim(dialect_symbol("!", self.dialect, self.data))


def check_opaque(dialect: str, data: str) -> None:
    if not isinstance(data, str):
        raise ValueError(f"expected a string, not {data!r}")
    if not (dialect.isascii() and dialect[:1].isidentifier() and dialect.replace("$", "_").isidentifier()):
        raise ValueError(f"invalid dialect namespace '{dialect}'")


def checked_type(type: Type) -> Type:
    if not isinstance(type, Type):
        raise ValueError(f"expected a type, not {type!r}")
    return type
