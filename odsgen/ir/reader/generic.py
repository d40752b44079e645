"""The generic form of an op, which every op has."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import DictionaryAttr
from odsgen.ir.builtin.types import FunctionType
from odsgen.ir.operation import Operation, UnregisteredOp

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir.blocks import Block, Region
    from odsgen.ir.interned import Attribute
    from odsgen.ir.reader.custom import OpParser


def read_generic_op(p: OpParser, classes: dict[str, type[Operation]]) -> Operation:
    """`"name"(operands)[successors] <properties> (regions) {attributes} : type`. `classes` is a cache."""
    name = p.string()
    cls = classes.get(name) or classes.setdefault(name, _op_class(p, name))
    p.expect("(", " to start operand list")
    operands = p.operands()
    p.expect(")", " to end operand list")
    successors: list[Block] = []
    if p.peek() == "[":
        if cls.is_registered and "Terminator" not in cls.traits:
            raise p.error("successors in non-terminator")
        p.expect("[")
        successors = p.comma_separated(p.successor)
        p.expect("]")
    properties = None
    if p.accept("<"):
        properties = p.attribute()
        p.expect(">", " to close properties")
    regions: list[Region] = []
    if p.accept("("):
        regions = p.comma_separated(p.region)
        p.expect(")", " to end region list")
    discardable = p.dictionary().entries if p.at("{") else {}
    p.expect(":", " followed by operation type")
    type_offset = p.pos
    signature = p.type()
    if not isinstance(signature, FunctionType):
        raise p.error("expected function type", type_offset)
    if len(signature.inputs) != len(operands):
        plural = "" if len(operands) == 1 else "s"
        raise p.error(f"expected {len(operands)} operand type{plural} but had {len(signature.inputs)}", type_offset)
    attributes = discardable if properties is None else {**discardable, **_properties(p, cls, properties)}
    return p.create(cls, operands, signature.inputs, signature.results, attributes, regions, successors)


def _op_class(p: OpParser, name: str) -> type[Operation]:
    if not name or "\0" in name:
        problem = "null character not allowed in operation name" if name else "empty operation name is invalid"
        raise p.error(problem, p.op_offset)
    dialect = p.context.dialect(name.partition(".")[0])
    if dialect and name in dialect.ops:
        return dialect.ops[name]
    if dialect and not dialect.partial:
        message = f"unregistered operation '{name}' found in dialect ('{dialect.name}')"
        raise p.error(f"{message} that does not allow unknown operations", p.op_offset)
    if not p.context.allow_unregistered_dialects:
        raise p.error(p.context.unregistered_advice("op", name), p.op_offset)
    return UnregisteredOp.named(name)


def _properties(p: OpParser, cls: type[Operation], properties: Attribute) -> dict[str, Attribute]:
    if not cls.is_registered:
        return {UnregisteredOp.PROPERTIES: properties}
    if not cls._property_names:
        problem = "this operation does not support properties"
    elif not isinstance(properties, DictionaryAttr):
        problem = "expected DictionaryAttr to set properties"
    else:
        return properties.entries
    raise p.error(f"invalid properties {properties} for op {cls.name}: {problem}", p.op_offset)
