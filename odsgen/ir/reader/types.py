"""Reads types."""

from __future__ import annotations

from odsgen.ir.builtin.shaped import (
    DYNAMIC,
    BaseMemRefType,
    EncodingError,
    LayoutAttr,
    MemRefType,
    RankedTensorType,
    UnrankedMemRefType,
    UnrankedTensorType,
    VectorType,
)
from odsgen.ir.builtin.types import (
    FLOAT_WIDTHS,
    ComplexType,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    NoneType,
    TupleType,
)
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scanner import BLANK, DIGITS, Scanner
from odsgen.limits import MAX_DIMENSION, MAX_INTEGER_WIDTH, MAX_NESTING

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from odsgen.ir.diagnostics.errors import ParseError
    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.interned import Attribute, Type

# A guess at where a type ends. A text is only remembered once the full reader has ended at the same place.
USUAL_TYPE = r"!?[\w$.]++(?:<[^<>\n]*+(?:<[^<>\n]*+>[^<>\n]*+){0,8}>|(?![-<]))"
_LIST = r"\([^()\n]{0,2000}+\)"
_USUAL_TYPE = lazy_pattern(rf"((?:{_LIST} -> |){USUAL_TYPE}|{_LIST} -> {_LIST}){BLANK}")
SHALLOW = 4
_PLAIN_DIMENSIONS = lazy_pattern(r"(?:(?:\d{1,18}|\?)x)+")
_PLAIN_SHAPED = lazy_pattern(r"(tensor|memref|vector)<((?:[1-9]\d{0,17}+x|\?x)*)(\w++)>")

_PLAIN_MAKERS: dict[str, Callable[[list[int], Type], Type]] = {
    "tensor": RankedTensorType.get,
    "memref": MemRefType.get,
    "vector": VectorType.get,
}
_SIGNEDNESS = {"i": "signless", "si": "signed", "ui": "unsigned"}
_scalars: dict[str, Type] = {"index": IndexType.get(), "none": NoneType.get()}


class TypeParser(Scanner):
    """The half of `AttributeParser` that reads types."""

    __slots__ = ("deepest_nesting", "nesting", "types_by_text")

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self.nesting = 0
        self.deepest_nesting = 0
        # Consulted only near the outside, since a known text does not count towards the nesting limit.
        self.types_by_text: dict[str, Type] = {}

    def attribute(self, type: Type | None = None) -> Attribute:
        raise NotImplementedError

    def _optional_encoding(self) -> Attribute | None:
        raise NotImplementedError

    def _dialect_type(self) -> Type:
        raise NotImplementedError

    def descend(self, levels: int = 1) -> None:
        """Enters a type or attribute. The caller takes `levels` from `nesting` again, in a `finally`."""
        nesting = self.nesting + levels
        if nesting > self.deepest_nesting:
            if nesting > MAX_NESTING:
                raise self.too_deep()
            self.deepest_nesting = nesting
        self.nesting = nesting

    def too_deep(self) -> ParseError:
        return self.syntax_error(f"types and attributes are nested deeper than the limit of {MAX_NESTING}")

    def type(self) -> Type:
        match = None if self.nesting > SHALLOW else _USUAL_TYPE.match(self.text, self.pos)
        if match is None:
            return self._read_type()
        type = self.types_by_text.get(match[1])
        if type is not None:
            self.pos = match.end()
            return type
        type = self._usual_type(match[1], match.end()) or self._read_type()
        if self.pos == match.end() and self.deepest_nesting < MAX_NESTING - SHALLOW:
            self.types_by_text[match[1]] = type
        return type

    def _usual_type(self, text: str, end: int) -> Type | None:
        """A shaped type of scalars, or a function of known types, in one go. Any mistake is left to `_read_type`."""
        try:
            if found := _PLAIN_SHAPED.fullmatch(text):
                kind, dimensions, element = found.groups()
                shape = []
                for size in dimensions.split("x")[:-1]:
                    shape.append(DYNAMIC if size == "?" else int(size))
                type = _PLAIN_MAKERS[kind](shape, _scalars[element])
            elif text[0] == "(":
                inputs, _, results = text.partition(" -> ")
                type = FunctionType.get(self._known_types(inputs), self._known_types(results))
            else:
                return None
        except (KeyError, ValueError):
            return None
        if self.nesting >= self.deepest_nesting:
            self.deepest_nesting = self.nesting + 1
        self.pos = end
        return type

    def _known_types(self, text: str) -> list[Type]:
        if text[0] != "(":
            return [self.types_by_text[text]]
        return [self.types_by_text[each] for each in text[1:-1].split(", ")] if text != "()" else []

    def at_type(self) -> bool:
        word = self.peek_keyword()
        return is_type_keyword(word) if word else self.peek() in ("(", "!")

    def optional_type(self) -> Type | None:
        return self.type() if self.at_type() else None

    def type_list(self) -> list[Type]:
        """One or more types, with commas between them."""
        return self.comma_separated(self.type)

    def result_types(self) -> list[Type]:
        """What follows `->`: one type, or any number in parentheses."""
        return self.delimited("(", ")", self.type) if self.at("(") else [self.type()]

    def function_type(self) -> FunctionType:
        inputs = self.delimited("(", ")", self.type)
        self.expect("->", "in function type")
        return FunctionType.get(inputs, self.result_types())

    def dimensions(self, allow_dynamic: bool = True, trailing_x: bool = True) -> list[int]:
        """`4x?x`, or without the trailing x, `4x?`. There may be none."""
        sizes: list[int] = []
        if not trailing_x:
            if self._at_dimension():
                sizes.append(self._dimension(allow_dynamic))
                while self.accept("x"):
                    sizes.append(self._dimension(allow_dynamic))
            return sizes
        match = _PLAIN_DIMENSIONS.match(self.text, self.pos)
        if match and (allow_dynamic or "?" not in match[0]):
            sizes = [DYNAMIC if size == "?" else int(size) for size in match[0][:-1].split("x")]
            self.advance_to(match.end())
        while self._at_dimension():
            sizes.append(self._dimension(allow_dynamic))
            self.expect("x", "in dimension list")
        return sizes

    def _read_type(self) -> Type:
        start = self.pos
        word = self.peek_keyword()
        read = _CONTAINERS.get(word)
        if read is None and word:
            type = _scalars.get(word) or self._new_scalar(word)
            self.advance_to(start + len(word))
            return type
        if self.at("!"):
            return self._dialect_type()
        if read is None and not self.at("("):
            raise self.unexpected("expected non-function type")
        self.descend()
        try:
            if read is None:
                return self.function_type()
            self.advance_to(start + len(word))
            self.expect("<", f"in {word} type")
            return read(self)
        except ValueError as problem:
            raise self.syntax_error(str(problem), start) from None
        finally:
            self.nesting -= 1

    def _new_scalar(self, word: str) -> Type:
        if word in FLOAT_WIDTHS:
            return _scalars.setdefault(word, FloatType.get(word))
        if not is_integer_type(word):
            raise self.unexpected("expected non-function type")
        prefix = word.rstrip("0123456789")
        digits = word[len(prefix) :].lstrip("0") or "0"
        if len(digits) > 10 or int(digits) > MAX_INTEGER_WIDTH:
            raise self.syntax_error(f"integer bitwidth is limited to {MAX_INTEGER_WIDTH} bits")
        return _scalars.setdefault(word, IntegerType.get(int(digits), _SIGNEDNESS[prefix]))

    def _at_dimension(self) -> bool:
        first = self.peek()
        return first == "?" or (first in DIGITS and "." not in self.peek_number())

    def _dimension(self, allow_dynamic: bool) -> int:
        start = self.pos
        if self.accept("?"):
            if not allow_dynamic:
                raise self.syntax_error("expected static shape", start)
            return DYNAMIC
        literal = self.peek_number()
        if not literal or "." in literal:
            raise self.syntax_error("invalid dimension")
        if literal.startswith("0x"):  # `0xf32` is a dimension of 0, not a hexadecimal number
            literal = "0"
        size = self.integer_value(literal, start)
        if size > MAX_DIMENSION:
            raise self.syntax_error("invalid dimension: the limit is 2^63 - 1")
        self.advance_to(start + len(literal))
        return size

    def _shape(self) -> list[int] | None:
        """The dimensions of a tensor or memref; `None` for `*x`."""
        if not self.accept("*"):
            return self.dimensions()
        self.expect("x", "in dimension list")
        return None

    def _tensor(self) -> Type:
        shape = self._shape()
        element_start = self.pos
        element_type = self._read_type()
        encoding = self._optional_encoding() if self.accept(",") else None
        self.expect(">", "in tensor type")
        try:
            if shape is not None:
                return RankedTensorType.get(shape, element_type, encoding)
            unranked = UnrankedTensorType.get(element_type)
        except EncodingError as error:
            raise self.syntax_error(str(error), element_start) from None
        except ValueError:
            raise self.syntax_error("invalid tensor element type", element_start) from None
        if encoding is not None:
            raise self.syntax_error("cannot apply encoding to unranked tensor")
        return unranked

    def _memref(self) -> Type:
        shape = self._shape()
        element_start = self.pos
        element_type = self._read_type()
        if not BaseMemRefType.is_valid_element_type(element_type):
            raise self.syntax_error("invalid memref element type", element_start)
        layout, memory_space = self._layout_and_memory_space(ranked=shape is not None)
        if shape is None:
            return UnrankedMemRefType.get(element_type, memory_space)
        return MemRefType.get(shape, element_type, layout, memory_space)

    def _layout_and_memory_space(self, ranked: bool) -> tuple[Attribute | None, Attribute | None]:
        layout = memory_space = None
        while not self.accept(">"):
            if not self.accept(","):
                raise self.unexpected("expected ',' or '>'" + ("" if layout or memory_space else " in memref type"))
            if self.at(">") and not (layout or memory_space):
                raise self.unexpected("expected list element")
            attribute = self.attribute()
            if not isinstance(attribute, LayoutAttr):
                if memory_space is not None:
                    raise self.syntax_error("multiple memory spaces specified in memref type")
                memory_space = attribute
            elif not ranked:
                raise self.syntax_error("cannot have affine map for unranked memref type")
            elif memory_space is not None:
                raise self.syntax_error("expected memory space to be last in memref type")
            else:
                layout = attribute
        return layout, memory_space

    def _vector(self) -> Type:
        shape, scalable_dims = [], []
        while self.at("[") or (self._at_dimension() and not self.at("?")):
            scalable = self.accept("[")
            if self.at("?"):
                raise self.syntax_error("invalid dimension")
            shape.append(self._dimension(allow_dynamic=False))
            scalable_dims.append(scalable)
            if scalable and not self.accept("]"):
                raise self.unexpected("missing ']' closing scalable dimension")
            self.expect("x", "in dimension list")
        element_type = self._read_type()
        self.expect(">", "in vector type")
        return VectorType.get(shape, element_type, scalable_dims)

    def _complex(self) -> Type:
        element_start = self.pos
        element_type = self._read_type()
        self.expect(">", "in complex type")
        try:
            return ComplexType.get(element_type)
        except ValueError as problem:
            raise self.syntax_error(str(problem), element_start) from None

    def _tuple(self) -> Type:
        types = [] if self.at(">") else self.comma_separated(self._read_type)
        self.expect(">", "in tuple type")
        return TupleType.get(types)


_CONTAINERS: dict[str, Callable[[TypeParser], Type]] = {
    "tensor": TypeParser._tensor,
    "memref": TypeParser._memref,
    "vector": TypeParser._vector,
    "complex": TypeParser._complex,
    "tuple": TypeParser._tuple,
}


def is_type_keyword(word: str) -> bool:
    return word in _CONTAINERS or word in _scalars or word in FLOAT_WIDTHS or is_integer_type(word)


def is_integer_type(word: str) -> bool:
    return word[-1] in DIGITS and word.rstrip("0123456789") in _SIGNEDNESS
