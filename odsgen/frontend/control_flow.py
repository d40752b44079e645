"""Loops and branches of the scf dialect as `for` and `with` blocks, whose bodies run once."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING

from odsgen import ir
from odsgen.frontend.values import value_for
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
    low, high, by = (value_for("a bound or step of for_", bound, type) for bound in bounds)
    op = scf.ForOp(low, high, by)
    body = Scope(ir.InsertionPoint(op.region.entry), repeats=True)
    with body.entered():
        yield op.region.arguments[0]
    carried = [cell for cell in body.arguments if cell in body.assigned]
    scf.yield_([body.values[cell] for cell in carried], loc=op.location, ip=body.point)
    op.operands += tuple(cell.read(body.parent) for cell in carried)
    body.drop_arguments_but(body.assigned)
    for cell in carried:
        _add_result(op, cell, body.values[cell].type)


@contextmanager
def while_(condition: Callable[[], ir.ValueOrNumber]) -> Iterator[None]:
    """`with while_(lambda: ...)` builds an `scf.while`. The function is called once, to build the test."""
    if not callable(condition):
        raise TypeError("a loop's condition is built inside the loop, so it must be a function: use a lambda")
    op = scf.WhileOp([], [])
    test = Scope(ir.InsertionPoint(op.before.entry), repeats=True)
    with test.entered():
        holds = value_for("the condition of while_", condition(), _I1)
    body = Scope(ir.InsertionPoint(op.after.entry), repeats=True)
    for cell, value in test.assigned.items():  # It may have had no value before the test.
        body.values[cell] = body.arguments[cell] = op.after.entry.add_argument(value.type)
    with body.entered():
        yield
    # Both blocks need an argument for each, if it has a value by then.
    carried = {
        cell: value
        for cell, value in (test.assigned | body.assigned).items()
        if cell.find(test) is not None and cell.find(body) is not None
    }
    tested, passed = ([cell for cell in scope.arguments if cell in carried] for scope in (test, body))
    scf.condition(holds, [test.values[cell] for cell in passed], loc=op.location, ip=test.point)
    scf.yield_([body.values[cell] for cell in tested], loc=op.location, ip=body.point)
    op.operands = [cell.read(test.parent) for cell in tested]
    test.drop_arguments_but(carried)
    body.drop_arguments_but(carried)
    for cell in passed:
        _add_result(op, cell, body.values[cell].type)


@contextmanager
def if_(condition: ir.ValueOrNumber) -> Iterator[AbstractContextManager[None]]:
    """`with if_(condition) as else_` builds an `scf.if`. A `with else_` right after it builds the other branch."""
    branches = _Branches(scf.IfOp([], value_for("the condition of if_", condition, _I1)))
    with branches.building(0):
        yield branches.otherwise()


class _Branches:
    def __init__(self, op: scf.IfOp) -> None:
        self.op = op
        self.results: dict[Cell, ir.OpResult] = {}
        self.first_values: dict[Cell, ir.Value] = {}  # of variables that have none unless both branches assign them

    @contextmanager
    def otherwise(self) -> Iterator[None]:
        point = ir.InsertionPoint.current()
        follows = point is not None and point.block is self.op.parent_block and point.before is self.op.next_op
        assigned = (*self.results, *self.first_values)
        if not follows or any(cell.find(Scope.current()) is not self.results.get(cell) for cell in assigned):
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
                other = cell.find(scope.parent) or self.first_values.get(cell)
                if other is None:
                    self.first_values[cell] = value
                    continue
                if other.type is not value.type:
                    raise TypeError(f"the branches give a variable the types '{other.type}' and '{value.type}'")
                for each in self._end(0), self._end(1):
                    each.operands += (other,)
                self.results[cell] = _add_result(self.op, cell, value.type)
            end.set_operand(self.results[cell].index, value)

    def _end(self, side: int) -> ir.Operation:
        region = self.op.regions[side]
        block = region.entry if region.blocks else region.add_block()
        return block.terminator or scf.yield_(loc=self.op.location, ip=ir.InsertionPoint(block))


def _add_result(op: ir.Operation, cell: Cell, type: ir.Type) -> ir.OpResult:
    """One that the variable holds from now on."""
    result: ir.OpResult = ir.OpResult(op, len(op.results), type)
    op.results += (result,)
    cell.assign(result)
    return result
