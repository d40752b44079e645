"""The generic form of a dialect's type or attribute, for parameters that its format would not give back.

It lists all parameters in declared order: `!demo<"grid"(type<f32>, [2, 3], none)>`.
"""

from __future__ import annotations

import enum

from odsgen.ir.builtin.integers import spell_integer
from odsgen.ir.interned import Interned, Type
from odsgen.ir.support.syntax import spell_float
from odsgen.ir.writer.spelling import quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from odsgen.ir.reader.attributes import AttributeParser
    from odsgen.ir.writer.spelling import Speller

_CONSTANTS = {"none": None, "true": True, "false": False}


def spell_generic(show: Speller, item: Any) -> str:
    """What stands between the angle brackets."""
    values = [_spell_value(show, getattr(item, name)) for name in item.__match_args__]
    return f"{quote(item.mnemonic)}({', '.join(values)})"


def _spell_value(show: Speller, value: object) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join([_spell_value(show, item) for item in value])}]"
    if isinstance(value, Interned):
        return f"{'type' if isinstance(value, Type) else 'attribute'}<{show.spell(value)}>"
    if isinstance(value, str | enum.Enum):
        return quote(str(value))
    if isinstance(value, float):
        return f"float<{spell_float(show, value)}>"
    return spell_integer(value) if type(value) is int else str(value).lower()


def read_generic(p: AttributeParser, cls: Any) -> Any:
    """Reads what follows the mnemonic."""
    start, names = p.pos, cls.__match_args__
    values = p.delimited("(", ")", lambda: _read_value(p))
    if len(values) != len(names):
        raise p.syntax_error(f"expected {len(names)} parameters, but found {len(values)}", start)
    try:
        return cls.get(**dict(zip(names, values, strict=True)))
    except TypeError as problem:
        raise p.syntax_error(str(problem), start) from None


def _read_value(p: AttributeParser) -> object:
    if p.at("["):
        p.descend()
        try:
            return p.delimited("[", "]", lambda: _read_value(p))
        finally:
            p.nesting -= 1
    word = p.peek_keyword()
    if word in _CONSTANTS:
        return _CONSTANTS[p.keyword()]
    if word in ("type", "attribute", "float"):
        p.keyword()
        p.expect("<")
        value = p.type() if word == "type" else p.attribute() if word == "attribute" else p.floating()
        p.expect(">")
        return value
    return p.string() if p.at('"') else p.integer()
