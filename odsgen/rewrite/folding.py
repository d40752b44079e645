"""Folding: what an op's results are known to be, from its fold hook, what it computes, and its traits."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.ir import Attribute, Operation, Value, VerificationError
from odsgen.ir.diagnostics.hook_faults import note_op
from odsgen.rewrite.computed_folds import fold_constants
from odsgen.rewrite.constants import constant_value
from odsgen.rewrite.dialects import rewrites_of
from odsgen.rewrite.effects import has_declared_effects
from odsgen.rewrite.meanings import meaning_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from odsgen.rewrite.meanings import Meaning

    Fold = Callable[[Any], "Folded"]

Folded = Value | Attribute | Sequence[Value | Attribute] | None
"""What a fold hook returns: a value or constant for each result, `()` after a change in place, or None."""


_ONE_ENTRY = (Value, Attribute)


def fold(op: Operation, steps: Sequence[Fold] | None = None) -> Sequence[Value | Attribute] | None:
    """An existing value or a constant for each result; empty if the op was changed in place; None if it stays.

    `steps` spares those of `folds_of` that are known not to apply.
    """
    for step in folds_of(op.__class__) if steps is None else steps:
        try:
            folded = step(op)
        except Exception as error:
            note_op(error, op)
            raise
        if isinstance(folded, Attribute):
            return (folded,)
        if folded is not None:
            entries = (folded,) if isinstance(folded, Value) else _entries(op, step, folded)
            if _can_replace(op, entries):
                return entries
    return None


def _entries(op: Operation, step: Fold, folded: object) -> Sequence[Value | Attribute]:
    if isinstance(folded, Sequence) and all(isinstance(entry, _ONE_ENTRY) for entry in folded):
        return folded
    raise op.error(f"has a fold, '{step.__name__}', that must give values or attributes, but gave {folded!r}")


def _can_replace(op: Operation, entries: Sequence[Value | Attribute]) -> bool:
    """In a graph region an op can use its own result, which must not take its place."""
    for entry, result in zip(entries, op.results, strict=False):
        if isinstance(entry, Value) and (entry._type is not result._type or entry.owner is op):
            return False
    return True


def folds_of(cls: type[Operation], are_constant: tuple[bool, ...] = ()) -> Sequence[Fold]:
    """`are_constant` rules some out. It says which operands may be constants: of none, of all, or of three or more."""
    if "ConstantLike" in cls.traits:
        return ()
    rewrites = rewrites_of(cls._dialect)
    steps = [rewrites.folds[cls]] if cls in rewrites.folds else []
    if rewrites.constants and all(are_constant) and (meaning := meaning_of(cls)):
        steps.append(_generated_fold(meaning))
    if "Commutative" in cls.traits and (len(are_constant) != 2 or are_constant[0]):
        steps.append(_move_constants_right)
    return steps + [step for trait, step in _TRAIT_FOLDS.items() if trait in cls.traits]


def _generated_fold(meaning: Meaning) -> Fold:
    def fold_computed(op: Operation) -> Folded:
        return fold_constants(meaning, op) if op.results and _is_only_a_value(op) else None

    return fold_computed


def _is_symmetric(op: Operation) -> bool:
    """Whether the operands can change places, which those of different types may not."""
    return all(value._type is op._operands[0]._type for value in op._operands)


def _move_constants_right(op: Operation) -> Folded:
    operands = op._operands
    ordered = tuple(sorted(operands, key=lambda value: constant_value(value) is not None))
    if ordered == operands:
        return None
    op.operands = ordered
    if not _is_symmetric(op):
        try:
            op._verify()
        except VerificationError:
            op.operands = operands
            return None
    return ()


def _same_op_inside(op: Operation) -> Operation | None:
    """The op of the same kind and attributes that gives the only operand."""
    inner = op._operands[0].defining_op if len(op._operands) == len(op.results) == 1 else None
    if inner is None or inner.__class__ is not op.__class__ or not _have_same_properties(op, inner):
        return None
    return inner if _is_only_a_value(op) and _is_only_a_value(inner) else None


def _is_only_a_value(op: Operation) -> bool:
    """A trait says what the results are. The op is still needed if it does something else too."""
    return not op.regions and not has_declared_effects(op)


def _have_same_properties(op: Operation, other: Operation) -> bool:
    own, others = op._attributes.entries, other._attributes.entries
    return all(own.get(name) is others.get(name) for name in op._property_names)


def _fold_idempotent(op: Operation) -> Folded:
    operands = op._operands
    if len(operands) == 2:
        return operands[0] if operands[0] is operands[1] and len(op.results) == 1 and _is_only_a_value(op) else None
    return operands[0] if _same_op_inside(op) else None


def _fold_involution(op: Operation) -> Folded:
    inner = _same_op_inside(op)
    return inner._operands[0] if inner and len(inner._operands) == 1 else None


def _fold_needless_cast(op: Operation) -> Folded:
    """`fold` refuses the operands unless they have the results' types."""
    return op._operands if 0 < len(op._operands) == len(op.results) and _is_only_a_value(op) else None


_TRAIT_FOLDS: dict[str, Fold] = {
    "Idempotent": _fold_idempotent,
    "Involution": _fold_involution,
    "CastOpInterface": _fold_needless_cast,
}
