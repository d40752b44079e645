"""Folding: what an op's results are known to be, from its traits and its dialect's fold hooks."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.ir import Attribute, Context, Operation, Value, VerificationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Mapping
    from typing import Any

    from odsgen.ir import Dialect, Type
    from odsgen.rewrite.patterns import Pattern

    Fold = Callable[[Any], "Folded"]

Folded = Value | Attribute | Sequence[Value | Attribute] | None
"""What a fold hook returns: a value or constant for each result, `()` after a change in place, or None."""


class Rewrites:
    """What a dialect's `rewrites()` makes when a pass first asks."""

    def __init__(
        self,
        *,
        constants: Iterable[type[Operation]] = (),
        folds: Mapping[type[Operation], Fold] | None = None,
        patterns: Iterable[Pattern] = (),
    ) -> None:
        self.constants = tuple(constants)
        self.folds = folds or {}
        self.patterns = tuple(patterns)


_rewrites: dict[Dialect | None, Rewrites] = {None: Rewrites()}
_folds: dict[type[Operation], tuple[Fold, ...]] = {}
_value_names: dict[type[object], str] = {}


def rewrites_of(dialect: Dialect | None) -> Rewrites:
    if dialect not in _rewrites:
        made = dialect.rewrites() if dialect and dialect.rewrites else None
        _rewrites[dialect] = made if isinstance(made, Rewrites) else _rewrites[None]
    return _rewrites[dialect]


def canonicalization_patterns(op_class: type[Operation]) -> Sequence[Pattern]:
    """The patterns for the op from its own dialect, and from the others that the current context has been given."""
    context = Context.current()
    others = [context.dialect(name) for name in (*context._dialects, *context._loaders)]
    dialects = dict.fromkeys([op_class._dialect, *others])
    return [each for dialect in dialects for each in rewrites_of(dialect).patterns if each.is_for(op_class)]


def constant_value(value: Value) -> Attribute | None:
    """The attribute of the `ConstantLike` op that defines the value, if one does."""
    owner: Any = value.owner
    name = _value_names.get(owner.__class__)
    if name is None:
        name = _value_name(owner.__class__)
    return owner._attributes.entries.get(name) if name else None


def _value_name(cls: type[object]) -> str:
    """The attribute that holds a constant op's value; empty for all else, blocks included."""
    if cls not in _value_names:
        names = cls._property_names if issubclass(cls, Operation) and "ConstantLike" in cls.traits else frozenset()
        _value_names[cls] = "value" if "value" in names else min(names) if len(names) == 1 else ""
    return _value_names[cls]


def materialize(op: Operation, attribute: Attribute, type: Type) -> Operation | None:
    """A valid constant op in no block, at the location of `op`; None if no op can hold that attribute and type."""
    return make_constant(rewrites_of(op._dialect).constants, op, attribute, type)


def make_constant(
    classes: Sequence[type[Operation]], beside: Operation, attribute: Attribute, result_type: Type
) -> Operation | None:
    """As `materialize`, trying `classes` and then `arith.constant`."""
    for cls in _with_fallback(classes):
        constant = cls.__new__(cls)
        attributes = {name: attribute} if (name := _value_name(cls)) else None
        constant._initialize((), (result_type,), attributes, (), (), beside._location, beside._offset)
        if name and _is_valid_constant(constant):
            return constant
    return None


def _with_fallback(classes: Sequence[type[Operation]]) -> Iterator[type[Operation]]:
    yield from classes
    if fallback := Context.current().op_class("arith.constant"):
        yield fallback


_verdicts: dict[tuple[object, ...], bool] = {}


def _is_valid_constant(constant: Operation) -> bool:
    key = (constant.__class__, constant._attributes, constant.results[0]._type)
    if key not in _verdicts:
        try:
            constant._verify()
            _verdicts[key] = True
        except VerificationError:
            _verdicts[key] = False
    return _verdicts[key]


def fold(op: Operation) -> Sequence[Value | Attribute] | None:
    """An existing value or a constant for each result; empty if the op was changed in place; None if it stays."""
    steps = _folds.get(op.__class__)
    if steps is None:
        steps = _folds[op.__class__] = tuple(_folds_of(op.__class__))
    for step in steps:
        folded = step(op)
        if folded is not None:
            entries = (folded,) if isinstance(folded, _ONE_ENTRY) else _entries(op, step, folded)
            if _can_replace(op, entries):
                return entries
    return None


_ONE_ENTRY = (Value, Attribute)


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


def _folds_of(cls: type[Operation]) -> Iterator[Fold]:
    if "ConstantLike" not in cls.traits:
        if hook := rewrites_of(cls._dialect).folds.get(cls):
            yield hook
        yield from (step for trait, step in _TRAIT_FOLDS.items() if trait in cls.traits)


def _is_symmetric(op: Operation) -> bool:
    """Whether the operands can change places, which those of different types may not."""
    return all(value._type is op._operands[0]._type for value in op._operands)


def _move_constants_right(op: Operation) -> Folded:
    operands = op._operands
    if len(operands) == 2 and constant_value(operands[0]) is None:
        return None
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
    return inner if inner and inner.__class__ is op.__class__ and _have_same_properties(op, inner) else None


def _have_same_properties(op: Operation, other: Operation) -> bool:
    own, others = op._attributes.entries, other._attributes.entries
    return all(own.get(name) is others.get(name) for name in op._property_names)


def _fold_idempotent(op: Operation) -> Folded:
    operands = op._operands
    if len(operands) == 2:
        return operands[0] if operands[0] is operands[1] and len(op.results) == 1 else None
    return operands[0] if _same_op_inside(op) else None


def _fold_involution(op: Operation) -> Folded:
    inner = _same_op_inside(op)
    return inner._operands[0] if inner and len(inner._operands) == 1 else None


def _fold_needless_cast(op: Operation) -> Folded:
    """`fold` refuses the operands unless they have the results' types."""
    return op._operands if 0 < len(op._operands) == len(op.results) else None


_TRAIT_FOLDS: dict[str, Fold] = {
    "Commutative": _move_constants_right,
    "Idempotent": _fold_idempotent,
    "Involution": _fold_involution,
    "CastOpInterface": _fold_needless_cast,
}
