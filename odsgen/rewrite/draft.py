"""Replacing an op only if the replacement turns out to be valid."""

from __future__ import annotations

from odsgen import ir
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.rewrite.constants import make_constant

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from odsgen.rewrite.rewriter import Rewriter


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
        attribute = held if isinstance(held, ir.Attribute) else _attribute(held, stored_type(type))
        constant = make_constant(self._op, attribute, type, self._dialect)
        if constant is None:
            raise ValueError(f"no constant op gives {attribute} as '{type}'")
        return self._rewriter.insert(constant).results[0]

    def result(self, op: ir.Operation, index: int) -> ir.Value:
        if index >= len(op.results):
            raise ValueError(f"'{op.name}' has no result #{index}")
        return op.results[index]

    def replace(self, *values: ir.Value) -> bool:
        """Put the values in the place of the op's results, if their types are the same and the IR stays valid."""
        op, new = self._op, self._rewriter._journal.created[self._older_ops :]
        if len(values) != len(op.results):
            return False
        checked = new.copy()
        for result in op.results:
            value = values[result.index]
            if value._type is not result._type or value.owner is op:
                return False
            for user in result._users:
                if user in new:
                    return False
                if not user._verdict_is_local:
                    checked.append(user)
        ended = op.parent_block if "Terminator" in op.traits else None
        self._rewriter.replace_op(op, values)
        if checked:
            _verify(checked, new)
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


def _verify(ops: Sequence[ir.Operation], new: Sequence[ir.Operation]) -> None:
    for op in ops:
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
