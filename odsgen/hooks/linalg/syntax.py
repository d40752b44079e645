"""The directives in the formats of structured ops, and the names of their bodies' arguments."""

from __future__ import annotations

import odsgen_dialects.linalg as linalg
from odsgen import ir
from odsgen.hooks.linalg import bodies, queries
from odsgen.hooks.prelude.directives.dictionaries import add_dictionary

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Attributes = dict[str, ir.Attribute]
    Types = Sequence[ir.Type] | ir.Type

_LOOP_ATTRIBUTES = ("doc", "indexing_maps", "iterator_types", "library_call")


def parse_attributes(p: ir.OpParser, attributes: Attributes, printed: bool) -> None:
    if p.accept("<"):
        add_dictionary(p, attributes)
        p.expect(">")
    if p.at("{"):
        add_dictionary(p, attributes)


def print_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: Attributes, printed: bool) -> str:
    return p.show.dictionary(attributes.items()) if printed and attributes else ""


def parse_named_attributes(p: ir.OpParser, attributes: Attributes) -> None:
    parse_attributes(p, attributes, printed=True)


def print_named_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: Attributes) -> str:
    held = op._attributes.entries
    shown = attributes | {name: held[name] for name in op._unstored_defaults - {"indexing_maps"} if name in held}
    shown.pop("linalg.memoized_indexing_maps", None)
    return p.show.dictionary(sorted(shown.items())) if shown else ""


def parse_loop_attributes(p: ir.OpParser, attributes: Attributes) -> None:
    start, dictionary = p.pos, p.attribute()
    if not isinstance(dictionary, ir.DictionaryAttr):
        raise p.error("expected a dictionary with 'indexing_maps' and 'iterator_types'", start)
    kinds = dictionary.entries.get("iterator_types")
    if not isinstance(kinds, ir.ArrayAttr):
        raise p.error("expected iterator_types array attribute", start)
    attributes.update(dictionary.entries, iterator_types=ir.ArrayAttr.get([_loop_kind(p, k) for k in kinds.elements]))


def _loop_kind(p: ir.OpParser, written: ir.Attribute) -> ir.Attribute:
    if not isinstance(written, ir.StringAttr):
        return written
    if written.value not in linalg.IteratorType.__members__:
        raise p.error(f"unexpected iterator_type ({written.value})")
    return linalg.IteratorTypeAttr.get(linalg.IteratorType[written.value])


def print_loop_attributes(p: ir.OpPrinter, op: linalg.GenericOp, attributes: Attributes) -> str:
    shown = {name: attributes[name] for name in _LOOP_ATTRIBUTES if name in attributes}
    shown["iterator_types"] = ir.ArrayAttr.get([ir.StringAttr.get(kind.name) for kind in op.loop_kinds()])
    return p.show.dictionary(shown.items())


def parse_extra_attributes(p: ir.OpParser, attributes: Attributes) -> None:
    if p.accept_keyword("attrs"):
        p.expect("=")
        add_dictionary(p, attributes)


def print_extra_attributes(p: ir.OpPrinter, op: ir.Operation, attributes: Attributes) -> str:
    extra = [entry for entry in attributes.items() if entry[0] not in _LOOP_ATTRIBUTES]
    return f"attrs =  {p.show.dictionary(extra)}" if extra else ""  # MLIR has two spaces here.


def parse_own_maps(p: ir.OpParser) -> ir.ArrayAttr | None:
    if not p.accept_keyword("indexing_maps"):
        return None
    p.expect("=")
    maps = p.attribute()
    if not (isinstance(maps, ir.ArrayAttr) and all(isinstance(item, ir.AffineMapAttr) for item in maps.elements)):
        raise p.error("expected 'indexing_maps' to be an array of affine maps")
    return maps


def print_own_maps(p: ir.OpPrinter, op: ir.Operation, maps: ir.ArrayAttr) -> str:
    return print_indexing_maps(p, op, maps, ir.ArrayAttr.get(queries.usual_maps_of(op) or ()))


def parse_indexing_maps(p: ir.OpParser, usual: ir.ArrayAttr) -> ir.ArrayAttr:
    maps = parse_own_maps(p)
    return usual if maps is None else maps


def print_indexing_maps(p: ir.OpPrinter, op: ir.Operation, maps: ir.ArrayAttr, usual: ir.ArrayAttr) -> str:
    return "" if maps is usual else f"indexing_maps = {p.show.spell(maps)}"


def parse_named_integers(p: ir.OpParser, name: str) -> ir.DenseArrayAttr:
    p.expect_keyword(name)
    p.expect("=")
    return p.dense_array_body(ir.IntegerType.get(64))


def print_named_integers(p: ir.OpPrinter, op: ir.Operation, name: str, integers: ir.DenseArrayAttr) -> str:
    return f"{name} = [{', '.join(map(str, integers.values))}] "  # MLIR ends this with a space.


def parse_unwritten_body(p: ir.OpParser) -> ir.Region:
    return ir.Region()


def print_unwritten_body(p: ir.OpPrinter, op: ir.Operation, body: ir.Region) -> str:
    return ""


def parse_implicit_body(p: ir.OpParser, kind: str, inputs: Types, outputs: Types, attributes: Attributes) -> ir.Region:
    types = [type for part in (inputs, outputs) for type in ([part] if isinstance(part, ir.Type) else part)]
    block = ir.Block([queries.element_type(type) for type in types])
    model = (p.context.op_class(f"linalg.{kind}") or linalg.FillOp).create(attributes=attributes)
    assert isinstance(model, linalg.ImplicitBodyInterface)
    try:
        bodies.fill_body(block, model.body_term(), p.context)
    except ValueError as error:
        raise p.error(str(error), p.op_offset) from None
    bodies.place_at_op(p, block)
    return ir.Region([block])


def print_implicit_body(
    p: ir.OpPrinter, op: ir.Operation, kind: str, inputs: Types, outputs: Types, attributes: Attributes, body: ir.Region
) -> str:
    return ""


def name_ins_and_outs(op: linalg.GenericOp) -> list[tuple[ir.Value, str]]:
    return _argument_names(op.region, len(op.inputs), "out")


def name_ins_and_inits(op: linalg.MapOp | linalg.ReduceOp) -> list[tuple[ir.Value, str]]:
    return _argument_names(op.body_region(), len(op.inputs), "init")


def _argument_names(body: ir.Region, input_count: int, output_name: str) -> list[tuple[ir.Value, str]]:
    return [(argument, "in" if argument.index < input_count else output_name) for argument in body.arguments]
