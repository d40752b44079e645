"""Loops and branches of the scf dialect as `for` and `with` blocks, whose bodies run once."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.frontend.values import as_value
from odsgen.frontend.variables import Cell, Scope
from odsgen.ir.builtin.attributes import plain_number
from odsgen.ir.support.given import value_of
from odsgen_dialects import scf

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from contextlib import AbstractContextManager
    from typing import Any

_I1 = ir.IntegerType.get(1)


def for_(
    start: ir.ValueOrNumber, stop: ir.ValueOrNumber | None = None, step: ir.ValueOrNumber = 1
) -> Iterator[ir.Value[Any]]:
    """`for i in for_(n)` builds an `scf.for`, counting as `range` does. Numbers alone count in `index`."""
    bounds = [value_of(bound) or bound for bound in ((0, start, step) if stop is None else (start, stop, step))]
    if isinstance(number := plain_number(bounds[-1]), int) and number <= 0:
        raise ValueError(f"a loop's step must be positive, but is {number}")
    type = next((bound.type for bound in bounds if isinstance(bound, ir.Value)), ir.IndexType.get())
    low, high, by = (as_value(bound, type) for bound in bounds)
    op = scf.ForOp(low, high, by)
    body = Scope(ir.InsertionPoint(op.region.entry), repeats=True)
    with body.entered():
        yield op.region.arguments[0]
    carried = [cell for cell in body.arguments if cell in body.assigned]
    scf.yield_([body.values[cell] for cell in carried], loc=op.location, ip=body.point)
    op.operands += tuple(cell.read(body.parent) for cell in carried)
    body.drop_arguments_but(body.assigned)
    for cell in carried:
        _add_result(op, cell, body.parent)


@contextmanager
def while_(condition: Callable[[], ir.ValueOrNumber]) -> Iterator[None]:
    """`with while_(lambda: ...)` builds an `scf.while`. The function is called once, to build the test."""
    if not callable(condition):
        raise TypeError("a loop's condition is built inside the loop, so it must be a function: use a lambda")
    op = scf.WhileOp([], [])
    test = Scope(ir.InsertionPoint(op.before.entry), repeats=True)
    with test.entered():
        holds = as_value(condition(), _I1)
    body = Scope(ir.InsertionPoint(op.after.entry), repeats=True)
    with body.entered():
        yield
    carried = test.assigned | body.assigned
    for cell in carried:  # Both blocks need an argument for each.
        cell.read(test)
        cell.read(body)
    tested, passed = ([cell for cell in scope.arguments if cell in carried] for scope in (test, body))
    scf.condition(holds, [test.values[cell] for cell in passed], loc=op.location, ip=test.point)
    scf.yield_([body.values[cell] for cell in tested], loc=op.location, ip=body.point)
    op.operands = [cell.read(test.parent) for cell in tested]
    test.drop_arguments_but(carried)
    body.drop_arguments_but(carried)
    for cell in passed:
        _add_result(op, cell, body.parent)


@contextmanager
def if_(condition: ir.ValueOrNumber) -> Iterator[AbstractContextManager[None]]:
    """`with if_(condition) as else_` builds an `scf.if`. A `with else_` right after it builds the other branch."""
    branches = _Branches(scf.IfOp([], as_value(condition, _I1)))
    with branches.building(0):
        yield branches.otherwise()


class _Branches:
    def __init__(self, op: scf.IfOp) -> None:
        self.op = op
        self.results: dict[Cell, ir.OpResult] = {}

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        point = ir.InsertionPoint.current()
        follows = point is not None and point.block is self.op.parent_block and point.before is self.op.next_op
        if not follows or any(cell.read(Scope.current()) is not result for cell, result in self.results.items()):
            raise ValueError("the other branch must come right after the 'with' block of its if_")
        with self.building(1):
            yield

    @contextmanager
    def building(self, side: int) -> Iterator[None]:
        end = self._end(side)
        scope = Scope(ir.InsertionPoint(end))
        scope.values.update(zip(self.results, end.operands, strict=True))
        with scope.entered():
            yield
        for cell, value in scope.assigned.items():
            if cell not in self.results:
                for each in self._end(0), self._end(1):
                    each.operands += (cell.read(scope.parent),)
                self.results[cell] = _add_result(self.op, cell, scope.parent)
            end.set_operand(self.results[cell].index, value)

    def _end(self, side: int) -> ir.Operation:
        region = self.op.regions[side]
        block = region.entry if region.blocks else region.add_block()
        return block.terminator or scf.yield_(loc=self.op.location, ip=ir.InsertionPoint(block))


def _add_result(op: ir.Operation, cell: Cell, around: Scope | None) -> ir.OpResult:
    """One that the variable holds from now on."""
    result: ir.OpResult = ir.OpResult(op, len(op.results), cell.read(around).type)
    op.results += (result,)
    cell.assign(result)
    return result
