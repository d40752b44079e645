"""Directives for ops on memory: flags as words, bare affine maps, indexed operands and initial values."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def parse_either_keyword(p: ir.OpParser, if_true: str, if_false: str) -> ir.BoolAttr:
    word = p.keyword()
    if word not in (if_true, if_false):
        raise p.error(f"expected '{if_true}' or '{if_false}', but found '{word}'", p.op_offset)
    return ir.BoolAttr.get(word == if_true)


def print_either_keyword(p: ir.OpPrinter, op: ir.Operation, flag: ir.BoolAttr, if_true: str, if_false: str) -> str:
    return if_true if flag.value else if_false


def parse_bare_affine_map(p: ir.OpParser) -> ir.AffineMapAttr:
    return ir.AffineMapAttr.get(p.affine_map())


def print_bare_affine_map(p: ir.OpPrinter, op: ir.Operation, map: ir.AffineMapAttr) -> str:
    return str(map.value)


def parse_indexed_operands(
    p: ir.OpParser, attributes: dict[str, ir.Attribute]
) -> tuple[list[ir.Reference], list[ir.Type]]:
    entries = p.comma_separated(lambda: (p.operand(), p.delimited("[", "]", p.operand) if p.at("[") else None))
    p.attribute_dictionary(attributes)
    p.expect(":")
    written = p.type_list()
    indexed = sum(indices is not None for _, indices in entries)
    if len(written) != indexed:
        raise p.error(f"expected {indexed} types, one for each operand with indices", p.op_offset)
    operands: list[ir.Reference] = []
    types: list[ir.Type] = []
    index, remaining = ir.IndexType.get(), iter(written)
    for operand, indices in entries:
        operands += [operand, *(indices or ())]
        types += [index] if indices is None else [next(remaining), *[index] * len(indices)]
    return operands, types


def print_indexed_operands(
    p: ir.OpPrinter,
    op: ir.Operation,
    operands: Sequence[ir.Value],
    types: Sequence[ir.Type],
    attributes: dict[str, ir.Attribute],
) -> str:
    entries, at = [], 0
    while at < len(operands):
        type, name = types[at], p.value(operands[at])
        end = at + 1 + (type.rank if isinstance(type, ir.MemRefType) else 0)
        entries.append(f"{name}[{p.values(operands[at + 1 : end])}]" if isinstance(type, ir.MemRefType) else name)
        at = end
    dictionary = f" {p.show.dictionary(attributes.items())}" if attributes else ""
    return f"{', '.join(entries)}{dictionary} : {p.types([t for t in types if isinstance(t, ir.MemRefType)])}"


def parse_type_and_initial_value(p: ir.OpParser) -> tuple[ir.TypeAttr, ir.Attribute | None]:
    type = p.type()
    if not (isinstance(type, ir.MemRefType) and type.has_static_shape):
        raise p.error(f"type should be static shaped memref, but got '{type}'", p.op_offset)
    if not p.accept("="):
        return ir.TypeAttr.get(type), None
    if p.accept_keyword("uninitialized"):
        return ir.TypeAttr.get(type), ir.UnitAttr.get()
    contents = _contents_type(type)
    if contents is None:
        raise p.error(f"no initial value can have elements of type '{type.element_type}'")
    value = p.attribute(contents)
    if not isinstance(value, ir.ElementsAttr):
        raise p.error("initial value should be a unit or elements attribute", p.op_offset)
    return ir.TypeAttr.get(type), value


def _contents_type(type: ir.Type) -> ir.Type | None:
    try:
        return ir.RankedTensorType.get(type.shape, type.element_type) if isinstance(type, ir.MemRefType) else None
    except ValueError:
        return None


def print_type_and_initial_value(
    p: ir.OpPrinter, op: ir.Operation, type: ir.TypeAttr, value: ir.Attribute | None
) -> str:
    text = p.show.spell(type.value)
    if value is None:
        return text
    return f"{text} = {'uninitialized' if isinstance(value, ir.UnitAttr) else p.show.without_type(value)}"
