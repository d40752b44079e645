"""Function ops whose bodies are built by Python functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self

from odsgen import ir
from odsgen.frontend.values import value_for
from odsgen.frontend.variables import Scope
from odsgen.ir.support.building import build
from odsgen_dialects import func

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Sequence

    Ops = tuple[type[ir.Operation], type[ir.Operation], type[ir.Operation]]

_FUNC_OPS = func.FuncOp, func.ReturnOp, func.CallOp


class Function:
    """A function op at the insertion point, which is a declaration until it is defined. Calling it builds a call.

    Without `results`, those are the types that its body returns. `ops` are a dialect's function, return and call.
    """

    def __init__(
        self, name: str, inputs: Iterable[ir.Type], results: Iterable[ir.Type] | None = None, *, ops: Ops = _FUNC_OPS
    ) -> None:
        function_op, self._return_op, self._call_op = ops
        self._knows_results = results is not None
        attributes = {
            "sym_name": ir.StringAttr.get(name),
            "function_type": ir.TypeAttr.get(ir.FunctionType.get(inputs, results or ())),
            "sym_visibility": ir.StringAttr.get("private"),  # No declaration is public.
        }
        self.op: Any = _built(function_op, (), (), attributes, [ir.Region()])

    @property
    def name(self) -> str:
        return ir.symbol_name(self.op) or ""

    @property
    def type(self) -> ir.FunctionType:
        signature: ir.FunctionType = self.op.attributes["function_type"].value
        return signature

    def define(self, body: Callable[..., object]) -> Self:
        """Calls `body` with the arguments, and returns what it does: nothing, one value, or a tuple or list."""
        region = self.op.regions[0]
        if region.blocks:
            raise ValueError(f"function '{self.name}' is already defined")
        block = region.add_block(self.type.inputs)
        try:
            with Scope(ir.InsertionPoint(block), is_function=True).entered():
                values = self._returned(body(*block.arguments), block)
                _built(self._return_op, values)
        except BaseException:
            block.detach()
            raise
        signature = ir.FunctionType.get(self.type.inputs, [value.type for value in values])
        self.op.attributes["function_type"], self._knows_results = ir.TypeAttr.get(signature), True
        self.op.attributes.pop("sym_visibility", None)
        return self

    def _returned(self, given: Any, block: ir.Block) -> list[ir.Value]:
        if (end := block.last_op) is not None and "Terminator" in end.traits:
            raise ValueError(f"the body of function '{self.name}' builds '{end.name}': return the values instead")
        is_several = isinstance(given, tuple | list) and not isinstance(given, ir.SupportsValue)
        items = given if is_several else [] if given is None else [given]
        if self._knows_results:
            values = self._of_types(items, self.type.results, "result")
        else:
            values = self._of_types(items, [None] * len(items), "result")
        if any(value.parent_block is not block for value in values):
            advice = "to get one out of a for_, while_ or if_, assign it to a Variable; any other op must yield it"
            raise ValueError(f"function '{self.name}' returns a value of another block: {advice}")
        return values

    def _of_types(
        self, items: Sequence[ir.ValueOrNumber], types: Sequence[ir.Type | None], noun: str
    ) -> list[ir.Value]:
        if len(items) != len(types):
            count = f"{len(types)} {noun}{'s' * (len(types) != 1)}"
            raise TypeError(f"function '{self.name}' has {count}, but got {len(items)}")
        return [value_for(f"{noun} #{at} of function '{self.name}'", item, types[at]) for at, item in enumerate(items)]

    def __call__(self, *arguments: ir.ValueOrNumber) -> Any:
        """Builds a call, and gives its one result, a tuple of several, or None."""
        if not self._knows_results:
            raise ValueError(f"function '{self.name}' is called before it is defined, so it needs 'results'")
        values = self._of_types(arguments, self.type.inputs, "argument")
        results = _built(self._call_op, values, self.type.results, {"callee": ir.SymbolRefAttr.get(self.name)}).results
        return results[0] if len(results) == 1 else results or None

    def __repr__(self) -> str:
        return f"<function @{self.name}: {self.type}>"


def function(
    *inputs: ir.Type, results: Iterable[ir.Type] | None = None, name: str | None = None, ops: Ops = _FUNC_OPS
) -> Callable[[Callable[..., object]], Function]:
    """A decorator that makes and defines a `Function`, named like the Python function unless `name` is given."""
    for type in inputs:
        if not isinstance(type, ir.Type):
            raise TypeError(f"function() takes the types of the arguments, as in @function(f32), but got {type!r}")

    def decorate(body: Callable[..., object]) -> Function:
        made = Function(name or body.__name__, inputs, results, ops=ops)
        try:
            return made.define(body)
        except BaseException:
            made.op.erase()
            raise

    return decorate


def _built(
    cls: type[ir.Operation],
    operands: Sequence[ir.Value],
    results: Sequence[ir.Type] = (),
    attributes: dict[str, Any] | None = None,
    regions: Sequence[ir.Region] = (),
) -> ir.Operation:
    """As a constructor would make it. Those of different dialects have different parameters."""
    op = cls.__new__(cls)
    build(op, operands, results, attributes, regions, loc=None, ip=None)
    return op
