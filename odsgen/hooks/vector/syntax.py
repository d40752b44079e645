"""The directives in the formats of products, transfers and masks."""

from __future__ import annotations

from odsgen import ir
from odsgen.hooks.prelude.directives.dictionaries import add_dictionary
from odsgen.hooks.vector.shapes import minor_identity
from odsgen.ir.support.syntax import ensure_terminator
from odsgen_dialects import vector

TYPE_CHECKING = False
if TYPE_CHECKING:
    Attributes = dict[str, ir.Attribute]

_LOOP_ATTRIBUTES = ("indexing_maps", "iterator_types", "kind")


def parse_last_operand(p: ir.OpParser) -> ir.Reference | None:
    return p.operand() if p.accept(",") else None


def print_last_operand(p: ir.OpPrinter, op: ir.Operation, value: ir.Value | None) -> str:
    return f", {p.value(value)}" if value else ""


def parse_unchecked_type(p: ir.OpParser) -> ir.Type:
    return p.type()


def print_unchecked_type(p: ir.OpPrinter, op: ir.Operation, type: ir.Type) -> str:
    return p.show.spell(type)


def parse_second_of_types(p: ir.OpParser) -> ir.Type:
    return p.type_list()[0]


print_second_of_types = print_unchecked_type


def parse_contraction_loops(p: ir.OpParser, attributes: Attributes) -> None:
    start, dictionary = p.pos, p.attribute()
    if not isinstance(dictionary, ir.DictionaryAttr):
        raise p.error("expected a dictionary with 'indexing_maps' and 'iterator_types'", start)
    attributes.update(dictionary.entries)


def print_contraction_loops(p: ir.OpPrinter, op: vector.ContractionOp, attributes: Attributes) -> str:
    kinds = [kind.value.name for kind in op.iterator_types.elements if isinstance(kind, vector.IteratorTypeAttr)]
    shown = op.indexing_maps, ir.ArrayAttr.get(map(ir.StringAttr.get, kinds)), op.kind
    return p.show.dictionary(zip(_LOOP_ATTRIBUTES, shown, strict=True))


def parse_contraction_attributes(p: ir.OpParser, attributes: Attributes) -> None:
    if p.at("{"):
        add_dictionary(p, attributes)
    kinds = attributes.get("iterator_types")
    if not isinstance(kinds, ir.ArrayAttr):
        raise p.error("expected the attribute 'iterator_types', as an array", p.op_offset)
    attributes["iterator_types"] = ir.ArrayAttr.get([_loop_kind(p, kind) for kind in kinds.elements])


def _loop_kind(p: ir.OpParser, written: ir.Attribute) -> ir.Attribute:
    if not (isinstance(written, ir.StringAttr) and written.value in vector.IteratorType.__members__):
        raise p.error(f'expected "parallel" or "reduction" as a loop\'s kind, but got {written}', p.op_offset)
    return vector.IteratorTypeAttr.get(vector.IteratorType[written.value])


def print_contraction_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: Attributes) -> str:
    return p.attribute_dictionary(op, _LOOP_ATTRIBUTES).lstrip()


def parse_attributes_with_kind(p: ir.OpParser, accumulator: ir.Reference | None, attributes: Attributes) -> None:
    p.attribute_dictionary(attributes)


def print_attributes_with_kind(
    p: ir.OpPrinter, op: vector.OuterProductOp, accumulator: ir.Value | None, attributes: Attributes
) -> str:
    shown = attributes | {"kind": op.kind} if accumulator else attributes
    return p.show.dictionary(sorted(shown.items())) if shown else ""


def parse_transfer_types(
    p: ir.OpParser,
    first_operand: ir.Reference,
    mask: ir.Reference | None,
    attributes: Attributes,
    vector_is_first: bool,
) -> tuple[ir.AffineMapAttr, ir.ArrayAttr, ir.Type, ir.Type]:
    p.attribute_dictionary(attributes)
    start = p.pos
    p.expect(":")
    types = p.type_list()
    moved, base = (types if vector_is_first else types[::-1]) if len(types) == 2 else (None, None)
    if not (isinstance(moved, ir.VectorType) and isinstance(base, ir.MemRefType | ir.RankedTensorType)):
        wanted = ["a vector", "a ranked memref or tensor"][:: 1 if vector_is_first else -1]
        raise p.error(f"expected two types: {', and then '.join(wanted)}", start)
    rank = moved.rank - (base.element_type.rank if isinstance(base.element_type, ir.VectorType) else 0)
    map = attributes.pop("permutation_map", None) or minor_identity(base.rank, rank)
    if not isinstance(map, ir.AffineMapAttr):
        raise p.error(f"expected a 'permutation_map' from the dimensions of '{base}' to those of '{moved}'", start)
    in_bounds = attributes.pop("in_bounds", None) or ir.ArrayAttr.get([ir.BoolAttr.get(False)] * map.value.num_results)
    if not isinstance(in_bounds, ir.ArrayAttr):
        raise p.error("expected 'in_bounds' to be an array of true and false", p.op_offset)
    if mask and rank == moved.rank != map.value.num_results:
        p.resolve(first_operand, types[0])  # If the type is not the operand's, that is the mistake.
        raise p.error(f"expected a 'permutation_map' with a result for each dimension of '{moved}'", start)
    return map, in_bounds, types[0], types[1]


def print_transfer_types(
    p: ir.OpPrinter,
    op: ir.Operation,
    first_operand: ir.Value,
    mask: ir.Value | None,
    attributes: Attributes,
    map: ir.AffineMapAttr,
    in_bounds: ir.ArrayAttr,
    first: ir.Type,
    second: ir.Type,
    vector_is_first: bool,
) -> str:
    shown = dict(attributes)
    if map is not minor_identity(map.value.num_dims, map.value.num_results):
        shown["permutation_map"] = map
    if ir.BoolAttr.get(True) in in_bounds.elements:
        shown["in_bounds"] = in_bounds
    dictionary = f"{p.show.dictionary(sorted(shown.items()))} " if shown else ""
    return f"{dictionary}: {p.types((first, second))}"


def parse_masked_op(p: ir.OpParser) -> ir.Region:
    region = p.region()
    written = list(region.entry) if region.blocks else []
    ensure_terminator(p, "vector.yield", region)
    if len(written) == 1 and (end := written[0].next_op):
        end.operands = written[0].results
    return region


def print_masked_op(p: ir.OpPrinter, op: ir.Operation, region: ir.Region) -> str:
    masked = next(iter(region.entry))
    text = p.operation(masked)
    return f"{{ {text.partition(' = ')[2] if masked.results else text} }}"
