"""The syntax of the ops and attributes of StableHLO that no format can say."""

from __future__ import annotations

import odsgen_dialects.stablehlo as stablehlo
from odsgen import ir
from odsgen.hooks.stablehlo.list_syntax import parse_dynamic_sizes, parse_named_numbers, print_named_numbers
from odsgen.ir.support.syntax import type_of_class

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


def parse_fields(p: ir.AttributeParser, cls: type[ir.Attribute]) -> dict[str, Any]:
    p.expect("<")
    return parse_named_numbers(p, cls)


def parse_dot(p: ir.AttributeParser) -> stablehlo.DotDimensionNumbersAttr:
    return stablehlo.DotDimensionNumbersAttr.get(**parse_fields(p, stablehlo.DotDimensionNumbersAttr))


def parse_gather(p: ir.AttributeParser) -> stablehlo.GatherDimensionNumbersAttr:
    return stablehlo.GatherDimensionNumbersAttr.get(**parse_fields(p, stablehlo.GatherDimensionNumbersAttr))


def parse_scatter(p: ir.AttributeParser) -> stablehlo.ScatterDimensionNumbersAttr:
    return stablehlo.ScatterDimensionNumbersAttr.get(**parse_fields(p, stablehlo.ScatterDimensionNumbersAttr))


def print_fields(show: ir.Speller, item: ir.Attribute) -> str:
    return f"<{print_named_numbers(item)}>"


def parse_long_bounds_attr(p: ir.AttributeParser) -> stablehlo.LongBoundsAttr:
    """Only a spelling: what is read is the attribute that has the short one."""
    p.expect("<")
    p.expect_keyword("bounds")
    p.expect("=")
    p.expect("[")
    bounds = parse_dynamic_sizes(p)
    p.expect("]")
    p.expect(">")
    return stablehlo.TypeExtensionsAttr.get(bounds)  # type: ignore[return-value]


def print_long_bounds_attr(show: ir.Speller, item: stablehlo.LongBoundsAttr) -> str:
    return "<bounds = []>"


def parse_conv_dimension_numbers_attr(p: ir.AttributeParser) -> stablehlo.ConvDimensionNumbersAttr:
    from odsgen.hooks.stablehlo.convolution_syntax import parse_dimensions_attribute

    return parse_dimensions_attribute(p)


def print_conv_dimension_numbers_attr(show: ir.Speller, item: stablehlo.ConvDimensionNumbersAttr) -> str:
    from odsgen.hooks.stablehlo.convolution_syntax import print_dimensions_attribute

    return print_dimensions_attribute(item)


def parse_signature(p: ir.OpParser) -> ir.FunctionType:
    """`: (types) -> types`."""
    p.expect(":")
    return type_of_class(p, ir.FunctionType, "function type")


def print_signature(p: ir.OpPrinter, op: ir.Operation) -> str:
    return " : " + p.show.function_type([value.type for value in op.operands], [value.type for value in op.results])


def parse_constant(p: ir.OpParser) -> stablehlo.ConstantOp:
    """The value alone; or, where the result has another type, what the generic form has after the op's name."""
    attributes: dict[str, ir.Attribute] = {}
    if p.accept("("):
        p.expect(")")
        p.property_dictionary(attributes, frozenset(["value"]))
        p.attribute_dictionary(attributes)
        return p.create(stablehlo.ConstantOp, (), (), parse_signature(p).results, attributes)
    p.attribute_dictionary(attributes)
    start, value = p.pos, p.attribute()
    if not isinstance(value, ir.ElementsAttr):
        raise p.error("invalid kind of attribute specified", start)
    return p.create(stablehlo.ConstantOp, (), (), [value.type], {**attributes, "value": value})


def print_constant(p: ir.OpPrinter, op: stablehlo.ConstantOp) -> str:
    if op.value.type is op.output.type:
        return f"{p.attribute_dictionary(op, ['value'])} {p.show.spell(op.value)}"
    return f"() {p.property_dictionary(op)}{p.attribute_dictionary(op, ['value'])}{print_signature(p, op)}"


def parse_while(p: ir.OpParser) -> stablehlo.WhileOp:
    def assignment() -> tuple[ir.Argument, ir.Reference]:
        argument = p.argument()
        p.expect("=")
        return argument, p.operand()

    pairs, types = p.delimited("(", ")", assignment), []
    arguments, operands = [pair[0] for pair in pairs], [pair[1] for pair in pairs]
    if pairs:
        p.expect(":")
        types = p.type_list()
    for argument, value in zip(arguments, p.resolve_all(operands, types, p.op_offset), strict=True):
        argument.type = value.type
    attributes: dict[str, ir.Attribute] = {}
    p.attribute_dictionary(attributes, keyword=True)
    p.expect_keyword("cond")
    cond = p.region(arguments)
    p.expect_keyword("do")
    return p.create(stablehlo.WhileOp, operands, types, types, attributes, [cond, p.region(arguments)])


def print_while(p: ir.OpPrinter, op: stablehlo.WhileOp) -> str | None:
    types = [value.type for value in op.operands]
    if any([value.type for value in values] != types for values in (op.results, op.cond.arguments, op.body.arguments)):
        return None
    pairs = zip(op.body.arguments, op.operands, strict=True)
    head = f"({', '.join([f'{p.value(argument)} = {p.value(value)}' for argument, value in pairs])})"
    head += (f" : {p.types(types)}" if types else "") + p.attribute_dictionary(op, keyword=True)
    return f"{head}{p.newline}cond {p.region(op.cond, arguments=False)} do {p.region(op.body, arguments=False)}"


def argument_names_while(op: stablehlo.WhileOp) -> Iterator[tuple[ir.Value, str]]:
    return ((argument, "iterArg") for region in op.regions for argument in region.arguments)


def _can_be_applied(cls: type[ir.Operation]) -> bool:
    """Whether a reduction's region of just this op is written as `applies name`."""
    return "stablehlo.IsCommutative" in cls.traits


def _scalar(type: ir.Type) -> ir.Type:
    return ir.RankedTensorType.get((), type.element_type) if isinstance(type, ir.ShapedType) else type


def _parse_reduced(p: ir.OpParser) -> list[ir.Reference]:
    """`(%input init: %value), ...` as the inputs and then the initial values."""
    inputs, initial = [], []
    while p.accept("("):
        inputs.append(p.operand())
        p.expect_keyword("init")
        p.expect(":")
        initial.append(p.operand())
        p.expect(")")
        if not p.accept(","):
            break
    return inputs + initial


def _parse_applied(p: ir.OpParser) -> type[ir.Operation]:
    start, name = p.pos, p.keyword_or_string()
    cls = p.context.op_class(name)
    if cls is None or not _can_be_applied(cls):
        raise p.error(f"expected a commutative op of stablehlo with two operands, but found '{name}'", start)
    return cls


def _applying(p: ir.OpParser, cls: type[ir.Operation], type: ir.Type) -> ir.Region:
    block = ir.Block([type, type])
    block.append(combined := p._implied(cls, block.arguments, [type]))
    block.append(p._implied(stablehlo.ReturnOp, combined.results, ()))
    return ir.Region([block])


def _parse_reducer(p: ir.OpParser) -> ir.Region:
    p.expect_keyword("reducer")
    accumulated, new = [], []
    while p.accept("("):
        accumulated.append(p.argument(typed=True))
        p.expect(",")
        new.append(p.argument(typed=True))
        p.expect(")")
    return p.region(accumulated + new)


def parse_reduce(p: ir.OpParser) -> stablehlo.ReduceOp:
    operands = _parse_reduced(p)
    applied = _parse_applied(p) if p.accept_keyword("applies") else None
    p.expect_keyword("across")
    p.expect_keyword("dimensions")
    p.expect("=")
    attributes: dict[str, ir.Attribute] = {"dimensions": p.dense_array_body(ir.IntegerType.get(64))}
    p.attribute_dictionary(attributes)
    signature = parse_signature(p)
    if applied and not signature.inputs:
        raise p.error("expected the types of an input and its initial value", p.op_offset)
    body = _applying(p, applied, _scalar(signature.inputs[0])) if applied else _parse_reducer(p)
    p.match_types(operands, len(signature.inputs), p.op_offset)
    return p.create(stablehlo.ReduceOp, operands, signature.inputs, signature.results, attributes, [body])


def _applied(op: stablehlo.ReduceOp) -> ir.Operation | None:
    """The op in the region, if its name says all about the region."""
    arguments, inner = op.body.arguments, op.body.entry.operations
    if len(inner) != 2 or not _can_be_applied(type(inner[0])) or any(each._attributes.entries for each in inner):
        return None
    is_plain = tuple(inner[0].operands) == arguments and tuple(inner[1].operands) == inner[0].results
    types = {value.type for value in (*arguments, *inner[0].results)}
    return inner[0] if is_plain and types == {_scalar(op.operands[0].type)} else None


def print_reduce(p: ir.OpPrinter, op: stablehlo.ReduceOp) -> str:
    pairs = zip(op.inputs, op.init_values, strict=True)
    head = ", ".join([f"({p.value(input)} init: {p.value(initial)})" for input, initial in pairs])
    tail = f" across dimensions = {p.show.stripped(op.dimensions)}{p.attribute_dictionary(op, ['dimensions'])}"
    if applied := _applied(op):
        return f"{head} applies {applied.name}{tail}{print_signature(p, op)}"
    arguments, count = op.body.arguments, len(op.inputs)
    named = "".join([f"({p.argument(arguments[at])}, {p.argument(arguments[at + count])}) " for at in range(count)])
    body = p.region(op.body, arguments=False)
    return f"{head}{tail}{print_signature(p, op)}{p.newline} reducer{named} {body}"
