"""The generic form of an op, which every op has."""

from __future__ import annotations

from enum import Enum

from odsgen.ir.builtin.attributes import DenseArrayAttr, DictionaryAttr, IntegerAttr
from odsgen.ir.builtin.types import FunctionType, IntegerType
from odsgen.ir.reader.lazy_pattern import lazy_pattern
from odsgen.ir.reader.scopes import SUFFIX
from odsgen.ir.structure.operation import Operation, UnregisteredOp
from odsgen.ir.writer.spelling import APART

TYPE_CHECKING = False
if TYPE_CHECKING:
    import re
    from collections.abc import Container, Mapping, Sequence
    from typing import Any

    from odsgen.ir.interned import Attribute
    from odsgen.ir.reader.op_parser import OpParser
    from odsgen.ir.reader.scopes import Reference
    from odsgen.ir.structure.blocks import Block

    Head = tuple[type[Operation], Attribute | None]

# An op with regions has no stencil, so the text before its regions and the line after them are remembered instead.
_HEAD = lazy_pattern(r'("[\w.$]++")\(([^)/\n]{0,2000}+)\)(| <\{.{0,2000}\}>) \((?=\{\n)')
_PLAIN_OPERANDS = lazy_pattern(rf"%{SUFFIX}(?:, %{SUFFIX})*")
_TAIL = lazy_pattern(r"(\).{0,2000}+)\n[ \t\r\n]*+(?![-</\0]|loc)")
# The attributes that hold the sizes of segments, and the older names that MLIR still reads.
_SIZES = {"operandSegmentSizes": "operand_segment_sizes", "resultSegmentSizes": "result_segment_sizes"}


class GenericReader:
    """Reads `"name"(operands)[successors] <properties> (regions) {attributes} : type`."""

    def __init__(self, p: OpParser) -> None:
        self.p = p
        self.classes: dict[str, type[Operation]] = {}
        self.heads: dict[tuple[str, ...], Head] = {}
        self.tails: dict[tuple[Head, str], tuple[DictionaryAttr, FunctionType]] = {}

    def read(self) -> Operation:
        p = self.p
        successors: Sequence[Block] = ()
        found = _HEAD.match(p.text, p.pos)
        head = self.heads.get(found.group(1, 3)) if found else None
        if found and head:
            operands = self._operands_in(found) if found[2] else []
            p.pos, has_regions = found.end(), True
        else:
            head, operands, successors = self._head()
            has_regions = p.accept("(")
            if found and p.pos == found.end():
                self.heads[found.group(1, 3)] = head
        regions, tail = [], None
        if has_regions:
            regions.append(p.region())
            while p.accept(","):
                regions.append(p.region())
            tail = _TAIL.match(p.text, p.pos)
        known = self.tails.get((head, tail[1])) if tail else None
        if tail and known and len(known[1].inputs) == len(operands):
            p.pos = tail.end()
            return p.create(head[0], operands, known[1].inputs, known[1].results, known[0], regions, successors)
        attributes, signature = self._tail(head, len(operands), has_regions=has_regions)
        op = p.create(head[0], operands, signature.inputs, signature.results, attributes, regions, successors)
        if tail and p.pos == tail.end():
            self.tails[head, tail[1]] = op._attributes, signature
        return op

    def _operands_in(self, head: re.Match[str]) -> list[Reference]:
        p = self.p
        if _PLAIN_OPERANDS.fullmatch(head[2]):
            operands, offset = [], head.start(2)
            for name in head[2].split(", "):
                operands.append((name, offset))
                offset += len(name) + len(", ")
            return operands
        p.advance_to(head.start(2))
        operands = p.operands()
        if p.pos != head.end(2):
            raise p.unexpected("expected ')' to end operand list")
        return operands

    def _head(self) -> tuple[Head, list[Reference], list[Block]]:
        p = self.p
        name = p.optional_string()
        if name is None:
            raise p.unexpected("expected operation name in quotes")
        cls = self.classes.get(name) or self.classes.setdefault(name, _op_class(p, name))
        p.expect("(", "to start operand list")
        operands = p.operands()
        p.expect(")", "to end operand list")
        successors: list[Block] = []
        if p.at("["):
            if cls.is_registered and "Terminator" not in cls.traits:
                raise p.error("successors in non-terminator")
            p.expect("[")
            successors = p.comma_separated(p.successor)
            p.expect("]")
        properties = None
        if p.accept("<"):
            properties = p.dictionary() if p.at("{") else p.attribute()
            p.expect(">", "to close properties")
        return (cls, properties), operands, successors

    def _tail(self, head: Head, operand_count: int, *, has_regions: bool) -> tuple[dict[str, Attribute], FunctionType]:
        p, (cls, properties) = self.p, head
        if has_regions:
            p.expect(")", "to end region list")
        discardable = p.dictionary().entries if p.at("{") else {}
        p.expect(":", "followed by operation type")
        offset, signature = p.pos, p.type()
        if not isinstance(signature, FunctionType):
            raise p.error("expected function type", offset)
        if len(signature.inputs) != operand_count:
            plural = "" if operand_count == 1 else "s"
            raise p.error(f"expected {operand_count} operand type{plural} but had {len(signature.inputs)}", offset)
        if "NativeProperties" in cls.traits:
            native = cls._default_attributes()
            discardable, properties = kept_apart(discardable, native), _with_plain_cases(properties, native)
        attributes = discardable if properties is None else {**discardable, **_properties(p, cls, properties)}
        for name, old_name in _SIZES.items() if attributes else ():
            if old_name in attributes and name in cls._property_names:
                attributes = {name if key == old_name else key: value for key, value in attributes.items()}
        return attributes, signature


def kept_apart(discardable: Mapping[str, Attribute], property_names: Container[str]) -> dict[str, Attribute]:
    """The attribute dictionary of an op with `NativeProperties`, under keys that set none of those."""
    return {name + APART if name in property_names else name: value for name, value in discardable.items()}


def _with_plain_cases(properties: Attribute | None, native: Container[str]) -> Attribute | None:
    """Any integer, and a dialect's attribute that holds an enum's case, become the `i32` that is stored."""
    if not isinstance(properties, DictionaryAttr):
        return properties
    entries = dict(properties.entries)
    for name, attribute in properties.entries.items():
        held = getattr(attribute, "value", None) if name in native else None
        number = held.value if isinstance(held, Enum) else held
        if isinstance(number, int) and 0 <= number < 1 << 31:
            entries[name] = IntegerAttr.get(IntegerType.get(32), int(number))
    return DictionaryAttr.get(entries)


def _op_class(p: OpParser, name: str) -> type[Operation]:
    if not name or "\0" in name:
        problem = "null character not allowed in operation name" if name else "empty operation name is invalid"
        raise p.error(problem, p.op_offset)
    return p.op_class(name, p.op_offset)


def _properties(p: OpParser, cls: type[Operation], properties: Attribute) -> dict[str, Attribute]:
    if not cls.is_registered:
        return {UnregisteredOp.PROPERTIES: properties}
    if not cls._property_names or "NoProperties" in cls.traits:
        problem = "this operation does not support properties"
    elif not isinstance(properties, DictionaryAttr):
        problem = "expected DictionaryAttr to set properties"
    elif not (problem := _unstorable(cls, properties)):
        return properties.entries
    raise p.error(f"invalid properties {properties} for op {cls.name}: {problem}", p.op_offset)


def _unstorable(cls: type[Operation], properties: DictionaryAttr) -> str:
    constraints = cls._known_constraints or cls._constraints()
    for name, value in properties.entries.items():
        if name in _SIZES and name in cls._property_names and name not in constraints:
            wanted: Any = cls._default_attributes()[name]
            if not (isinstance(value, DenseArrayAttr) and value.element_type is wanted.element_type):
                return f"expected DenseI32ArrayAttr for key `{name}`"
            if len(value.values) != len(wanted.values):
                return f"size mismatch in attribute conversion: {len(value.values)} vs {len(wanted.values)}"
        elif name in constraints and not constraints[name].can_store(value):
            reason = f"'{cls.name}' op attribute '{name}' failed to satisfy constraint: {constraints[name].summary}"
            return f"Invalid attribute `{name}` in property conversion: {value} ({reason})"
    return ""
