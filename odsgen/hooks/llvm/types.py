"""The syntax of the llvm dialect's types, and the types of their members."""

from __future__ import annotations

from odsgen import ir
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def member_type(container: ir.Type, position: Sequence[int]) -> ir.Type | None:
    for index in position:
        if isinstance(container, llvm.StructType) and 0 <= index < len(container.body):
            container = container.body[index]
        elif isinstance(container, llvm.ArrayType) and 0 <= index < container.size:
            container = container.element_type
        else:
            return None
    return container


def parse_nested_type(p: ir.AttributeParser) -> ir.Type:
    cls = llvm.DIALECT.types.get(p.peek_keyword())
    if cls is None:
        return p.type()
    p.descend()
    try:
        p.keyword()
        return cls._parse_body(p)
    finally:
        p.nesting -= 1


def print_nested_type(show: ir.Speller, type: ir.Type) -> str:
    text = show.spell(type)
    return text.removeprefix("!llvm.") if isinstance(type, ir.DialectType) else text


def parse_struct_body(p: ir.AttributeParser) -> tuple[tuple[ir.Type, ...], bool, str | None, bool]:
    identifier = p.optional_string()
    if identifier is not None:
        p.expect(",")
        if p.accept_keyword("opaque"):
            return (), False, identifier, True
    packed = p.accept_keyword("packed")
    return tuple(p.delimited("(", ")", lambda: parse_nested_type(p))), packed, identifier, False


def print_struct_body(
    show: ir.Speller, body: Sequence[ir.Type], packed: bool, identifier: str | None, opaque: bool
) -> str:
    name = "" if identifier is None else f"{show.string(identifier)}, "
    return name + ("opaque" if opaque else "packed " * packed + print_parameter_types(show, body, False))


def parse_parameter_types(p: ir.AttributeParser) -> tuple[tuple[ir.Type, ...], bool]:
    types: list[ir.Type] = []
    variadic = parse_parameters(p, lambda: types.append(parse_nested_type(p)))
    return tuple(types), variadic


def parse_parameters(p: ir.AttributeParser, read_one: Callable[[], None]) -> bool:
    """`(a, b)` or `(a, b, ...)`; says whether the dots are there."""
    p.expect("(")
    if p.accept(")"):
        return False
    while not (variadic := p.accept("...")):
        read_one()
        if not p.accept(","):
            break
    p.expect(")")
    return variadic


def print_parameter_types(show: ir.Speller, types: Sequence[ir.Type], variadic: bool) -> str:
    return f"({', '.join([print_nested_type(show, type) for type in types] + ['...'] * variadic)})"
