"""The syntax of the llvm dialect's types."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm import members
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

_AROUND, _BODIES = "llvm: the structs being read", "llvm: the body of each struct"
_IS_RECURSIVE = "llvm: a struct was named inside itself"


def member_type(container: ir.Type, position: Sequence[int]) -> ir.Type | None:
    """Stored modules call it here. It is no alias, as `members` may still be loading."""
    return members.member_type(container, position)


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
    is_short = members.is_compatible(type) and not isinstance(type, llvm.PPCFP128Type)  # MLIR counts that as builtin.
    return text.removeprefix("!llvm.") if is_short else text


def parse_wrapped(p: ir.AttributeParser, bits: int) -> int:
    number = p.integer()
    return number + (1 << bits) if -(1 << bits - 1) <= number < 0 else number


def print_wrapped(show: ir.Speller, number: int, bits: int) -> str:
    return str(number)


def parse_recursive_struct_body(p: ir.AttributeParser) -> tuple[Sequence[ir.Type], bool, str | None, bool, bool]:
    start, name = p.pos, p.optional_string()
    if name is None:
        if p.at_keyword("opaque"):
            raise p.error("only a struct with a name can be opaque")
        return *_parse_members(p), None, False, False
    around: set[str] = p.remembered.setdefault(_AROUND, set())
    if p.at(">"):
        if name not in around:
            raise p.error("a struct without a body can only stand inside the struct of that name", start)
        p.remembered[_IS_RECURSIVE] = True
        return (), False, name, False, True
    if name in around:
        raise p.error("inside itself, a struct is written with only its name", start)
    p.expect(",")
    opaque = p.accept_keyword("opaque")
    around.add(name)
    try:
        body, packed = ((), False) if opaque else _parse_members(p)
    finally:
        around.remove(name)
        if not around and p.remembered.pop(_IS_RECURSIVE, False):
            p.types_by_text.clear()  # What was a type in there is none out here.
    outline = [members.outline(type) for type in body], packed, opaque
    if p.remembered.setdefault(_BODIES, {}).setdefault(name, outline) != outline:
        raise p.error("a struct of this name was already used with a different body", start)
    return body, packed, name, opaque, False


def _parse_members(p: ir.AttributeParser) -> tuple[Sequence[ir.Type], bool]:
    packed = p.accept_keyword("packed")
    return p.delimited("(", ")", lambda: parse_nested_type(p)), packed


def print_recursive_struct_body(
    show: ir.Speller, body: Sequence[ir.Type], packed: bool, identifier: str | None, opaque: bool, recursive: bool
) -> str:
    pieces = [] if identifier is None else [show.string(identifier)]
    if not recursive:
        pieces.append("opaque" if opaque else "packed " * packed + print_parameter_types(show, body, False))
    return ", ".join(pieces)


def parse_struct_body(p: ir.AttributeParser) -> tuple[Sequence[ir.Type], bool, str | None, bool]:
    return parse_recursive_struct_body(p)[:-1]


def print_struct_body(
    show: ir.Speller, body: Sequence[ir.Type], packed: bool, identifier: str | None, opaque: bool
) -> str:
    return print_recursive_struct_body(show, body, packed, identifier, opaque, False)


def parse_target_parameters(p: ir.AttributeParser) -> tuple[list[ir.Type], list[int]]:
    types, integers = list[ir.Type](), list[int]()
    while p.accept(","):
        if integers or p.peek_number() or p.at("-"):
            integers.append(parse_wrapped(p, 32))
        else:
            types.append(parse_nested_type(p))
    return types, integers


def print_target_parameters(show: ir.Speller, types: Sequence[ir.Type], integers: Sequence[int]) -> str:
    return "".join([f", {text}" for text in (*map(show.spell, types), *map(str, integers))])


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
