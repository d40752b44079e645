"""The syntax of `#complex.number`, whose type is written in front of its parts."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.reader.numbers import float_element
from odsgen_dialects import complex


def parse_number_attr(p: ir.AttributeParser) -> complex.NumberAttr:
    p.expect("<")
    p.expect(":")
    start, type = p.pos, p.type()
    if not isinstance(type, ir.FloatType):
        raise p.error(f"expected a float type, but got '{type}'", start)
    real = _parse_part(p, type)
    p.expect(",")
    imag = _parse_part(p, type)
    p.expect(">")
    return complex.NumberAttr.get(real, imag, ir.ComplexType.get(type))


def _parse_part(p: ir.AttributeParser, type: ir.FloatType) -> ir.FloatAttr:
    """A double, as in MLIR; but bits that fit in the type are its own, which is how an infinity is printed."""
    literal = p.peek_number()
    if literal.startswith("0x") and int(literal, 16).bit_length() <= type.width:
        return ir.FloatAttr.from_bits(type, float_element(p, type))
    return ir.FloatAttr.get(type, p.floating())


def print_number_attr(show: ir.Speller, number: complex.NumberAttr) -> str:
    return f"<:{show.spell(number.real.type)} {show.without_type(number.real)}, {show.without_type(number.imag)}>"
