"""The syntax of `chlo.scan`, and of a ragged product's dimensions."""

from __future__ import annotations

import odsgen_dialects.chlo as chlo
from odsgen import ir
from odsgen.hooks.stablehlo.ops import parse_fields, parse_signature, print_fields, print_signature
from odsgen.ir.support.building import sizes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

_WRITTEN_ELSEWHERE = ("dimension", "operandSegmentSizes", "resultSegmentSizes")

print_ragged_dot = print_fields


def parse_ragged_dot(p: ir.AttributeParser) -> chlo.RaggedDotDimensionNumbersAttr:
    return chlo.RaggedDotDimensionNumbersAttr.get(**parse_fields(p, chlo.RaggedDotDimensionNumbersAttr))


def parse_scan(p: ir.OpParser) -> chlo.ScanOp:
    inputs = p.delimited("(", ")", p.operand)
    p.expect_keyword("inits")
    inits = p.delimited("(", ")", p.operand)
    p.expect_keyword("dimension")
    p.expect("=")
    attributes: dict[str, ir.Attribute] = {
        "dimension": ir.IntegerAttr.get(ir.IntegerType.get(64), p.signed_integer(64))
    }
    p.attribute_dictionary(attributes, keyword=True)
    body, signature = p.region(), parse_signature(p)
    if len(signature.results) < len(inits):
        raise p.error("expected a result for each initial value", p.op_offset)
    attributes["operandSegmentSizes"] = sizes(inputs, inits)
    attributes["resultSegmentSizes"] = sizes(len(signature.results) - len(inits), inits)
    return p.create(chlo.ScanOp, inputs + inits, signature.inputs, signature.results, attributes, [body])


def print_scan(p: ir.OpPrinter, op: chlo.ScanOp) -> str:
    head = f"({p.values(op.inputs)}) inits ({p.values(op.inits)}) dimension={op.dimension.value} "
    others = [(name, value) for name, value in op.attributes.items() if name not in _WRITTEN_ELSEWHERE]
    attributes = f" attributes {p.show.dictionary(others)}" if others else ""
    return f"{head}{attributes} {p.region(op.body)}{print_signature(p, op)}"


def argument_names_scan(op: chlo.ScanOp) -> Iterator[tuple[ir.Value, str]]:
    return ((each, "input" if each.index < len(op.inputs) else "carry") for each in op.body.arguments)
