"""Directives for lists of operands, sizes, ranges, precisions and dimensions."""

from __future__ import annotations

import odsgen_dialects.stablehlo as stablehlo
from odsgen import ir
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.numbers import short_list

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Any

_FLOAT_FORMAT = lazy_pattern(r"e([0-9]{1,20})m([0-9]{1,20})\Z")


def i64_array(numbers: Iterable[int]) -> ir.DenseArrayAttr:
    return ir.DenseArrayAttr.get(ir.IntegerType.get(64), numbers)


def parse_numbers(p: ir.AttributeParser) -> list[int]:
    """`[1, 2]`."""
    numbers = short_list(p)
    return p.delimited("[", "]", lambda: p.signed_integer(64)) if numbers is None else list(numbers)


def parse_operands_and_comma(p: ir.OpParser) -> list[ir.Reference]:
    values = []
    while value := p.optional_operand():
        values.append(value)
        p.expect(",")
    return values


def print_operands_and_comma(p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value]) -> str:
    return p.values(values) + "," if values else ""


def parse_dynamic_sizes(p: ir.AttributeParser) -> list[int]:
    if p.peek() in (">", "]"):
        return []
    return p.comma_separated(lambda: ir.DYNAMIC if p.accept("?") else p.signed_integer(64))


def print_dynamic_sizes(show: ir.Speller, sizes: Sequence[int]) -> str:
    return ", ".join(["?" if size == ir.DYNAMIC else str(size) for size in sizes])


def parse_named_numbers(p: ir.AttributeParser, cls: Any) -> dict[str, Any]:
    """`name = [1, 2], name = 3, ...>` for parameters of `cls`, in any order. A comma may follow the last."""
    given: dict[str, Any] = {}
    while not p.at(">"):
        start, name = p.pos, p.optional_keyword()
        if name is None or name not in cls.__match_args__:
            raise p.error(f"expected one of: {', '.join([f'`{each}`' for each in cls.__match_args__])}", start)
        if name in given:
            raise p.error(f"duplicated `{name}` entry", start)
        p.expect("=")
        if name.endswith(("dim", "dimension")):
            given[name] = p.signed_integer(64)
        else:
            p.expect("[")
            given[name] = parse_dynamic_sizes(p)
            p.expect("]")
        if not p.accept(","):
            break
    p.expect(">")
    return given


def print_named_numbers(item: Any) -> str:
    """Without empty lists and zeros."""
    given = ((name, value) for name in item.__match_args__ if (value := getattr(item, name)))
    return ", ".join([f"{name} = {value if isinstance(value, int) else list(value)}" for name, value in given])


def parse_slice_ranges(p: ir.OpParser) -> tuple[ir.DenseArrayAttr, ir.DenseArrayAttr, ir.DenseArrayAttr]:
    def one_range() -> tuple[int, int, int]:
        start = p.signed_integer(64)
        p.expect(":")
        return start, p.signed_integer(64), p.signed_integer(64) if p.accept(":") else 1

    ranges = p.delimited("[", "]", one_range)
    starts, limits, strides = (i64_array([each[at] for each in ranges]) for at in range(3))
    return starts, limits, strides


def print_slice_ranges(
    p: ir.OpPrinter, op: ir.Operation, starts: ir.DenseArrayAttr, limits: ir.DenseArrayAttr, strides: ir.DenseArrayAttr
) -> str:
    ranges = zip(starts.values, limits.values, strides.values, strict=True)
    return f"[{', '.join([f'{start}:{limit}' + f':{stride}' * (stride != 1) for start, limit, stride in ranges])}]"


def parse_exponent_mantissa(p: ir.OpParser) -> tuple[ir.IntegerAttr, ir.IntegerAttr]:
    start, word = p.pos, p.keyword()
    found = _FLOAT_FORMAT.match(word)
    if found is None:
        raise p.error(f"expected exponent mantissa in format e#m#, saw {word}", start)
    if max(map(int, found.groups())) >= 2**31:
        raise p.error(f"the numbers in '{word}' must fit in 31 bits", start)
    i32 = ir.IntegerType.get(32)
    return ir.IntegerAttr.get(i32, int(found[1])), ir.IntegerAttr.get(i32, int(found[2]))


def print_exponent_mantissa(
    p: ir.OpPrinter, op: ir.Operation, exponent: ir.IntegerAttr, mantissa: ir.IntegerAttr
) -> str:
    return f"e{exponent.value}m{mantissa.value}"


def parse_precisions(p: ir.OpParser) -> ir.ArrayAttr | None:
    start = p.pos
    if not (p.accept(",") and p.accept_keyword("precision")):
        p.pos = start
        return None
    p.expect("=")
    return ir.ArrayAttr.get(p.delimited("[", "]", lambda: stablehlo.PrecisionAttr.get(p.enum(stablehlo.Precision))))


def print_precisions(p: ir.OpPrinter, op: ir.Operation, precisions: ir.ArrayAttr | None) -> str:
    if precisions is None:
        return ""
    return f", precision = [{', '.join([p.show.stripped(each).strip() for each in precisions.elements])}]"


def parse_dot_dimensions(p: ir.OpParser) -> stablehlo.DotDimensionNumbersAttr:
    def pair() -> tuple[list[int], list[int]]:
        p.expect("=")
        lhs = parse_numbers(p)
        p.expect_keyword("x")
        return lhs, parse_numbers(p)

    batching: tuple[list[int], list[int]] = [], []
    if p.accept_keyword("batching_dims"):
        batching = pair()
        p.expect(",")
    p.expect_keyword("contracting_dims")
    return stablehlo.DotDimensionNumbersAttr.get(*batching, *pair())


def print_dot_dimensions(p: ir.OpPrinter, op: ir.Operation, numbers: stablehlo.DotDimensionNumbersAttr) -> str:
    def pair(name: str, lhs: Sequence[int], rhs: Sequence[int]) -> str:
        return f"{name} = {list(lhs)} x {list(rhs)}"

    text = pair("contracting_dims", numbers.lhs_contracting_dimensions, numbers.rhs_contracting_dimensions)
    if numbers.lhs_batching_dimensions or numbers.rhs_batching_dimensions:
        return f"{pair('batching_dims', numbers.lhs_batching_dimensions, numbers.rhs_batching_dimensions)}, {text}"
    return text
