"""The syntax of a constant shape, and the check of `shape.lib`."""

from __future__ import annotations

from odsgen import ir


def parse_extents(p: ir.OpParser) -> ir.DenseElementsAttr:
    start, written = p.pos, p.attribute()
    if not isinstance(written, ir.ArrayAttr) or not all(isinstance(item, ir.IntegerAttr) for item in written.elements):
        raise p.error("expected a list of integers", start)
    extents = [item.signed for item in written.elements if isinstance(item, ir.IntegerAttr)]
    return ir.DenseElementsAttr.get(ir.RankedTensorType.get([len(extents)], ir.IndexType.get()), extents)


def print_extents(p: ir.OpPrinter, op: ir.Operation, extents: ir.DenseElementsAttr) -> str:
    return f"[{', '.join(map(str, extents.values()))}]"


def verify_lib_attribute(op: ir.Operation, name: str, attribute: ir.Attribute) -> None:
    tables, mapped = ir.SymbolTables(), set[str]()
    for reference in attribute.elements if isinstance(attribute, ir.ArrayAttr) else [attribute]:
        library = tables.lookup(op, reference) if isinstance(reference, ir.SymbolRefAttr) else None
        if library is None or library.name != "shape.function_library":
            raise op.error(f"attribute '{name}' names {reference}, which is not a library of shape functions")
        mapping = library.attributes.get("mapping")  # The library is not verified yet.
        names = mapping.entries if isinstance(mapping, ir.DictionaryAttr) else {}
        if twice := sorted(mapped.intersection(names)):
            raise op.error(f"attribute '{name}' gives '{twice[0]}' more than one shape function")
        mapped.update(names)
