"""Pieces of generated parsers and printers."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import ArrayAttr, FloatAttr, StringAttr, SymbolRefAttr
from odsgen.ir.builtin.types import FloatType, NoneType
from odsgen.ir.diagnostics.errors import ParseError
from odsgen.ir.interned import Type
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.token_names import starts_with_any
from odsgen.ir.structure.insertion import current_point
from odsgen.ir.support.interning import double_bits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Iterator, Sequence
    from typing import TypeVar

    from odsgen.ir.interned import Attribute, DialectAttribute, DialectType
    from odsgen.ir.reader.attributes import AttributeParser
    from odsgen.ir.reader.op_parser import Argument, OpParser
    from odsgen.ir.structure.blocks import Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.writer.spelling import Speller

    T = TypeVar("T")
    DialectT = TypeVar("DialectT", bound=DialectType | DialectAttribute)

_OPENINGS: dict[type[Attribute], str] = {StringAttr: '"', ArrayAttr: "[", SymbolRefAttr: "@"}
_ALIAS = lazy_pattern(r"#([\w$-]++)(?![.<])")
_MLIR_NAMES = {
    "ComplexType": "builtin.complex",
    "FunctionType": "builtin.function",
    "IndexType": "builtin.index",
    "IntegerType": "builtin.integer",
    "MemRefType": "builtin.memref",
    "RankedTensorType": "builtin.tensor",
    "TupleType": "builtin.tuple",
    "UnrankedMemRefType": "builtin.unranked_memref",
    "UnrankedTensorType": "builtin.unranked_tensor",
    "VectorType": "builtin.vector",
}


def optional(p: AttributeParser, read: Callable[[], T]) -> T | None:
    """What `read` gives, or None if it does not take the very first token."""
    start = p.pos
    try:
        found = read()
    except ParseError:
        if p.pos != start:
            raise
        return None
    return None if p.pos == start else found


def optional_attribute(
    p: AttributeParser, read: Callable[[], Attribute], cls: type[Attribute], tokens: str = ""
) -> Attribute | None:
    """An attribute of another class is left for what comes next. `tokens` names those that it can start with."""
    if not (_may_start(p, cls, tokens) if tokens else p.text.startswith(_OPENINGS.get(cls, ""), p.pos)):
        return None
    start = p.pos
    found = optional(p, read)
    if isinstance(found, cls):
        return found
    p.pos = start
    return None


def _may_start(p: AttributeParser, cls: type[Attribute], tokens: str) -> bool:
    if alias := _ALIAS.match(p.text, p.pos):
        return alias[1] not in p.attribute_aliases or isinstance(p.attribute_aliases[alias[1]], cls)
    return starts_with_any(p.text, p.pos, tokens)


def items(p: AttributeParser, read: Callable[[], T]) -> list[T]:
    """Zero or more, with commas between. A comma that no item follows is left for what comes next."""
    found, end = [], p.pos
    while (item := optional(p, read)) is not None:
        found.append(item)
        end = p.pos
        if not p.accept(","):
            break
    p.pos = end
    return found


def type_of_class(p: AttributeParser, cls: type[T], summary: str) -> T:
    start, type = p.pos, p.type()
    if not isinstance(type, cls):
        expected = _MLIR_NAMES.get(cls.__name__, summary)
        raise p.error(f"invalid kind of type specified: expected {expected}, but found '{type}'", start)
    return type


def stripped(p: AttributeParser, cls: type[DialectT]) -> DialectT:
    """A dialect's type or attribute of known class, in full or without its name."""
    start, is_type = p.pos, issubclass(cls, Type)
    if p.peek() == ("!" if is_type else "#"):
        item = p.type() if is_type else p.attribute()
    else:
        p.symbol_class, p.symbol_body = cls, None
        outer_type, p.self_type = p.self_type, None
        try:
            item = cls._parse_body(p)
        except ValueError as error:
            raise p.syntax_error(str(error), start) from None
        finally:
            p.self_type = outer_type
    if not isinstance(item, cls):
        kind = "type" if is_type else "attribute"
        raise p.error(
            f"invalid kind of {kind} specified: expected {cls.dialect}.{cls.mnemonic}, but found '{item}'", start
        )
    return item


def dense_array(p: AttributeParser, element_type: Type) -> Attribute:
    return p.attribute() if p.peek() == "#" or p.at_keyword("array") else p.dense_array_body(element_type)


def own_type(p: AttributeParser) -> Type:
    """The type that is written after the attribute being read."""
    return p.self_type or NoneType.get()


def struct_keys(p: AttributeParser, names: Collection[str], required: Sequence[str]) -> Iterator[str]:
    """Reads `name =` and yields the name, for the caller to read the value; and so on after each comma."""
    seen: list[str] = []
    while p.accept(",") if seen else (required or p.peek_keyword() in names):
        name = p.peek_keyword()
        if not name:
            raise p.error("expected a parameter name in struct")
        if name in seen or name not in names:
            raise p.error(f"duplicate or unknown struct parameter name: {name}")
        p.keyword()
        p.expect("=")
        seen.append(name)
        yield name
    if not seen:
        p.declined = p.pos, p.peek_keyword(), names
    for name in required:
        if name not in seen:
            raise p.error(f"struct is missing required parameter: {name}")


def once(p: OpParser, seen: set[str], clause: str) -> None:
    """Notes a clause of an oilist, which must not have been seen before."""
    if clause in seen:
        raise repeated_clause(p, clause)
    seen.add(clause)


def repeated_clause(p: OpParser, keyword: str) -> ParseError:
    return p.error(f"`{keyword}` clause can appear at most once in the expansion of the oilist directive", p.op_offset)


def type_arguments(p: OpParser, arguments: Sequence[Argument], types: Sequence[Type]) -> None:
    """Give region arguments the types that a rule says they have, unless their types are written."""
    if any(argument.type is None for argument in arguments):
        if len(arguments) != len(types):
            raise p.error(f"expected {len(types)} region arguments, but {len(arguments)} are named", p.op_offset)
        for argument, type in zip(arguments, types, strict=True):
            argument.type = argument.type or type


def ensure_block(*regions: Region) -> None:
    for region in regions:
        if not region._blocks:
            region.add_block()


def ensure_terminator(p: OpParser, name: str, *regions: Region) -> None:
    ensure_block(*regions)
    for region in regions:
        last = region._blocks[-1].last_op
        if last is None or not ("Terminator" in last.traits or last.name == name):
            cls = p.context.op_class(name)
            if cls is None:
                raise p.error(f"cannot add the implicit terminator '{name}', which is not defined", p.op_offset)
            terminator = _plainest(cls)
            terminator._location, terminator._offset = p.source, p.op_offset
            region._blocks[-1].append(terminator)


def _plainest(cls: type[Operation]) -> Operation:
    token = current_point.set(None)
    try:
        return cls()
    except TypeError:  # It needs arguments, which the verifier will say.
        return cls.create()
    finally:
        current_point.reset(token)


def shows_terminator(region: Region) -> bool:
    """Whether the implicit terminator says something, and so has to be printed."""
    last = region._blocks[0].last_op if region._blocks else None
    return last is not None and bool(last._operands or last.results or last.regions or last._attributes.entries)


def spaced(text: str) -> str:
    return text if text == "" else " " + text  # Unlike an f-string, this refuses None.


def joined(*texts: str | None) -> str:
    return ", ".join([text for text in texts if text])


def spell_float(show: Speller, value: float) -> str:
    return show.without_type(FloatAttr.from_bits(FloatType.get("f64"), double_bits(value)))
