"""The syntax of a convolution's dimensions and of its window."""

from __future__ import annotations

import odsgen_dialects.stablehlo as stablehlo
from odsgen import ir
from odsgen.hooks.stablehlo.list_syntax import i64_array, parse_named_numbers, parse_numbers, print_named_numbers

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any

    Array = ir.DenseArrayAttr | None

# For the input, the kernel and the result: two letters, and the parameters for those and for the spatial dimensions.
_TENSORS = (
    ("bf", ("input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions")),
    ("io", ("kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions")),
    ("bf", ("output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions")),
)
_WINDOW = ("stride", "pad", "lhs_dilate", "rhs_dilate", "reverse")


def _parse_labels(p: ir.AttributeParser, letters: str) -> tuple[int, int, list[int]]:
    """`[b, 1, 0, f]` as the places of the two letters, and of each number."""
    places: dict[str | int, int] = {}

    def label() -> None:
        start, number = p.pos, p.optional_integer()
        read = p.keyword() if number is None else number
        if read in places or (read < 0 if isinstance(read, int) else read not in list(letters)):
            expected = ", ".join([*(letter for letter in letters if letter not in places), "or a new number"])
            raise p.error(f"unexpected dimension {read}, expecting {expected}", start)
        places[read] = len(places)

    p.expect("[")
    p.comma_separated(label)
    wanted: list[str | int] = [*letters, *range(len(places) - 2)]
    if missing := [str(each) for each in wanted if each not in places]:
        raise p.error(f"expected dimensions {', '.join(missing)} are not specified")
    p.expect("]")
    first, second, *spatial = map(places.__getitem__, wanted)
    return first, second, spatial


def parse_convolution_dimensions(p: ir.AttributeParser) -> stablehlo.ConvDimensionNumbersAttr:
    input = _parse_labels(p, "bf")
    p.expect_keyword("x")
    kernel = _parse_labels(p, "io")
    p.expect("->")
    return stablehlo.ConvDimensionNumbersAttr.get(*input, *kernel, *_parse_labels(p, "bf"))


def _labelled(numbers: stablehlo.ConvDimensionNumbersAttr) -> str | None:
    """None unless each tensor has each of its dimensions once."""
    lists = []
    for letters, names in _TENSORS:
        first, second, spatial = (getattr(numbers, name) for name in names)
        places = [first, second, *spatial]
        if sorted(places) != list(range(len(places))):
            return None
        labels = dict(zip(places, [*letters, *map(str, range(len(places) - 2))], strict=True))
        lists.append(", ".join([labels[place] for place in range(len(places))]))
    return "[{}]x[{}]->[{}]".format(*lists)


def print_convolution_dimensions(p: ir.OpPrinter, op: ir.Operation, numbers: stablehlo.ConvDimensionNumbersAttr) -> str:
    return _labelled(numbers) or p.show.spell(numbers)  # The verifier refuses what has no labels.


def parse_dimensions_attribute(p: ir.AttributeParser) -> stablehlo.ConvDimensionNumbersAttr:
    """In angle brackets, with labels or as `raw name = value, ...`."""
    cls = stablehlo.ConvDimensionNumbersAttr
    p.expect("<")
    if p.accept_keyword("raw"):
        unset: dict[str, Any] = {name: () if name.endswith("s") else 0 for name in cls.__match_args__}
        return cls.get(**unset | parse_named_numbers(p, cls))
    numbers = parse_convolution_dimensions(p)
    p.expect(">")
    return numbers


def print_dimensions_attribute(numbers: stablehlo.ConvDimensionNumbersAttr) -> str:
    return f"<{_labelled(numbers) or 'raw ' + print_named_numbers(numbers)}>"


def _parse_padding(p: ir.OpParser) -> ir.DenseElementsAttr:
    def pair() -> list[int]:
        numbers = parse_numbers(p)
        if len(numbers) != 2:
            raise p.error(f"expected array with 2 elements, got {len(numbers)} elements instead")
        return numbers

    rows = p.delimited("[", "]", pair)
    type = ir.RankedTensorType.get([len(rows), 2], ir.IntegerType.get(64))
    return ir.DenseElementsAttr.get(type, [number for row in rows for number in row])


def parse_window(p: ir.OpParser) -> tuple[Array, ir.DenseElementsAttr | None, Array, Array, Array]:
    found: dict[str, Any] = {}
    p.expect("{")
    while name := p.optional_keyword():
        if name in found or name not in _WINDOW:
            raise p.error(f"unexpected keyword {name}; a window has each of {', '.join(_WINDOW)} at most once")
        p.expect("=")
        if name == "reverse":
            found[name] = ir.DenseArrayAttr.get(ir.IntegerType.get(1), [each != 0 for each in parse_numbers(p)])
        else:
            found[name] = _parse_padding(p) if name == "pad" else i64_array(parse_numbers(p))
        if not p.accept(","):
            break
    p.expect("}")
    strides, padding, lhs_dilation, rhs_dilation, reversal = map(found.get, _WINDOW)
    return strides, padding, lhs_dilation, rhs_dilation, reversal


def print_window(p: ir.OpPrinter, op: ir.Operation, *attributes: ir.Attribute | None) -> str:
    def spelled(attribute: ir.Attribute) -> str:
        if not isinstance(attribute, ir.DenseElementsAttr):
            return p.show.stripped(attribute)
        numbers = list(attribute.values())
        return str([numbers[at : at + 2] for at in range(0, len(numbers), 2)])

    given = zip(_WINDOW, attributes, strict=True)
    return "{" + ", ".join([f"{name} = {spelled(each)}" for name, each in given if each is not None]) + "}"


def parse_checked_attributes(p: ir.OpParser, attributes: dict[str, ir.Attribute]) -> None:
    start = p.pos
    p.attribute_dictionary(attributes)
    for name, constraint in stablehlo.ConvolutionOp._attribute_constraints().items():
        if name in attributes and not constraint.accepts(attributes[name]):
            raise p.error(f"attribute '{name}' failed to satisfy constraint: {constraint.summary}", start)


def print_checked_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: Mapping[str, ir.Attribute]) -> str:
    return p.show.dictionary(attributes.items()) if attributes else ""
