"""A fold and a pattern in Python."""

from odsgen import rewrite


def fold_mix(op) -> rewrite.Folded:
    return op.lhs if op.lhs is op.rhs else None


def join_of_one(op, rewriter: rewrite.Rewriter) -> bool:
    if len(op.inputs) != 1:
        return False
    rewriter.replace_op(op, op.inputs[0])
    return True
