"""Directives for syntax that many dialects write in C++."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives import functions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

_VISIBILITY = "sym_visibility"


def parse_function(
    p: ir.OpParser, attributes: dict[str, ir.Attribute]
) -> tuple[ir.StringAttr, ir.TypeAttr, ir.ArrayAttr | None, ir.ArrayAttr | None, ir.Region]:
    if visibility := functions.parse_visibility(p):
        attributes[_VISIBILITY] = visibility
    name, arguments = ir.StringAttr.get(p.symbol_name()), list[ir.Argument]()
    signature = functions.parse_function_signature(p, arguments)
    functions.parse_function_attributes(p, attributes)
    return name, *signature, functions.parse_function_body(p, arguments)


def print_function(
    p: ir.OpPrinter,
    op: ir.Operation,
    name: ir.StringAttr,
    type: ir.TypeAttr,
    argument_attributes: ir.ArrayAttr | None,
    result_attributes: ir.ArrayAttr | None,
    body: ir.Region,
    attributes: dict[str, ir.Attribute],
) -> str:
    signature, visibility = type.value, attributes.pop(_VISIBILITY, None)
    words = {None: ""} | {ir.StringAttr.get(word): word for word in ("public", "private", "nested")}
    if not (
        visibility in words
        and isinstance(signature, ir.FunctionType)
        and (not body.blocks or tuple(argument.type for argument in body.arguments) == signature.inputs)
        and (not argument_attributes or len(argument_attributes.elements) == len(signature.inputs))
        and (not result_attributes or len(result_attributes.elements) == len(signature.results))
    ):
        raise p.decline()
    head = functions.print_function_signature(p, op, type, argument_attributes, result_attributes, body.arguments)
    pieces = (
        words[visibility],
        p.show.symbol_name(name.value) + head,
        functions.print_function_attributes(p, op, attributes),
        functions.print_function_body(p, op, body.arguments, body),
    )
    return " ".join(filter(None, pieces))


def parse_one_type(p: ir.OpParser, values: Sequence[ir.Reference]) -> list[ir.Type]:
    return [p.type()] * len(values)


def print_one_type(p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], types: Sequence[ir.Type]) -> str:
    if len(set(types)) != 1:
        raise p.decline()
    return p.show.spell(types[0])


def parse_dimensions(p: ir.AttributeParser) -> tuple[tuple[int, ...], ir.Type]:
    return tuple(p.dimensions()), p.type()


def print_dimensions(show: ir.Speller, sizes: Sequence[int], element: ir.Type) -> str:
    return "".join(["?x" if size == ir.DYNAMIC else f"{size}x" for size in sizes]) + show.spell(element)


def parse_unprefixed_type(p: ir.AttributeParser, dialect: str) -> ir.Type:
    return p.unprefixed_type(dialect)


def print_unprefixed_type(show: ir.Speller, type: ir.Type, dialect: str) -> str:
    text = show.spell(type)
    return text.removeprefix(f"!{dialect}.") if isinstance(type, ir.DialectType) else text


def parse_shadowing_region(p: ir.OpParser, values: Sequence[ir.Reference], types: Sequence[ir.Type]) -> ir.Region:
    p.match_types(values, len(types))
    arguments = [ir.Argument(*value) for value in values]
    for argument, type in zip(arguments, types, strict=True):
        argument.type = type
    return p.isolated_region(arguments)


def print_shadowing_region(
    p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], types: Sequence[ir.Type], region: ir.Region
) -> str:
    if len(set(values)) < len(values) or [argument.type for argument in region.arguments] != list(types):
        raise p.decline()
    p.shadow(region, values)
    return p.region(region, arguments=False)
