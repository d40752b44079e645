"""What logic.yaml cannot declare: the spelling of a range of wires, and that no circuit contains itself."""

from __future__ import annotations

from odsgen import ir

from . import logic


def parse_wires(p: ir.OpParser) -> tuple[ir.IntegerAttr, ir.IntegerAttr]:
    """`[7:4]`, or `[3]` for `[3:3]`."""
    p.expect("[")
    high = _parse_wire(p)
    low = _parse_wire(p) if p.accept(":") else high
    p.expect("]")
    return high, low


def _parse_wire(p: ir.OpParser) -> ir.IntegerAttr:
    number = p.integer()
    if not 0 <= number < 64:
        raise p.error("wires are numbered from 0 to 63")
    return ir.IntegerAttr.get(ir.IntegerType.get(32), number)


def print_wires(p: ir.OpPrinter, op: logic.SliceOp, high: ir.IntegerAttr, low: ir.IntegerAttr) -> str:
    return f"[{high.value}]" if high is low else f"[{high.value}:{low.value}]"


def verify_symbols_circuit(op: logic.CircuitOp, symbols: ir.SymbolTables) -> None:
    pending: list[ir.Operation] = [op]
    seen = set()
    while pending:
        for instance in pending.pop().walk():
            if not isinstance(instance, logic.InstanceOp):
                continue
            circuit = symbols.lookup(instance, instance.circuit)
            if circuit is op:
                raise op.error("contains itself")
            if circuit is not None and circuit not in seen:
                seen.add(circuit)
                pending.append(circuit)
