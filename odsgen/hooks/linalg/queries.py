"""What rules ask about a structured op and its body."""

from __future__ import annotations

import odsgen_dialects.linalg as linalg
from odsgen import ir
from odsgen_dialects import prelude

_MULTIPLY_ADD = {
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("arith.andi", "arith.ori"),
    ("complex.mul", "complex.add"),
}


def usual_maps_of(op: ir.Operation) -> tuple[ir.AffineMapAttr, ...] | None:
    try:
        return op.usual_maps() if isinstance(op, linalg.IndexedOpInterface) else None
    except ValueError:
        return None


def usual_maps_fault(op: ir.Operation) -> str | None:
    assert isinstance(op, linalg.IndexedOpInterface)
    try:
        op.usual_maps()
    except ValueError as error:
        return str(error)
    return None


def is_undefined_linalg_op(op: ir.Operation) -> bool:
    """Only stored definitions and modules ask this."""
    return not op.is_registered and op.name.startswith("linalg.")


def loop_count(op: ir.Operation) -> int | None:
    try:
        return len(op.loop_kinds()) if isinstance(op, linalg.LinalgStructuredInterface) else None
    except ValueError:  # The op's own check, which comes after its body's, will say why.
        return None


def output_element_types(op: ir.Operation) -> tuple[ir.Type, ...]:
    assert isinstance(op, prelude.DestinationStyleOpInterface)
    return tuple([element_type(value.type) for value in op.destinations()])


def element_type(type: ir.Type) -> ir.Type:
    """What a body takes for an operand of this type."""
    return type.element_type if isinstance(type, ir.RankedTensorType | ir.MemRefType) else type


def is_multiply_add(body: ir.Region) -> bool:
    terminator = body.entry.last_op
    if len(body.arguments) != 3 or terminator is None or len(terminator.operands) != 1:
        return False
    left, right, total = body.arguments
    add, terms = _binary_op(terminator.operands[0])
    if total not in terms:
        return False
    multiply, factors = _binary_op(terms[terms[0] is total])
    return (multiply, add) in _MULTIPLY_ADD and set(factors) == {left, right}


def _binary_op(value: ir.Value) -> tuple[str, list[ir.Value]]:
    """The name and operands of the op that gives a value, looking through conversions on both sides."""
    op = _unconverted(value).defining_op
    if op is None or len(op.operands) != 2:
        return "", []
    return op.name, [_unconverted(operand) for operand in op.operands]


def _unconverted(value: ir.Value) -> ir.Value:
    seen = set()  # Dominance is checked later, so an op may still use its own result.
    while (op := value.defining_op) and len(op.operands) == 1 and "NoMemoryEffect" in op.traits and op not in seen:
        seen.add(op)
        value = op.operands[0]
    return value
