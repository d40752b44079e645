"""Directives for lists of operands with their types, such as the `ins` and `outs` of destination-passing style."""

from __future__ import annotations

from odsgen import ir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Operands = list[ir.Reference]
    Values = Sequence[ir.Value]
    Types = Sequence[ir.Type]


def parse_ins_outs(p: ir.OpParser) -> tuple[Operands, Types, Operands, Types]:
    inputs, input_types, inputs_at = _parse_clause(p, "ins")
    outputs, output_types, outputs_at = _parse_clause(p, "outs")
    p.resolve_all(inputs, input_types, inputs_at)
    p.resolve_all(outputs, output_types, outputs_at)
    return inputs, input_types, outputs, output_types


def _parse_clause(p: ir.OpParser, keyword: str) -> tuple[Operands, Types, int]:
    """Also where a mismatch of operands and types is reported, which for MLIR differs between the two clauses."""
    if not p.accept_keyword(keyword):
        return [], [], p.pos
    opening = p.pos
    p.expect("(")
    first, operands = p.pos, p.operands()
    p.expect(":")
    types = p.type_list()
    p.expect(")")
    return operands, types, first if keyword == "ins" else opening


def print_ins_outs(
    p: ir.OpPrinter, op: ir.Operation, inputs: Values, input_types: Types, outputs: Values, output_types: Types
) -> str:
    clauses = ("ins", inputs, input_types), ("outs", outputs, output_types)
    return " ".join([f"{word}({p.values(values)} : {p.types(types)})" for word, values, types in clauses if values])


def parse_in_out(p: ir.OpParser) -> tuple[ir.Reference, ir.Type, ir.Reference, ir.Type]:
    inputs, input_types, outputs, output_types = parse_ins_outs(p)
    if len(inputs) != 1 or len(outputs) != 1:
        # A clause that is misspelt or out of place is still ahead, and is the better thing to point at.
        at = p.pos if p.peek_keyword() in ("", "ins", "outs") else p.op_offset
        raise p.error(f"expected one input and one output, but got {len(inputs)} and {len(outputs)}", at)
    return inputs[0], input_types[0], outputs[0], output_types[0]


def print_in_out(
    p: ir.OpPrinter, op: ir.Operation, input: ir.Value, input_type: ir.Type, output: ir.Value, output_type: ir.Type
) -> str:
    return print_ins_outs(p, op, [input], [input_type], [output], [output_type])


def parse_colon_types(p: ir.OpParser, values: Sequence[ir.Reference]) -> list[ir.Type]:
    if not values:
        return []
    p.expect(":")
    return p.type_list()


def print_colon_types(p: ir.OpPrinter, op: ir.Operation, values: Values, types: Types) -> str:
    return f": {p.types(types)}" if values else ""
