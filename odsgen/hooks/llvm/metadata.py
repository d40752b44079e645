"""The syntax of the llvm dialect's attributes: DWARF expressions, type descriptors and ranges."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.llvm.types import parse_wrapped
from odsgen.ir import support
from odsgen.ir.builtin.integers import spell_integer, to_signed
from odsgen_dialects import llvm

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def is_fused(location: ir.Attribute) -> bool:
    return isinstance(location, ir.FusedLoc)


def parse_operations(p: ir.AttributeParser) -> list[llvm.DIExpressionElemAttr]:
    if not p.accept("["):
        return []
    operations = p.comma_separated(lambda: support.stripped(p, llvm.DIExpressionElemAttr))
    p.expect("]")
    return operations


def print_operations(show: ir.Speller, operations: Sequence[llvm.DIExpressionElemAttr]) -> str:
    texts = [print_operation(show, each.opcode, each.arguments) for each in operations]
    return f"[{', '.join(texts)}]" if texts else ""


def parse_operation(p: ir.AttributeParser) -> tuple[llvm.DwarfOperation, list[int]]:
    opcode = p.enum(llvm.DwarfOperation)
    if not p.accept("("):
        return opcode, []
    arguments = [parse_wrapped(p, 64)]
    while p.accept(","):
        is_encoding = opcode is llvm.DwarfOperation.DW_OP_LLVM_convert and p.peek_keyword()
        arguments.append(p.enum(llvm.DwarfEncoding).value if is_encoding else parse_wrapped(p, 64))
    p.expect(")")
    return opcode, arguments


def print_operation(show: ir.Speller, opcode: llvm.DwarfOperation, arguments: Sequence[int]) -> str:
    texts = [str(argument) for argument in arguments]
    if opcode is llvm.DwarfOperation.DW_OP_LLVM_convert and len(arguments) == 2:
        texts[1] = next((str(each) for each in llvm.DwarfEncoding if each.value == arguments[1]), texts[1])
    return f"{opcode!s}({', '.join(texts)})" if texts else str(opcode)


def parse_type_descriptor(p: ir.AttributeParser) -> tuple[str, list[llvm.TBAAMemberAttr]]:
    name, members, keys = "", [], ("id", "members")
    for key in support.struct_keys(p, keys, keys):
        if key == "id":
            name = p.string()
        else:
            members = p.delimited("{", "}", lambda: support.stripped(p, llvm.TBAAMemberAttr))
    return name, members


def print_type_descriptor(show: ir.Speller, name: str, members: Sequence[llvm.TBAAMemberAttr]) -> str:
    return f"id = {show.string(name)}, members = {{{', '.join([show.stripped(member) for member in members])}}}"


def parse_range(p: ir.AttributeParser) -> tuple[int, int, int]:
    width = support.type_of_class(p, ir.IntegerType, "integer").width
    p.expect(",")
    lower = p.integer()
    p.expect(",")
    return width, to_signed(lower, width), to_signed(p.integer(), width)


def print_range(show: ir.Speller, width: int, lower: int, upper: int) -> str:
    return f"i{width}, {spell_integer(lower)}, {spell_integer(upper)}"
