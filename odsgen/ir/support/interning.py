"""The one instance of each type and attribute that a dialect defines."""

from __future__ import annotations

from odsgen.ir.enums import BitEnum, syntax_of
from odsgen.ir.support.given import BuildError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    from odsgen.ir.interned import Interned

    InternedT = TypeVar("InternedT", bound=Interned)

_interned: dict[tuple[object, ...], Any] = {}


def interned(cls: type[InternedT], **parameters: object) -> InternedT:
    """The one instance with these parameters. It is verified when it is first made."""
    item: InternedT | None = _interned.get((cls, *parameters.values()))  # Only a float differs from its identity.
    if item is None and (item := _interned.get(key := (cls, *map(_identity, parameters.values())))) is None:
        item = object.__new__(cls)
        for name, value in parameters.items():
            _check_bits(cls, name, value)
            setattr(item, name, value)
        item._verify()
        item = _interned.setdefault(key, item)
    return item


def _identity(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return (float, double_bits(value)) if isinstance(value, float) else value


def identical(first: object, second: object) -> bool:
    """Whether two parameters are the same. Floats are if their bits are, unlike `0.0` and `-0.0`, or two NaNs."""
    return _identity(first) == _identity(second)


def double_bits(value: float) -> int:
    import struct

    return int.from_bytes(struct.pack(">d", value))


def _check_bits(cls: type[Interned], name: str, value: object) -> None:
    """Python lets a flag hold any bits, but the text has no way to write those that are in no case."""
    for item in value if isinstance(value, tuple) else ():
        _check_bits(cls, name, item)
    if isinstance(value, BitEnum) and not syntax_of[type(value)].holds(value.value):
        raise BuildError(cls, f"'{name}' has bits that no case of {type(value).__name__} has")
