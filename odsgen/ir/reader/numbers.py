"""Gives number literals their types: in float attributes and in dense arrays."""

from __future__ import annotations

from functools import lru_cache

from odsgen.ir.builtin.attributes import DenseArrayAttr, float_format
from odsgen.ir.builtin.integers import integer_width, is_bit, literal_fits, parse_integer
from odsgen.ir.builtin.types import FloatType, IntegerType
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scanner import BLANK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.interned import Type
    from odsgen.ir.reader.attributes import AttributeParser
    from odsgen.ir.reader.scanner import Scanner

_PLAIN_INTEGERS = lazy_pattern(r"[-\d, \n]*(?=[>\]])")
_SHORT_LIST = lazy_pattern(r"\[((?:\d{1,18}+(?:, (?=\d)|(?=\]))){0,16})\]" + BLANK)
_I64 = IntegerType.get(64)


def float_bits(literal: str, negative: bool, type: FloatType) -> int:
    """The bits that a number token gives a float type. Like MLIR, it reads decimal digits as a double first."""
    if "." in literal:
        return float_format(type).encode(-float(literal) if negative else float(literal))
    if not literal.startswith("0x"):
        raise ValueError("unexpected decimal integer literal for a floating point value; add a trailing dot")
    if negative:
        raise ValueError("hexadecimal float literal should not have a leading minus")
    bits = parse_integer(literal)
    if bits.bit_length() > type.width:
        raise ValueError("hexadecimal float constant out of range for type")
    return float_format(type).canonical(bits)


def float_element(scanner: Scanner, type: FloatType) -> int:
    """Reads a float with an optional minus, and returns its bits."""
    negative = scanner.accept("-")
    literal = scanner.peek_number()
    if not literal:
        raise scanner.syntax_error("expected floating point literal")
    try:
        bits = float_bits(literal, negative, type)
    except ValueError as problem:
        raise scanner.syntax_error(str(problem)) from None
    scanner.advance_to(scanner.pos + len(literal))
    return bits


def dense_array(parser: AttributeParser) -> DenseArrayAttr:
    """Reads what follows `array`."""
    parser.expect("<", "after 'array'")
    start = parser.pos
    type = parser.type()
    try:
        DenseArrayAttr.check_element_type(type)
    except ValueError as problem:
        raise parser.syntax_error(str(problem), start) from None
    if parser.accept(">"):
        return DenseArrayAttr.get(type, ())
    parser.expect(":", "after dense array type")
    values = _plain_integers(parser, type) or parser.comma_separated(lambda: _element(parser, type))
    parser.expect(">", "to close an array attribute")
    return DenseArrayAttr.from_bits(type, values)


def short_list(scanner: Scanner) -> tuple[int, ...] | None:
    """Reads `[1, 2]` in one go, if it is spelt just so and each number fits in 64 bits; else reads nothing."""
    found = _SHORT_LIST.match(scanner.text, scanner.pos)
    if found is None:
        return None
    scanner.pos = found.end()
    return _numbers_in(found[1])


@lru_cache(maxsize=4096)
def _numbers_in(text: str) -> tuple[int, ...]:
    return tuple(map(int, text.split(", "))) if text else ()


def dense_array_body(scanner: Scanner, type: Type) -> DenseArrayAttr:
    """Reads `[1, 2]`."""
    if type is _I64 and (numbers := short_list(scanner)) is not None:
        return DenseArrayAttr.get(type, numbers)
    scanner.expect("[")
    if scanner.accept("]"):
        return DenseArrayAttr.get(type, ())
    values = _plain_integers(scanner, type) or scanner.comma_separated(lambda: _body_element(scanner, type))
    scanner.expect("]")
    return DenseArrayAttr.from_bits(type, values)


def bulk_integers(literals: list[str], type: Type) -> list[int] | None:
    """The values of decimal literals, or `None` if any needs a closer look."""
    try:
        values = list(map(int, literals)) if max(map(len, literals), default=0) < 100 else []
    except ValueError:
        return None
    if values and all(literal_fits(abs(end), end < 0, type) for end in (min(values), max(values))):
        return values
    return None


def _plain_integers(scanner: Scanner, type: Type) -> list[int] | None:
    """Reads the usual list of integers in one go."""
    match = None if isinstance(type, FloatType) or is_bit(type) else _PLAIN_INTEGERS.match(scanner.text, scanner.pos)
    if match is None or "-0" in match[0]:
        return None
    values = bulk_integers(match[0].split(","), type)
    if values:
        scanner.pos = match.end()
    return values


def _element(scanner: Scanner, type: Type) -> int:
    if isinstance(type, FloatType):
        return float_element(scanner, type)
    negative = scanner.accept("-")
    if scanner.peek_keyword() in ("true", "false"):
        if not is_bit(type):
            raise scanner.syntax_error("expected i1 type for 'true' or 'false' values")
        return int(scanner.keyword() == "true")
    magnitude = scanner.optional_unsigned()
    if magnitude is None:
        raise scanner.syntax_error("expected integer literal")
    if is_bit(type):
        raise scanner.syntax_error("expected 'true' or 'false' values for i1 type")
    if not literal_fits(magnitude, negative, type):
        raise scanner.syntax_error("integer constant out of range")
    return -magnitude if negative else magnitude


def _body_element(scanner: Scanner, type: Type) -> int:
    if isinstance(type, FloatType):
        return float_element(scanner, type)
    start = scanner.pos
    value = scanner.integer()
    if (~value if value < 0 else value).bit_length() > integer_width(type) - (value < 0):
        raise scanner.error("integer value too large", start)
    return value
