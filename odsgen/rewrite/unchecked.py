"""The steps that clean-up takes by the thousand. Unlike the methods of ops and values, they check nothing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from odsgen.ir import Operation, Value


def result_types(op: Operation) -> object:
    """For a key: equal for ops whose results have the same types."""
    results = op.results
    return results[0]._type if len(results) == 1 else tuple([result._type for result in results])


def swap_operand(op: Operation, old: Value, new: Value) -> None:
    if len(op._operands) == 2:
        first, second = op._operands
        op._operands = new if first is old else first, new if second is old else second
    else:
        op._operands = tuple([new if value is old else value for value in op._operands])
    if old._type is not new._type:  # What alike ops share depends on no more of a value than its type.
        op._stencil = None
    del old._users[op]
    new._users[op] = None


def erase_unused(op: Operation) -> None:
    if op.regions or op._successors:
        op.erase()
        return
    for value in op._operands:
        value._users.pop(op, None)
    op._operands, op._stencil = (), None
    op.detach()


def replace_by_equal(op: Operation, equal: Operation) -> None:
    for old in op.results:
        new = equal.results[old.index]
        for user in list(old._users):
            swap_operand(user, old, new)
    erase_unused(op)
