"""Printing an op as text."""

from __future__ import annotations

from functools import partial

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
    most_elements: int | None = None,
    location_names: bool = False,
) -> str:
    """The op as `mlir-opt` prints it, ending in a newline.

    Custom forms rely on valid IR, so IR that does not verify is printed in generic form. A nested op
    has the value names that it has in its module; with `local_scope`, in its function. Neither uses aliases.

    A constant with more than `most_elements` is printed without its data, unless it is a splat. With
    `location_names`, a value is named after the name in its location.
    """
    if not isinstance(op, Operation):
        raise wrong_kind("what is printed", Operation, op)
    root = op
    while root.parent_op is not None and not (local_scope and "IsolatedFromAbove" in root.traits):
        root = root.parent_op
    generic = generic or not (assume_verified or is_valid(root))
    show = Speller(aliases=op.parent_block is None and not local_scope, most_elements=most_elements)
    source = op._location if isinstance(op._location, Source) else Source("")
    printer = partial(OpPrinter, show=show, generic=generic, debug_info=debug_info)
    with deep_recursion():
        # Neither the printer nor its text is kept in a variable, so that each is freed as soon as it has served.
        return show.finish(
            printer(_names(root, generic, location_names)).operation(op), source.external_resources, source.resources
        )


def _names(root: Operation, generic: bool, after_locations: bool) -> Names:
    if not after_locations:
        return Names(root, generic=generic)
    from odsgen.ir.writer.location_names import LocationNames  # Few runs ask for it.

    return LocationNames(root, generic=generic)


def is_valid(op: Operation) -> bool:
    try:
        op.verify()
    except VerificationError:
        return False
    return True
