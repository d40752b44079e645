"""Directives for what an imported definition cannot take apart: syntax that is C++, and properties."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.imported import dialect_name_of
from odsgen.ir.reader.kept_text import STRING, as_first_spelt, without_aliases
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.writer.spelling import dialect_symbol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeVar

    Item = TypeVar("Item", bound=ir.Type | ir.Attribute)

_BRACKETS = lazy_pattern(STRING + r"|//[^\n]*|->|>=|[][<>(){}]")
_SYMBOL = rf"@(?:[A-Za-z_][\w$.]*|{STRING})"
_WORD = lazy_pattern(rf"{STRING}|{_SYMBOL}(?:::{_SYMBOL})*|[\w$.+-]+")
_OPENINGS = ("<", "[", "(", "{")


def parse_verbatim(p: ir.AttributeParser) -> str:
    """After the mnemonic, all that is left of the type or attribute."""
    if p.symbol_body is None or p.symbol_body[0] != p.pos:
        return as_first_spelt(p, p.symbol_class, _stripped_text(p))
    _, start, end = p.symbol_body
    return as_first_spelt(p, p.symbol_class, _take(p, start, end)).rstrip()


def print_verbatim(show: ir.Speller, text: str) -> str:
    start = len(text) - len(text.lstrip())
    is_one_piece = not text or _piece_end(text, start) == len(text)
    return show.verbatim(text) if is_one_piece else show.only_after_name(show.verbatim(text))


def _stripped_text(p: ir.AttributeParser) -> str:
    """What stands for a type or attribute whose name is left out."""
    end, first = _piece_end(p.text, p.pos), p.peek()
    if end is None:
        is_open = first in _OPENINGS
        raise p.error("this bracket is never closed" if is_open else "expected the parameters of a type or attribute")
    return ("" if first in (*_OPENINGS, "@") else " ") + _take(p, p.pos, end)


def _piece_end(text: str, position: int) -> int | None:
    """The end of what can stand without a name: something in brackets, or one word, string or symbol."""
    if not text.startswith(_OPENINGS, position):
        word = _WORD.match(text, position)
        return word.end() if word else None
    unclosed: list[str] = []
    while mark := _BRACKETS.search(text, position):
        position = mark.end()
        if mark[0] in _OPENINGS:
            unclosed.append(mark[0])
        elif mark[0] in ">])}" or (mark[0] == ">=" and unclosed[-1] == "<" and text[mark.start() - 1] != " "):
            unclosed.pop()
            if not unclosed:
                return mark.start() + 1
    return None


def _take(p: ir.AttributeParser, start: int, end: int) -> str:
    p.advance_to(end)
    return without_aliases(p, p.text[start:end], start)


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
        body = print_verbatim(p.show, item.data[len(name.partition(".")[2]) :])
        return body if body and not p.show.needs_name(body) else p.show.spell(item)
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
    if len(names.elements) != len(values):
        raise p.decline()
    pairs = zip(names.elements, values, strict=True)
    entries = [f"{p.show.spell(name)} = {p.value(value)}" for name, value in pairs]
    return f" {{{', '.join(entries)}}}" if entries else ""
