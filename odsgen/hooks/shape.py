"""The syntax of a constant shape."""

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
