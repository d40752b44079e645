"""Reads locations."""

from __future__ import annotations

from odsgen.ir.builtin.locations import FileLineColLoc, Location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.reader.attributes import AttributeParser


def location(parser: AttributeParser) -> Location:
    """Reads what stands inside `loc(...)`."""
    if parser.at("#"):
        attribute = parser.attribute()
        if not isinstance(attribute, Location):
            raise parser.syntax_error(f"expected location attribute, but got {attribute}")
        return attribute
    name = parser.optional_string()
    if name is not None:
        if parser.accept(":"):
            return _file_range(parser, name)
        if not parser.accept("("):
            return Location.name(name)
        child = _nested(parser)
        parser.expect(")", "after child location of NameLoc")
        return Location.name(name, child)
    if parser.accept_keyword("unknown"):
        return Location.unknown()
    if parser.accept_keyword("callsite"):
        return _call_site(parser)
    if parser.accept_keyword("fused"):
        return _fused(parser)
    raise parser.unexpected("expected location instance")


def _nested(parser: AttributeParser) -> Location:
    parser.descend()
    try:
        return location(parser)
    finally:
        parser.nesting -= 1


def _file_range(parser: AttributeParser, name: str) -> Location:
    line = _number(parser, "line")
    if not parser.accept(":"):
        return FileLineColLoc.get(name, line, 0)
    column = _number(parser, "column")
    if not parser.accept_keyword("to"):
        return FileLineColLoc.get(name, line, column)
    end_line = _number(parser, "line") if parser.peek_number() else line
    if not parser.accept(":"):
        raise parser.unexpected("expected either integer or `:` post `to` in FileLineColRange")
    return FileLineColLoc.get(name, line, column, end_line, _number(parser, "column"))


def _number(parser: AttributeParser, what: str) -> int:
    start = parser.pos
    value = parser.optional_unsigned()
    if value is None or value >> 32:
        parser.pos = start
        raise parser.unexpected(f"expected integer {what} number in FileLineColRange")
    return value


def _call_site(parser: AttributeParser) -> Location:
    parser.expect("(", "in callsite location")
    callee = _nested(parser)
    if not parser.accept_keyword("at"):
        raise parser.unexpected("expected 'at' in callsite location")
    caller = _nested(parser)
    parser.expect(")", "in callsite location")
    return Location.callsite(callee, caller)


def _fused(parser: AttributeParser) -> Location:
    metadata = None
    parser.descend()
    try:
        if parser.accept("<"):
            metadata = parser.attribute()
            parser.expect(">", "after fused location metadata")
        return Location.fused(parser.delimited("[", "]", lambda: location(parser), "in fused location"), metadata)
    finally:
        parser.nesting -= 1
