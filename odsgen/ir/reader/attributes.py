"""Reads attributes. The rarer kinds have readers of their own, which are imported when the input needs them."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import (
    ArrayAttr,
    BoolAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
)
from odsgen.ir.builtin.integers import literal_fits
from odsgen.ir.builtin.shaped import DYNAMIC, StridedLayoutAttr
from odsgen.ir.builtin.types import FloatType, IndexType, IntegerType
from odsgen.ir.enums import parse_enum, syntax_of
from odsgen.ir.reader import dialect_symbols, numbers
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scanner import BLANK, DIGITS
from odsgen.ir.reader.types import SHALLOW, TypeParser
from odsgen.limits import MAX_DIMENSION, MAX_NESTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from enum import Enum
    from typing import Any, TypeVar

    from odsgen.ir.builtin.affine import AffineMap
    from odsgen.ir.builtin.attributes import DenseArrayAttr
    from odsgen.ir.builtin.locations import Location
    from odsgen.ir.context import Context
    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.interned import Attribute, DialectAttribute, DialectType, Type

    DialectT = TypeVar("DialectT", bound=DialectType | DialectAttribute)
    EnumT = TypeVar("EnumT", bound=Enum)

# A guess at where a dictionary ends. A text is only remembered once the full reader has ended at the same place.
_USUAL_DICTIONARY = lazy_pattern(r"(\{[^{}\n]{0,2000}+(?:\{[^{}\n]{0,500}+\}[^{}\n]{0,2000}+){0,16}\})" + BLANK)
# The same for the attributes that hold no others, or only literals. A colon would give one of a dialect a type.
_FLAT_ATTRIBUTE = lazy_pattern(
    r'(affine_map<[^>\n]{0,500}+>[^>\n]{0,2000}+>|(?:array|strided)<[^<>\n]{0,2000}+>|\[[\w ,."@:+-]{0,2000}+\]'
    r"|(#)[\w.]++<[^<>\n#!]{0,2000}+>)" + BLANK + "(?(2)(?!:))"
)
_FLAT_STARTS = frozenset("as[#")

_I64 = IntegerType.get(64)
_F64 = FloatType.get("f64")
_CONSTANTS: dict[str, Attribute] = {"true": BoolAttr.get(True), "false": BoolAttr.get(False), "unit": UnitAttr.get()}
_ELEMENTS = frozenset({"dense", "dense_resource", "sparse"})
_KEYWORDS = frozenset({*_CONSTANTS, *_ELEMENTS, "affine_map", "affine_set", "loc"})
_OPENINGS = {"array": "<", "strided": "<", "distinct": "["}  # words that an op's syntax may also use by themselves


def is_attribute_keyword(word: str) -> bool:
    return word in _KEYWORDS or word in _OPENINGS


class AttributeParser(TypeParser):
    """Reads the types and attributes of one source, and keeps its aliases and resources."""

    __slots__ = (
        "_attributes_by_text",
        "_dictionaries_by_text",
        "_distinct",
        "alias_lengths",
        "alias_nesting",
        "attribute_aliases",
        "context",
        "remembered",
        "resources",
        "self_type",
        "symbol_body",
        "symbol_class",
        "type_aliases",
        "written_out",
        "written_out_length",
    )

    def __init__(self, source: Source, context: Context) -> None:
        super().__init__(source)
        self.context = context
        self.attribute_aliases: dict[str, Attribute] = {}
        self.type_aliases: dict[str, Type] = {}
        self.alias_nesting: dict[str, int] = {}  # how deep each alias goes, by its name with the sigil
        self.alias_lengths: dict[str, int] = {}  # and how much text it expands to
        self.written_out: dict[str, str] = {}  # texts that are kept, without their aliases
        self.written_out_length = 0
        self.symbol_class: object = None  # of the dialect's type or attribute that was begun last
        # If its name was written: the next token, and both ends of what follows the name.
        self.symbol_body: tuple[int, int, int] | None = None
        self.remembered: dict[str, Any] = {}  # by hooks, for as long as this source is read
        self.resources = source.resources
        self.self_type: Type | None = None  # what follows the colon after the dialect attribute being read
        self._distinct: dict[int, DistinctAttr] = {}
        self._attributes_by_text: dict[str, Attribute] = {}
        self._dictionaries_by_text: dict[str, DictionaryAttr] = {}

    def attribute(self, type: Type | None = None) -> Attribute:
        """Given a type, no `: type` is read after a literal."""
        first = self.peek()
        is_candidate = first in _FLAT_STARTS and type is None and self.nesting <= SHALLOW
        flat = _FLAT_ATTRIBUTE.match(self.text, self.pos) if is_candidate else None
        if flat is None:
            return self._read_attribute(first, type)
        attribute = self._attributes_by_text.get(flat[1])
        if attribute is not None:
            self.pos = flat.end()
            return attribute
        attribute = self._read_attribute(first, None)
        if self.pos == flat.end() and self.deepest_nesting < MAX_NESTING - SHALLOW:
            self._attributes_by_text[flat[1]] = attribute
        return attribute

    def _read_attribute(self, first: str, type: Type | None) -> Attribute:
        if first in DIGITS or (first == "-" and self.at("-")):
            return self._number(type)
        if first == '"':
            value = self.string()
            return StringAttr.get(value, type or self._optional_literal_type())
        if first == "#":
            return dialect_symbols.dialect_attribute(self, type)
        if first == "@":
            return self._symbol_reference()
        if first == "[" or (first == "{" and self.at("{")):
            self.descend()
            try:
                return self._array() if first == "[" else self._read_dictionary()
            finally:
                self.nesting -= 1
        word = self.peek_keyword()
        if word in _KEYWORDS or word in _OPENINGS:
            return self._keyword_attribute(word, type)
        if not self.at_type():
            raise self.unexpected("expected attribute value")
        return TypeAttr.get(self.type())

    def at_attribute(self) -> bool:
        """Unlike MLIR's test this knows `array<`, `strided<` and `distinct[`, so that what is printed reads back."""
        first = self.peek()
        if first in DIGITS or first in ('"', "@", "#", "[", "{", "-"):
            return self.at(first)
        word = self.peek_keyword()
        if word in _OPENINGS:
            return self.text.startswith(_OPENINGS[word], self.pos + len(word))
        return word in _KEYWORDS or self.at_type()

    def optional_attribute(self, type: Type | None = None) -> Attribute | None:
        return self.attribute(type) if self.at_attribute() else None

    def dictionary(self) -> DictionaryAttr:
        """`{a = 1, b}`."""
        match = None if self.nesting else _USUAL_DICTIONARY.match(self.text, self.pos)
        if match is None:
            return self._read_dictionary()
        dictionary = self._dictionaries_by_text.get(match[1])
        if dictionary is not None:
            self.pos = match.end()
            return dictionary
        dictionary = self._read_dictionary()
        if self.pos == match.end():
            self._dictionaries_by_text[match[1]] = dictionary
        return dictionary

    def unprefixed_type(self, dialect: str) -> Type:
        """Any type, where one of that dialect may be written without `!dialect.`."""
        from odsgen.ir.reader.dialect_symbols import unprefixed_type

        return unprefixed_type(self, dialect) or self.type()

    def stripped(self, cls: type[DialectT]) -> DialectT:
        """A type or attribute of that generated class, in full or without its name."""
        from odsgen.ir.support.syntax import stripped

        return stripped(self, cls)

    def dense_array_body(self, element_type: Type) -> DenseArrayAttr:
        """`[1, 2]`."""
        return numbers.dense_array_body(self, element_type)

    def affine_map(self) -> AffineMap:
        """`(d0)[s0] -> (d0 + s0)`, without `affine_map<...>` around it."""
        from odsgen.ir.reader.affine import bare_map

        return bare_map(self)

    def enum(self, cls: type[EnumT]) -> EnumT:
        """A member of a generated enum, as a type or attribute would have it."""
        return parse_enum(self, cls)

    def optional_enum(self, cls: type[EnumT]) -> EnumT | None:
        return parse_enum(self, cls) if self.peek_keyword() in syntax_of[cls].members else None

    def location(self) -> Location:
        """What stands inside `loc(...)`."""
        from odsgen.ir.reader.locations import location

        return location(self)

    def alias_definition(self) -> None:
        """`#name = attribute` or `!name = type`."""
        # A remembered text would hide how deep the alias goes.
        remembered, self.types_by_text = self.types_by_text, {}
        try:
            dialect_symbols.alias_definition(self)
        finally:
            self.types_by_text = remembered

    def file_metadata(self) -> None:
        """`{-# ... #-}`."""
        from odsgen.ir.reader.resources import file_metadata

        file_metadata(self)

    def _optional_encoding(self) -> Attribute | None:
        return None if self.peek_keyword() in _OPENINGS else self.optional_attribute()

    def _dialect_type(self) -> Type:
        return dialect_symbols.dialect_type(self)

    def _optional_literal_type(self) -> Type | None:
        return self.type() if self.accept(":") else None

    def _number(self, type: Type | None) -> Attribute:
        negative = self.accept("-")
        start = self.pos
        literal = self.peek_number()
        if not literal:
            raise self.unexpected("expected constant integer or floating point value")
        self.advance_to(start + len(literal))
        type = type or self._optional_literal_type() or (_F64 if "." in literal else _I64)
        if isinstance(type, FloatType):
            try:
                return FloatAttr.from_bits(type, numbers.float_bits(literal, negative, type))
            except ValueError as problem:
                raise self.syntax_error(str(problem), start) from None
        if "." in literal:
            raise self.syntax_error("floating point value not valid for specified type")
        if not isinstance(type, (IntegerType, IndexType)):
            raise self.syntax_error("integer literal not valid for specified type", start)
        if negative and isinstance(type, IntegerType) and type.is_unsigned:
            raise self.syntax_error("negative integer literal not valid for unsigned integer type", start)
        magnitude = self.integer_value(literal, start)
        if not literal_fits(magnitude, negative, type):
            raise self.syntax_error("integer constant out of range for attribute", start)
        return IntegerAttr.get(type, -magnitude if negative else magnitude)

    def _symbol_reference(self) -> SymbolRefAttr:
        root, nested = self.symbol_name(), []
        while self.at(":"):
            colon = self.pos
            self.accept(":")
            if not self.accept(":"):
                self.pos = colon
                break
            name = self.optional_symbol_name()
            if name is None:
                raise self.syntax_error("expected nested symbol reference identifier", self.pos)
            nested.append(name)
        return SymbolRefAttr.get(root, nested)

    def _array(self) -> ArrayAttr:
        self.expect("[")
        elements = [] if self.at("]") else self.comma_separated(self.attribute)
        if not self.accept("]"):
            raise self.unexpected("expected ',' or ']'")
        return ArrayAttr.get(elements)

    def _read_dictionary(self) -> DictionaryAttr:
        entries: dict[str, Attribute] = {}
        self.expect("{", "in attribute dictionary")
        more = not self.at("}")
        while more:
            start = self.pos
            name = self.optional_keyword() or self.optional_string()
            if name is None:
                raise self.unexpected("expected attribute name")
            if not name:
                raise self.syntax_error("expected valid attribute name", start)
            if name in entries:
                raise self.syntax_error(f"duplicate key '{name}' in dictionary attribute", start)
            entries[name] = self.attribute() if self.accept("=") else UnitAttr.get()
            more = self.accept(",")
        self.expect("}", "in attribute dictionary")
        return DictionaryAttr.get(entries)

    def _keyword_attribute(self, word: str, type: Type | None) -> Attribute:
        start = self.pos
        self.advance_to(start + len(word))
        if word in _CONSTANTS:
            return _CONSTANTS[word]
        if word == "array":
            return numbers.dense_array(self)
        if word == "strided":
            return self._strided_layout()
        if word == "distinct":
            return self._distinct_attribute(start, type)
        if word == "loc":
            self.expect("(", "in inline location")
            location = self.location()
            self.expect(")", "in inline location")
            return location
        if word in _ELEMENTS:
            from odsgen.ir.reader.elements import elements_attribute

            return elements_attribute(self, word, start, type)
        from odsgen.ir.reader.affine import affine_attribute

        return affine_attribute(self, word)

    def _strided_layout(self) -> StridedLayoutAttr:
        self.expect("<", "after 'strided'")
        strides, offset = self.delimited("[", "]", self._stride), 0
        if not self.accept(">"):
            self.expect(",")
            if not self.accept_keyword("offset"):
                raise self.unexpected("expected 'offset' after comma")
            self.expect(":", "after 'offset'")
            offset = self._stride()
            self.expect(">")
        return StridedLayoutAttr.get(offset, strides)

    def _stride(self) -> int:
        if self.accept("?"):
            return DYNAMIC
        start = self.pos
        negative = self.accept("-")
        magnitude = self.optional_unsigned()
        if magnitude is None or magnitude > MAX_DIMENSION:
            raise self.syntax_error("expected a 64-bit signed integer or '?'", start)
        return -magnitude if negative else magnitude

    def _distinct_attribute(self, start: int, type: Type | None) -> DistinctAttr:
        self.expect("[", "after 'distinct'")
        number = self.optional_unsigned()
        if number is None:
            raise self.unexpected("expected distinct ID")
        if number >> 64:
            raise self.syntax_error("expected an unsigned 64-bit integer")
        self.expect("]", "to close distinct ID")
        self.expect("<", "after distinct ID")
        self.descend()
        try:
            referenced = UnitAttr.get() if self.at(">") else self.attribute(type)
        finally:
            self.nesting -= 1
        self.expect(">", "to close distinct attribute")
        attribute = self._distinct.setdefault(number, DistinctAttr.create(referenced))
        attribute._written_id = number
        if attribute.referenced is not referenced:
            message = f"referenced attribute does not match previous definition: {attribute.referenced}"
            raise self.syntax_error(message, start)
        return attribute
