"""Folds for a user's copy of version 0.1's `arith` or `index`, whose ops do not say what they compute."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.folding import fold
from odsgen.rewrite.meanings import meaning_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.rewrite.folding import Folded

_BUNDLED = ir.Context(allow_unregistered_dialects=True)


def fold_as_bundled(op: ir.Operation) -> Folded:
    """What the bundled op of that name folds to. None for an op that has its own meaning, as the bundled ones do."""
    cls = None if meaning_of(type(op)) else _BUNDLED.op_class(op.name)
    if cls is None or cls is type(op):
        return None
    try:
        # The copy has its own classes for flags and predicates, which are spelt alike.
        attributes = {name: ir.parse_attribute(str(value), _BUNDLED) for name, value in op.attributes.items()}
    except ir.Error:
        return None
    twin = cls.create(operands=op.operands, results=[result.type for result in op.results], attributes=attributes)
    try:
        twin._verify()
        return fold(twin) or None
    except ir.Error:  # The copy has been changed to take more.
        return None
    finally:
        twin.erase()
