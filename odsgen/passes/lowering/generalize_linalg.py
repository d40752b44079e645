"""`--linalg-generalize-named-ops`: turns each structured op into the `linalg.generic` with its maps, loops and body."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite import Rewriter, apply_patterns, pattern
from odsgen_dialects import linalg


def generalize_named_ops(root: ir.Operation) -> None:
    apply_patterns(root, [structured_to_generic], top_down=False, merge_blocks=True)


@pattern(ir.Operation)
def structured_to_generic(op: ir.Operation, rewriter: Rewriter) -> bool:
    structured = linalg.LinalgStructuredInterface.of(op)
    if structured is None or isinstance(op, linalg.GenericOp):
        return rewriter.decline("it is not a named structured op")
    inputs = structured.input_values()
    generic = linalg.GenericOp(inputs, op.operands[len(inputs) :], structured.operand_maps(), structured.loop_kinds())
    body = generic.region.entry
    rewriter.inline_block(structured.body_region().entry, body, body.arguments)
    rewriter.replace_op(op, generic)
    return True
