"""What the code generated for `patterns` calls. It is not for other code, but stored modules need it as it is."""

from __future__ import annotations

from math import copysign

from odsgen import ir
from odsgen.rewrite.folding import Rewrites, constant_value, make_constant, rewrites_of
from odsgen.rewrite.patterns import Pattern
from odsgen.rewrite.rewriter import Rewriter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

__all__ = ["Draft", "Pattern", "Rewriter", "Rewrites", "constant_value", "float_value", "integer_value", "is_number"]

_NUMBERS = (ir.IntegerAttr, ir.FloatAttr)


def scalar_constant(value: ir.Value) -> ir.Attribute | None:
    """The constant that the value is, or that each of its elements is."""
    held = constant_value(value)
    if held is None or isinstance(held, _NUMBERS):
        return held
    if isinstance(held, ir.DenseElementsAttr) and held.is_splat and held.type.element_count:
        return held.element(0)
    return None


def integer_value(value: ir.Value) -> int | None:
    """Signed, unless the type is unsigned or `i1`."""
    held = scalar_constant(value)
    return held.value if isinstance(held, ir.IntegerAttr) else None


def float_value(value: ir.Value) -> float | None:
    """None also for a number that no Python float holds exactly."""
    held = scalar_constant(value)
    if not isinstance(held, ir.FloatAttr):
        return None
    return held.value if held.type.width <= 64 or ir.FloatAttr.get(held.type, held.value) is held else None


def is_number(value: ir.Value, number: float) -> bool:
    """A signless integer is read both ways, so that `-1` and `255` both find an `i8` of all ones. Zeros have signs."""
    held = scalar_constant(value)
    if held is None:
        return False
    if isinstance(held, ir.IntegerAttr):
        return held.value == number or (_is_signless(held.type) and number in (held.signed, held.unsigned))
    found = float_value(value)
    return found is not None and found == number and copysign(1, found) == copysign(1, number)


def _is_signless(type: ir.Type) -> bool:
    return not isinstance(type, ir.IntegerType) or type.is_signless


class Draft:
    """A replacement under way. Unless `replace` accepts it, all that was built inside `with` is taken back."""

    def __init__(self, op: ir.Operation, rewriter: Rewriter, dialect: ir.Dialect | None = None) -> None:
        """The constant ops of `dialect` are tried before those of the op's own."""
        self._op = op
        self._rewriter = rewriter
        self._dialect = dialect
        self._kept_steps = len(rewriter._journal.steps)
        self._older_ops = len(rewriter._journal.created)
        self._is_accepted = False

    def __enter__(self) -> Draft:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        """A constructor raises `ValueError` for what it cannot build."""
        if not self._is_accepted:
            self._rewriter._journal.undo(self._kept_steps)
            self._rewriter._aim(self._op)
            self._rewriter.decline(f"its replacement is not valid: {error or 'the types differ'}")
        return isinstance(error, ValueError | ir.VerificationError)

    def constant(self, held: float | ir.Attribute, type: ir.Type) -> ir.Value:
        """A number becomes an integer, a float or a splat, as the type requires."""
        attribute = held if isinstance(held, ir.Attribute) else _attribute(held, type)
        classes = rewrites_of(self._dialect).constants + rewrites_of(self._op._dialect).constants
        constant = make_constant(classes, self._op, attribute, type)
        if constant is None:
            raise ValueError(f"no constant op gives {attribute} as '{type}'")
        return self._rewriter.insert(constant).results[0]

    def result(self, op: ir.Operation, index: int) -> ir.Value:
        if index >= len(op.results):
            raise ValueError(f"'{op.name}' has no result #{index}")
        return op.results[index]

    def replace(self, *values: ir.Value) -> bool:
        """Put the values in the place of the op's results, if their types are the same and the IR stays valid."""
        op = self._op
        if [value._type for value in values] != [result._type for result in op.results]:
            return False
        new = self._rewriter._journal.created[self._older_ops :]
        if any(value.owner is op for value in (*values, *(used for each in new for used in each._operands))):
            return False
        users = [user for result in op.results for user in result._users if not user._verdict_is_local]
        ended = op.parent_block if "Terminator" in op.traits else None
        self._rewriter.replace_op(op, values)
        _verify(new, users)
        if ended is not None:
            _verify_end(ended)
        self._is_accepted = True
        return True


def _attribute(number: float, type: ir.Type) -> ir.Attribute:
    if isinstance(type, ir.ShapedType):
        return ir.DenseElementsAttr.get_splat(type, _attribute(number, type.element_type))
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr.get(type, number)
    if isinstance(number, float):
        raise ValueError(f"{number} is not a constant of type '{type}'")
    # A dialect's own type of integers, such as a size, is usually held in an index attribute.
    return ir.IntegerAttr.get(type if isinstance(type, ir.IntegerType) else ir.IndexType.get(), int(number))


def _verify(new: Sequence[ir.Operation], users: Sequence[ir.Operation]) -> None:
    for op in (*new, *users):
        if op.parent_block is not None:
            op._verify()
    for op in new:
        if op._uses_symbols:
            op._verify_symbols(ir.SymbolTables())


def _verify_end(block: ir.Block) -> None:
    if block.terminator is None:
        raise ValueError("it leaves the block without a terminator")
    if block.parent_op is not None:
        block.parent_op._verify()
        block.parent_op._verify_regions()
