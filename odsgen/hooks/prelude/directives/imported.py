"""Directives for what an imported definition cannot take apart: syntax that is C++, and properties."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.imported import dialect_name_of
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.writer.spelling import dialect_symbol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    Item = TypeVar("Item", bound=ir.Type | ir.Attribute)

_STRING = r'"(?:[^"\\\n]|\\.)*"'
# The end of `!dialect.mnemonic` or of `!dialect<mnemonic`; a group for the blanks after each.
_AFTER_NAME = lazy_pattern(r"[!#][\w$]+(?:\.[\w$.]+(\s*)|<\s*[\w$.]+(\s*))\Z")
_BRACKETS = lazy_pattern(_STRING + r"|->|>=|[][<>(){}]")
_WORD = lazy_pattern(_STRING + r"|[\w$.+-]+")
_ALIAS = lazy_pattern(_STRING + r"|([!#])([A-Za-z_$][\w$]*)(?![\w$.<])")
_LOOK_BEHIND = 200


def parse_verbatim(p: ir.AttributeParser) -> str:
    """The mnemonic has been read, if there is one; how it was written says where the text ends."""
    name = _AFTER_NAME.search(p.text, max(0, p.pos - _LOOK_BEHIND), p.pos)
    if name is None:
        return _stripped_text(p)
    if name[2] is not None:
        return (" " if name[2] else "") + _take(p, _closing(p, p.pos)).rstrip()
    return _take(p, _closing(p, p.pos + 1) + 1) if p.peek() == "<" and not name[1] else ""


def print_verbatim(show: ir.Speller, text: str) -> str:
    return show.verbatim(text)


def _stripped_text(p: ir.AttributeParser) -> str:
    """What stands for a type or attribute whose name is left out: something in brackets, or one word."""
    if p.peek() and p.peek() in "<[({":
        return _take(p, _closing(p, p.pos + 1) + 1)
    if word := _WORD.match(p.text, p.pos):
        return " " + _take(p, word.end())
    raise p.error("expected the parameters of a type or attribute")


def _closing(p: ir.AttributeParser, position: int) -> int:
    """The offset of the first closing bracket that was not opened after `position`."""
    depth = 0
    while mark := _BRACKETS.search(p.text, position):
        position = mark.end()
        if mark[0] in "<[({":
            depth += 1
        elif mark[0] in ">])}" or (mark[0] == ">=" and p.text[mark.start() - 1] != " "):
            if depth == 0:
                return mark.start()
            depth -= 1
    raise p.error("this bracket is never closed")


def _take(p: ir.AttributeParser, end: int) -> str:
    """The text up to `end`, with aliases written out, as their definitions will not be printed."""
    text = p.text[p.pos : end]
    p.advance_to(end)
    pieces, done = [], 0
    while found := _ALIAS.search(text, done):
        meant = (p.type_aliases if found[1] == "!" else p.attribute_aliases).get(found[2] or "")
        pieces += [text[done : found.start()], found[0] if meant is None else str(meant)]
        done = found.end()
    return "".join(pieces) + text[done:]


def parse_stripped_type(p: ir.OpParser, name: str) -> ir.Type:
    return p.type() if p.peek() == "!" else _parse_stripped(p, name, ir.OpaqueType.get, ir.parse_type)


def parse_stripped_attr(p: ir.OpParser, name: str) -> ir.Attribute:
    return p.attribute() if p.peek() == "#" else _parse_stripped(p, name, ir.OpaqueAttr.get, ir.parse_attribute)


def _parse_stripped(
    p: ir.OpParser, name: str, make_opaque: Callable[[str, str], Item], parse_full: Callable[[str, ir.Context], Item]
) -> Item:
    """Puts `name`, which is `!dialect.mnemonic` or `#dialect.mnemonic`, back in front of what is written."""
    dialect, _, mnemonic = name[1:].partition(".")
    start, data = p.pos, mnemonic + _stripped_text(p)
    if p.context.dialect(dialect) is None:
        return make_opaque(dialect, data)
    try:
        return parse_full(dialect_symbol(name[0], dialect, data), p.context)
    except ir.ParseError:
        raise p.error(f"expected the parameters of {name}", start) from None


def print_stripped_type(p: ir.OpPrinter, op: ir.Operation, item: ir.Type | ir.Attribute | None, name: str) -> str:
    if item is None:
        return ""
    if isinstance(item, (ir.OpaqueType, ir.OpaqueAttr)) and dialect_name_of(item) == name:
        return p.show.verbatim(item.data[len(name.partition(".")[2]) :]) or p.show.spell(item)
    return p.show.stripped(item)


print_stripped_attr = print_stripped_type


def parse_unit_prop(p: ir.OpParser) -> ir.Attribute:
    return ir.UnitAttr.get()


def print_unit_prop(p: ir.OpPrinter, op: ir.Operation, flag: ir.Attribute) -> str:
    return ""


def parse_optional_int_prop(p: ir.OpParser) -> ir.ArrayAttr:
    if p.accept_keyword("none"):
        return ir.ArrayAttr.get(())
    return ir.ArrayAttr.get([ir.IntegerAttr.get(ir.IntegerType.get(64), p.signed_integer(64))])


def print_optional_int_prop(p: ir.OpPrinter, op: ir.Operation, held: ir.ArrayAttr) -> str:
    return p.show.without_type(held.elements[0]) if held.elements else "none"


def parse_named_operands(p: ir.OpParser) -> tuple[list[ir.Reference], ir.ArrayAttr]:
    def entry() -> tuple[ir.StringAttr, ir.Reference]:
        name = ir.StringAttr.get(p.string())
        p.expect("=")
        return name, p.operand()

    entries = p.delimited("{", "}", entry) if p.at("{") else []
    return [operand for _, operand in entries], ir.ArrayAttr.get([name for name, _ in entries])


def print_named_operands(p: ir.OpPrinter, op: ir.Operation, values: Sequence[ir.Value], names: ir.ArrayAttr) -> str:
    pairs = zip(names.elements, values, strict=False)
    entries = [f"{p.show.spell(name)} = {p.value(value)}" for name, value in pairs]
    return f" {{{', '.join(entries)}}}" if entries else ""
