"""Printing an op as text."""

from __future__ import annotations

from odsgen.ir.diagnostics.errors import VerificationError
from odsgen.ir.diagnostics.source import Source
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import wrong_kind
from odsgen.ir.writer.names import Names
from odsgen.ir.writer.printer import OpPrinter
from odsgen.ir.writer.spelling import Speller
from odsgen.limits import deep_recursion


def to_text(
    op: Operation,
    *,
    generic: bool = False,
    debug_info: bool = False,
    local_scope: bool = False,
    assume_verified: bool = False,
) -> str:
    """The op as `mlir-opt` prints it, ending in a newline.

    Custom forms rely on valid IR, so IR that does not verify is printed in generic form. A nested op
    has the value names that it has in its module; with `local_scope`, in its function. Neither uses aliases.
    """
    if not isinstance(op, Operation):
        raise wrong_kind("what is printed", Operation, op)
    root = op
    while root.parent_op is not None and not (local_scope and "IsolatedFromAbove" in root.traits):
        root = root.parent_op
    generic = generic or not (assume_verified or _is_valid(root))
    show = Speller(aliases=op.parent_block is None and not local_scope)
    printer = OpPrinter(Names(root, generic=generic), show, generic=generic, debug_info=debug_info)
    with deep_recursion():
        text = printer.operation(op)
        return show.finish(text, op._location.external_resources if isinstance(op._location, Source) else None)


def _is_valid(op: Operation) -> bool:
    try:
        op.verify()
    except VerificationError:
        return False
    return True
