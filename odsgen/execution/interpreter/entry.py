"""Runs a function from attributes to attributes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from odsgen import ir
from odsgen.execution.errors import ExecutionError, Fault
from odsgen.execution.functions import find_function, name_of
from odsgen.execution.interpreter import arrays
from odsgen.execution.interpreter.frames import Frame, Machine
from odsgen.execution.interpreter.holding import held, in_buffer, of_attribute
from odsgen.execution.interpreter.steps import prepare
from odsgen.execution.interpreter.values import MemRef, Tensor
from odsgen.ir.builtin.attributes import plain_number
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.ir.support import element_type
from odsgen.limits import deep_recursion
from odsgen.rewrite.meanings import attribute_of

MAX_STEPS = 2_000_000

_NUMBERS = (ir.IntegerType, ir.IndexType, ir.FloatType)


class Poison:
    """A result that no attribute can hold. Of a tensor, `elements` has each attribute, or None where it is poison."""

    def __init__(self, type: ir.Type, elements: Sequence[ir.Attribute | None] = ()) -> None:
        self.type = type
        self.elements = tuple(elements)

    def __str__(self) -> str:
        if not any(self.elements):
            return "#ub.poison"
        shown = ("#ub.poison" if each is None else str(each) for each in self.elements)
        return f"[{', '.join(shown)}]"

    def __repr__(self) -> str:
        return f"<Poison {self} of type {self.type}>"


def run(
    module: ir.Operation, entry: str = "main", arguments: Sequence[object] = (), *, max_steps: int = MAX_STEPS
) -> list[ir.Attribute | Poison]:
    """Verify the module, call its function `entry`, and give the results. A memref comes as a tensor of its elements.

    An argument is an attribute, a number, an array, a `Tensor` or a `MemRef`; None is poison. What the function
    writes to a memref is copied back to its array at the end. Raises `ExecutionError`.
    """
    if not isinstance(module, ir.Operation):
        raise TypeError(f"the interpreter needs a module, such as ir.parse gives, but got {module!r:.80}")
    if not isinstance(arguments, Sequence):
        raise TypeError(f"the arguments must be in a list, but got {arguments.__class__.__name__}")
    module.verify()
    op, function = find_function(module, entry)
    types = function.argument_types()
    try:
        if len(arguments) != len(types):
            raise Fault(f"takes {len(types)} argument{'s' * (len(types) != 1)}, but is given {len(arguments)}")
        with deep_recursion():
            given = [_argument(each, types[at], at) for at, each in enumerate(arguments)]
            results = Frame(Machine(prepare, max_steps)).call(op, given)
            for argument, content in zip(arguments, given, strict=True):
                if isinstance(content, MemRef) and arrays.is_array(argument):
                    arrays.write_back(content, argument)
            return [_result(each, type) for each, type in zip(results, function.result_types(), strict=True)]
    except Fault as fault:
        raise ExecutionError(op._diagnostic(f"@{name_of(op)} {fault}")) from None


def _argument(given: object, type: ir.Type, position: int) -> Any:
    try:
        content = _content(given, stored_type(type))
        if isinstance(content, Tensor) and isinstance(type, ir.BaseMemRefType):
            content = in_buffer(Tensor(content.shape, (held(each, type.element_type) for each in content.elements)))
        return held(content, type)
    except TypeError:
        raise Fault(f"takes '{type}', but is given {_describe(given)} as argument #{position}") from None


def _content(given: object, type: ir.Type) -> object:
    if isinstance(type, ir.ShapedType) and arrays.is_array(given):
        given = arrays.as_attribute(given, type)
    if isinstance(given, ir.Attribute):
        if not isinstance(given, ir.TypedAttr) or element_type(given.type) is not element_type(type):
            raise TypeError
        return of_attribute(given)
    return number if isinstance(type, _NUMBERS) and (number := plain_number(given)) is not None else given


def _describe(given: object) -> str:
    """Without the elements, of which there may be millions."""
    if isinstance(given, ir.ElementsAttr):
        return f"a constant of type '{given.type}'"
    if arrays.is_array(given):
        return arrays.describe(given)
    return str(given) if isinstance(given, ir.Attribute | int | float) else f"a {given.__class__.__name__}"


def _result(content: Any, type: ir.Type) -> ir.Attribute | Poison:
    if content is None or isinstance(content, ir.Attribute):
        return content or Poison(type)
    if isinstance(content, ir.Operation):
        return ir.SymbolRefAttr.get(name_of(content))
    element = stored_type(element_type(type))
    if not isinstance(element, _NUMBERS):
        raise Fault(f"returns a value of type '{type}', which no attribute holds")
    if not isinstance(content, Tensor | MemRef):
        return attribute_of(type, [content])
    elements = content.copy().elements
    shaped = type if isinstance(type, ir.VectorType) else ir.RankedTensorType.get(content.shape, element)
    if None in elements:
        return Poison(shaped, [None if each is None else attribute_of(element, [each]) for each in elements])
    return attribute_of(shaped, elements)
