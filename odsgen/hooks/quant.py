"""The syntax of quantized types: their storage, and their scales and zero points."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.builtin.floats import FORMATS
from odsgen.ir.support.syntax import spell_float

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Numbers = tuple[int, ...]
    Entry = tuple[float, int]  # A scale and its zero point.

_WIDEST_STORAGE = 32


def is_scale(scale: float, type: ir.FloatType) -> bool:
    least, greatest = FORMATS[type.name].positive_range()
    return not (scale < least or scale > greatest)  # As in MLIR, a NaN passes.


def _whole_range(width: int, is_signed: bool) -> tuple[int, int]:
    lowest = -(1 << (width - 1)) if is_signed else 0
    return lowest, lowest + (1 << width) - 1


def parse_storage(p: ir.AttributeParser) -> tuple[ir.IntegerType, bool, int, int]:
    start, word = p.pos, p.peek_keyword()
    is_short_unsigned = word[:1] == "u" and word[1:].isdigit() and len(word) < 9
    type = ir.IntegerType.get(int(p.keyword()[1:])) if is_short_unsigned else p.type()
    if not isinstance(type, ir.IntegerType):
        raise p.error(f"illegal storage type '{type}': expected an integer type, such as i8 or u8", start)
    if not 0 < type.width <= _WIDEST_STORAGE:
        raise p.error(f"illegal storage type size: {type.width}", start)
    is_signed = not (is_short_unsigned or type.is_unsigned)
    lowest, highest = _whole_range(type.width, is_signed)
    if p.accept("<"):
        lowest = p.signed_integer(64)
        p.expect(":")
        highest = p.signed_integer(64)
        p.expect(">")
    return type, is_signed, lowest, highest


def print_storage(show: ir.Speller, type: ir.IntegerType, is_signed: bool, min: int, max: int) -> str:
    name = f"{'i' if is_signed else 'u'}{type.width}"
    return name if (min, max) == _whole_range(type.width, is_signed) else f"{name}<{min}:{max}>"


def parse_scales(
    p: ir.AttributeParser, storage_type: ir.IntegerType, expressed_type: ir.FloatType
) -> tuple[tuple[float, ...], Numbers, int | None, Numbers, Numbers, Numbers]:
    if not p.accept(":"):
        p.expect(",")
        scale, zero_point = _parse_entry(p, expressed_type)
        return (scale,), (zero_point,), None, (), (), ()
    axis = None if p.at("{") else p.signed_integer(32)
    blocks = p.delimited("{", "}", lambda: _parse_block(p)) if axis is None else []
    p.expect(",")
    entries: list[Entry] = []
    shape = _parse_nested(p, expressed_type, entries)
    scales, zero_points = zip(*entries, strict=True)
    if axis is not None:
        return scales, zero_points, axis, (), (), ()
    # Those of blocks are held as numbers of the type's own formats.
    signless = ir.IntegerType.get(storage_type.width)
    return (
        tuple([float(ir.FloatAttr.get(expressed_type, scale).value) for scale in scales]),
        tuple([ir.IntegerAttr.get(signless, zero_point).signed for zero_point in zero_points]),
        None,
        tuple([dimension for dimension, _ in blocks]),
        tuple([size for _, size in blocks]),
        shape,
    )


def _parse_block(p: ir.AttributeParser) -> tuple[int, int]:
    dimension = p.signed_integer(32)
    p.expect(":")
    return dimension, p.signed_integer(64)


def _parse_entry(p: ir.AttributeParser, type: ir.FloatType) -> Entry:
    start, scale = p.pos, p.floating()
    if not is_scale(scale, type):
        least, greatest = FORMATS[type.name].positive_range()
        raise p.error(f"scale {scale:e} out of expressed type range [{least:e}, {greatest:e}]", start)
    return scale, p.signed_integer(64) if p.accept(":") else 0


def _parse_nested(p: ir.AttributeParser, type: ir.FloatType, entries: list[Entry]) -> Numbers:
    """Adds what stands in nested braces to `entries`, and gives its shape."""

    def read() -> Numbers:
        if p.at("{"):
            return _parse_nested(p, type, entries)
        entries.append(_parse_entry(p, type))
        return ()

    p.expect("{")
    p.descend()
    try:
        shapes = p.comma_separated(read)
    finally:
        p.nesting -= 1
    if len(set(shapes)) > 1:
        raise p.error("tensor literal is invalid; ranks are not consistent between elements")
    p.expect("}")
    return len(shapes), *shapes[0]


def print_scales(
    show: ir.Speller,
    storage_type: ir.IntegerType,
    expressed_type: ir.FloatType,
    scales: Sequence[float],
    zero_points: Sequence[int],
    axis: int | None,
    block_dimensions: Sequence[int],
    block_sizes: Sequence[int],
    scales_shape: Sequence[int],
) -> str:
    texts = [
        (show.without_type(ir.FloatAttr.get(expressed_type, scale)) if scales_shape else spell_float(show, scale))
        + (f":{zero_point}" if zero_point else "")
        for scale, zero_point in zip(scales, zero_points, strict=True)
    ]
    if axis is not None:
        return f":{axis}, {{{','.join(texts)}}}"
    if not scales_shape:
        return f", {texts[0]}"
    for size in reversed(scales_shape):
        texts = [f"{{{', '.join(texts[at : at + size])}}}" for at in range(0, len(texts), size)]
    blocks = ", ".join([f"{dimension}:{size}" for dimension, size in zip(block_dimensions, block_sizes, strict=True)])
    return f":{{{blocks}}}, {texts[0]}"
