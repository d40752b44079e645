"""Reads what starts with `!` or `#`: aliases, and the types and attributes of dialects."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import OpaqueAttr
from odsgen.ir.builtin.locations import Location
from odsgen.ir.builtin.types import OpaqueType
from odsgen.ir.context import UPSTREAM_DIALECTS
from odsgen.ir.diagnostics.errors import ParseError
from odsgen.ir.diagnostics.hook_faults import note_reading
from odsgen.ir.interned import Interned, TypedAttr
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.limits import MAX_EXPANSION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import TypeVar

    from odsgen.ir.context import Dialect
    from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type
    from odsgen.ir.reader.attributes import AttributeParser

    Item = TypeVar("Item", Type, Attribute)
    DialectItem = TypeVar("DialectItem", DialectType, DialectAttribute)

_NAME = lazy_pattern(r"\d+|(?!-\})[A-Za-z$._-][\w$.-]*")
_BODY_PUNCTUATION = lazy_pattern(r'->|[][<>(){}"\0]')
_ALIAS_USE = lazy_pattern(r"[!#][\w$-]+")
_OPENING = {">": "<", "]": "[", ")": "(", "}": "{"}


class _Symbol:
    """`!dialect.data` or `!dialect<data>`, with where it and its data start."""

    __slots__ = ("data", "data_start", "dialect", "end", "start")

    def __init__(self, parser: AttributeParser, name: str, start: int) -> None:
        """Reads the symbol whose sigil is at `start`, or would be there if it were written in full."""
        text = parser.text
        self.dialect, dot, _ = name.partition(".")
        self.start = start
        self.data_start = start + len(self.dialect) + 2
        end = start + 1 + len(name)
        if text.startswith("<", end):
            end = _body_end(parser, end)
        self.end = end if dot else end - 1
        self.data = text[self.data_start : self.end]
        if dot:
            self.start = self.data_start
        parser.advance_to(end)


def dialect_type(parser: AttributeParser) -> Type:
    name = _peek_name(parser, "expected non-function type")
    if _is_alias(parser, name):
        return _alias(parser, name, parser.type_aliases)
    symbol = _Symbol(parser, name, parser.pos)
    dialect = parser.context.dialect(symbol.dialect)
    try:
        if dialect is not None and (known := _registered(parser, symbol, "type", dialect.types, dialect)):
            return known
        _check_unregistered(parser, symbol, "type")
        return OpaqueType.get(symbol.dialect, _kept_text(parser, symbol))
    except ValueError as problem:
        raise parser.syntax_error(str(problem), symbol.start) from None


def unprefixed_type(parser: AttributeParser, name: str) -> Type | None:
    """A type of dialect `name` that is written without `!name.`, if one is next."""
    dialect, mnemonic = parser.context.dialect(name), parser.peek_keyword()
    if dialect is None or mnemonic not in dialect.types:
        return None
    symbol = _Symbol(parser, f"{name}.{mnemonic}", parser.pos - len(f"!{name}."))
    try:
        return _registered(parser, symbol, "type", dialect.types, dialect)
    except ValueError as problem:
        raise parser.syntax_error(str(problem), symbol.start) from None


def dialect_attribute(parser: AttributeParser, expected_type: Type | None) -> Attribute:
    name = _peek_name(parser, "expected attribute value")
    if _is_alias(parser, name):
        result = _alias(parser, name, parser.attribute_aliases)
    else:
        symbol = _Symbol(parser, name, parser.pos)
        result = _attribute_of(parser, symbol, parser.type() if parser.accept(":") else expected_type)
    if expected_type is not None and isinstance(result, TypedAttr) and result.type is not expected_type:
        message = f"attribute type different than expected: expected '{expected_type}', but got '{result.type}'"
        raise parser.syntax_error(message)
    return result


def alias_definition(parser: AttributeParser) -> None:
    sigil = parser.peek()
    kind = "type" if sigil == "!" else "attribute"
    name = _peek_name(parser, "expected an alias name")
    if name in (parser.type_aliases if sigil == "!" else parser.attribute_aliases):
        raise parser.syntax_error(f"redefinition of {kind} alias id '{name}'")
    if "." in name:
        raise parser.syntax_error(f"{kind} names with a '.' are reserved for dialect-defined names")
    parser.advance_to(parser.pos + 1 + len(name))
    parser.expect("=", f"in {kind} alias definition")
    parser.deepest_nesting, start = 0, parser.pos
    if sigil == "!":
        parser.type_aliases[name] = parser.type()
    else:
        parser.attribute_aliases[name] = parser.attribute()
    parser.alias_nesting[sigil + name] = parser.deepest_nesting
    if sigil == "!" or not isinstance(parser.attribute_aliases[name], Location):  # Those are printed as aliases.
        _limit_expansion(parser, sigil + name, start)


def _limit_expansion(parser: AttributeParser, alias: str, start: int) -> None:
    """Sixty aliases that each name the last one twice would print more text than any machine holds."""
    written, lengths = parser.text[start : parser.pos], parser.alias_lengths
    used = _ALIAS_USE.finditer(written) if "#" in written or "!" in written else ()
    length = lengths[alias] = len(written) + sum(lengths.get(use[0], 0) for use in used)
    if length > MAX_EXPANSION + len(parser.text):
        message = f"alias '{alias}' grows the text by more than the limit of {MAX_EXPANSION:,} characters"
        raise parser.syntax_error(message, start)


def _peek_name(parser: AttributeParser, complaint: str) -> str:
    match = _NAME.match(parser.text, parser.pos + 1)
    if match is None:
        raise parser.unexpected(complaint)
    return match[0]


def _is_alias(parser: AttributeParser, name: str) -> bool:
    return "." not in name and not parser.text.startswith("<", parser.pos + 1 + len(name))


def _alias(parser: AttributeParser, name: str, aliases: Mapping[str, Item]) -> Item:
    # What an alias stands for counts towards the limit, or a chain of aliases could nest without bound.
    levels = parser.alias_nesting.get(parser.peek() + name, 0)
    parser.descend(levels)
    parser.nesting -= levels
    parser.advance_to(parser.pos + 1 + len(name))
    if name not in aliases:
        raise parser.unexpected(f"undefined symbol alias id '{name}'")
    return aliases[name]


def _body_end(parser: AttributeParser, start: int) -> int:
    """The offset just past the `>` that matches the `<` at `start`."""
    parser.pos = position = start
    unclosed: list[str] = []
    while match := _BODY_PUNCTUATION.search(parser.text, position):
        mark, position = match[0], match.end()
        if mark == '"':
            parser.pos = match.start()  # where MLIR places a later error
            position = parser.string_end(parser.pos)
        elif mark == ">" and unclosed[-1] == "(" and parser.text.startswith("=", position):
            continue  # A comparison in an integer set.
        elif mark in _OPENING:
            if unclosed[-1] != _OPENING[mark]:
                break
            unclosed.pop()
            if not unclosed:
                return position
        elif mark == "\0":
            break
        elif mark != "->":
            unclosed.append(mark)
    raise parser.syntax_error(f"unbalanced '{unclosed[-1]}' character in pretty dialect name")


def _attribute_of(parser: AttributeParser, symbol: _Symbol, self_type: Type | None) -> Attribute:
    dialect = parser.context.dialect(symbol.dialect)
    outer_self_type, parser.self_type = parser.self_type, self_type
    try:
        if dialect is not None:
            known = _registered(parser, symbol, "attribute", dialect.attributes, dialect)
            if known is not None:
                return known
        _check_unregistered(parser, symbol, "attribute")
        return OpaqueAttr.get(symbol.dialect, _kept_text(parser, symbol), self_type)
    except ValueError as problem:
        raise parser.syntax_error(str(problem), symbol.start) from None
    finally:
        parser.self_type = outer_self_type


def _registered(
    parser: AttributeParser, symbol: _Symbol, kind: str, classes: Mapping[str, type[DialectItem]], dialect: Dialect
) -> DialectItem | None:
    """Has the dialect's class read the symbol's data. `None` if a partial dialect leaves this one out."""
    parser.descend()
    resume, prefix = parser.pos, parser.error_prefix
    parser.error_prefix = ""
    try:
        parser.advance_to(symbol.data_start)
        start = parser.pos
        mnemonic = parser.peek_keyword()
        if mnemonic in classes:
            parser.advance_to(start + len(mnemonic))
            parser.symbol_class = classes[mnemonic]
            parser.symbol_body = parser.pos, start + len(mnemonic), symbol.end
            item = _body(parser, symbol, classes[mnemonic], resume)
            if not isinstance(item, Interned):
                problem = f"the parse hook of '{symbol.dialect}.{mnemonic}' must return the {kind}, but got {item!r}"
                raise parser.syntax_error(problem, start)
            return item
        if parser.at('"') and (cls := classes.get(parser.string())):
            from odsgen.ir.generic_symbols import read_generic

            generic: DialectItem = read_generic(parser, cls)
            return generic
        parser.pos = start
        if dialect.partial or dialect.opaque:
            return None
        if not mnemonic:
            raise parser.syntax_error("expected valid keyword")
        # MLIR's message for a type has two spaces, and users' tests match on it.
        spaced = " type" if kind == "type" else kind
        raise parser.syntax_error(f"unknown {spaced} `{mnemonic}` in dialect `{symbol.dialect}`")._suggesting(
            mnemonic, classes
        )
    except Exception as error:
        note_reading(error, f"this {kind}", parser.source, symbol.start)
        raise
    finally:
        parser.pos, parser.error_prefix = resume, prefix
        parser.nesting -= 1


def _body(parser: AttributeParser, symbol: _Symbol, cls: type[DialectItem], resume: int) -> DialectItem:
    """Reads from the whole text, where errors have their places. But what follows the symbol is no part of it.

    The exception is an attribute's `: type`, which ends at `resume`: as in MLIR, a format that needs it may take it.
    """
    text, start = parser.text, parser.pos
    parser.advance_to(symbol.end)
    next_token, parser.pos = parser.pos, start
    error = with_type = None
    try:
        item = cls._parse_body(parser)
        if parser.pos <= next_token:
            return item
        with_type = item if parser.pos == resume else None
    except (ParseError, ValueError) as problem:
        if parser.pos <= next_token:
            raise
        error = problem
    parser.text, parser.pos = text[start : symbol.end], 0
    try:
        return cls._parse_body(parser)
    except (ParseError, ValueError):
        if with_type is not None:
            return with_type
        parser.text, parser.pos = text, next_token
        raise error or parser.unexpected(f"'{symbol.dialect}.{cls.mnemonic}' is not complete") from None
    finally:
        parser.text = text


def _kept_text(parser: AttributeParser, symbol: _Symbol) -> str:
    """As it is written only where MLIR too would keep it so: in a dialect that neither knows."""
    is_known = parser.context.dialect(symbol.dialect) is not None
    if not (is_known or (parser.alias_nesting and symbol.dialect in UPSTREAM_DIALECTS.split())):
        return symbol.data
    from odsgen.ir.reader.kept_text import as_first_spelt, without_aliases

    text = without_aliases(parser, symbol.data, symbol.start)
    return as_first_spelt(parser, symbol.dialect, text) if is_known else text


def _check_unregistered(parser: AttributeParser, symbol: _Symbol, kind: str) -> None:
    dialect = parser.context.dialect(symbol.dialect)
    if not (parser.context.allow_unregistered_dialects or (dialect and dialect.opaque)):
        mnemonic = _NAME.match(symbol.data)
        name = f"{symbol.dialect}.{mnemonic[0]}" if mnemonic else symbol.dialect
        raise parser.syntax_error(parser.context.unregistered_advice(kind, name), symbol.start)
