"""Reads `dense`, `sparse` and `dense_resource` attributes."""

from __future__ import annotations

from odsgen.ir.builtin import packing
from odsgen.ir.builtin.elements import (
    DenseElementsAttr,
    DenseResourceElementsAttr,
    SparseElementsAttr,
    number_type,
    static_type,
)
from odsgen.ir.builtin.integers import is_bit, literal_fits, parse_integer
from odsgen.ir.builtin.shaped import RankedTensorType
from odsgen.ir.builtin.types import FloatType, IntegerType
from odsgen.ir.reader.numbers import bulk_integers, float_bits
from odsgen.ir.reader.resources import hex_bytes, resource_handle
from odsgen.ir.reader.tensor_literal import TensorLiteral

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.builtin.shaped import RankedType
    from odsgen.ir.interned import Attribute, Type
    from odsgen.ir.reader.attributes import AttributeParser


def elements_attribute(parser: AttributeParser, keyword: str, start: int, type: Type | None) -> Attribute:
    """Reads what follows the keyword, which stood at `start`."""
    if not parser.accept("<"):
        raise parser.unexpected(f"{'Expected' if keyword == 'sparse' else 'expected'} '<' after '{keyword}'")
    if keyword == "dense_resource":
        return _dense_resource(parser, type)
    try:
        return _dense(parser, start, type) if keyword == "dense" else _sparse(parser, type)
    except ValueError as problem:
        raise parser.syntax_error(str(problem), start) from None


def _closing_type(parser: AttributeParser, type: Type | None) -> Type:
    parser.expect(">")
    if type is not None:
        return type
    parser.expect(":")
    return parser.type()


def _dense(parser: AttributeParser, start: int, type: Type | None) -> Attribute:
    literal = TensorLiteral(parser)
    if not parser.at(">"):
        literal.read()
    return _with_type(parser, literal, static_type(_closing_type(parser, type)), start)


def _sparse(parser: AttributeParser, type: Type | None) -> Attribute:
    indices = values = TensorLiteral(parser)
    empty = parser.at(">")
    if not empty:
        indices.read()
        parser.expect(",")
        values = TensorLiteral(parser)
        values.read()
    type = static_type(_closing_type(parser, type))
    indices_type = RankedTensorType.get(indices.shape or (0 if empty else 1, type.rank), IntegerType.get(64))
    values_type = RankedTensorType.get(values.shape or indices_type.shape[:1], type.element_type)
    return SparseElementsAttr.get(
        type,
        _with_type(parser, indices, indices_type, indices.start, allow_hex=False),
        _with_type(parser, values, values_type, values.start),
    )


def _dense_resource(parser: AttributeParser, type: Type | None) -> Attribute:
    resource = resource_handle(parser)
    parser.expect(">")
    start = parser.pos
    if type is None:
        parser.expect(":")
        type = parser.type()
    try:
        return DenseResourceElementsAttr.get(type, resource)
    except ValueError as problem:
        raise parser.syntax_error(str(problem), start) from None


def _with_type(
    parser: AttributeParser, literal: TensorLiteral, type: RankedType, start: int, allow_hex: bool = True
) -> DenseElementsAttr:
    scalar_type, tokens = number_type(type.element_type), literal.tokens
    try:
        if scalar_type and allow_hex and len(tokens) == 1 and not literal.shape and tokens[0].startswith('"'):
            data = hex_bytes(tokens[0][1:])
            if data is None:
                raise parser.syntax_error("expected string containing hex digits starting with `0x`", literal.start)
            return _from_hex(type, data)
        _check_size(literal, type, complex=scalar_type not in (None, type.element_type))
        return DenseElementsAttr.from_data(
            type, _pack(parser, literal, scalar_type) if scalar_type else _strings(tokens)
        )
    except ValueError as problem:
        raise parser.syntax_error(str(problem), start) from None


def _from_hex(type: RankedType, data: bytes) -> DenseElementsAttr:
    invalid = ValueError(f"elements hex data size is invalid for provided type: '{type}'")
    if is_bit(type.element_type):
        if data in (b"\x00", b"\xff"):
            return DenseElementsAttr.get_splat(type, data[0])
        if len(data) != (type.element_count + 7) // 8:
            raise invalid
        data = packing.unpack_flags(data, type.element_count)
    try:
        return DenseElementsAttr.from_data(type, data)
    except ValueError:
        raise invalid from None


def _check_size(literal: TensorLiteral, type: RankedType, complex: bool) -> None:
    parsed, count = len(literal.tokens), type.element_count
    if literal.shape and literal.shape != type.shape:
        raise ValueError(
            f"inferred shape of elements literal ({list(literal.shape)}) does not match type ({list(type.shape)})"
        )
    if count and not parsed:
        raise ValueError(f"parsed zero elements, but type ('{type}') expected at least 1")
    expected = (count if literal.shape else 1) * (2 if complex else 1)
    if parsed and parsed != expected:
        culprit = type if literal.shape else type.element_type
        raise ValueError(f"parsed {parsed} elements, but type ('{culprit}') expected {expected} elements")


def _strings(tokens: list[str]) -> tuple[str, ...]:
    for token in tokens:
        if not token.startswith('"'):
            raise ValueError(f"expected string token, got {token.lstrip('-')}")
    return tuple([token[1:] for token in tokens])


def _pack(parser: AttributeParser, literal: TensorLiteral, type: Type) -> bytes:
    tokens = literal.tokens
    joined = ",".join(tokens)
    if '"' not in joined:
        if not isinstance(type, FloatType):
            suspect = "-" if isinstance(type, IntegerType) and type.is_unsigned else "-0"
            if suspect not in joined and (values := bulk_integers(tokens, type)):
                return packing.pack_bits(type, values)
        elif joined.count(".") == len(tokens):
            return packing.pack_floats(type, list(map(float, tokens)))
    bits = {}
    for token in dict.fromkeys(tokens):
        try:
            bits[token] = _float_bits(token, type) if isinstance(type, FloatType) else _integer(token, type)
        except ValueError as problem:
            raise parser.syntax_error(str(problem), literal.offset(tokens.index(token))) from None
    return packing.pack_bits(type, [bits[token] for token in tokens])


def _float_bits(token: str, type: FloatType) -> int:
    if token[0] in '"tf':
        raise ValueError("expected floating point literal")
    return float_bits(token.lstrip("-"), token[0] == "-", type)


def _integer(token: str, type: Type) -> int:
    negative = token[0] == "-"
    if token[0] == '"':
        raise ValueError("expected integer elements, but parsed a string")
    if negative and isinstance(type, IntegerType) and type.is_unsigned:
        raise ValueError("expected unsigned integer elements, but parsed negative value")
    if "." in token:
        raise ValueError("expected integer elements, but parsed floating-point")
    if token in ("true", "false"):
        if not is_bit(type):
            raise ValueError("expected i1 type for 'true' or 'false' values")
        return int(token == "true")
    magnitude = parse_integer(token.lstrip("-"))
    if not literal_fits(magnitude, negative, type):
        raise ValueError("integer constant out of range for type")
    return -magnitude if negative else magnitude
