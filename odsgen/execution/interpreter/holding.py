"""Between attributes, plain numbers and what a value of some type holds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from odsgen import ir
from odsgen.execution.errors import Fault
from odsgen.execution.interpreter.values import Buffer, MemRef, Tensor
from odsgen.ir.builtin.integers import wrap
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.rewrite.meanings import numbers_of


def of_attribute(attribute: ir.Attribute | None) -> Any:
    numbers = numbers_of(attribute)
    if numbers is None:
        raise Fault("has a constant that is not a number or a dense list of numbers")
    if not isinstance(attribute, ir.DenseElementsAttr):
        return numbers
    shape = attribute.type.shape
    return Tensor(shape, numbers) if isinstance(numbers, list) else Tensor.filled(shape, numbers)


def in_buffer(tensor: Tensor, kind: str = "heap") -> MemRef:
    return MemRef(Buffer(len(tensor.elements), kind, tensor.elements), tensor.shape)


def held(content: Any, type: ir.Type, *, is_trusted: bool = False) -> Any:
    """A number is wrapped or rounded, and so are a tensor's unless it `is_trusted`. Raises `TypeError` for a misfit."""
    if content is None:
        return None
    if isinstance(type, ir.IntegerType | ir.IndexType):
        return wrap(int(_checked(content, int, type)), type)
    if isinstance(type, ir.FloatType):
        from odsgen.hooks.prelude.numbers import rounded  # The formats are loaded with the first float.

        return rounded(content if isinstance(content, int) else _checked(content, float, type), type)
    if isinstance(type, ir.ShapedType):
        _check_shape(_checked(content, MemRef if isinstance(type, ir.BaseMemRefType) else Tensor, type).shape, type)
        if isinstance(content, Tensor) and not is_trusted:
            return Tensor(content.shape, (held(each, type.element_type) for each in content.elements))
    elif (number := stored_type(type)) is not type:
        return held(content, number)
    return content


def held_arguments(contents: Sequence[Any], block: ir.Block) -> Sequence[Any]:
    """What a user's hook passes to a block. A wrong number of them is reported on entering it."""
    if not isinstance(contents, Sequence):
        raise TypeError(f"the arguments of a block must be a list, not {contents.__class__.__name__}")
    return list(map(held, contents, block.argument_types)) if len(contents) == len(block.arguments) else contents


def _checked(content: object, cls: type[object], wanted: ir.Type) -> Any:
    if not isinstance(content, cls):
        advice = "; frame[value] gives what a value holds" if isinstance(content, ir.Value) else ""
        raise TypeError(f"a value of type '{wanted}' holds {cls.__name__}, not {content.__class__.__name__}{advice}")
    return content


def _check_shape(shape: tuple[int, ...], type: ir.ShapedType) -> None:
    if isinstance(type, ir.RankedType) and shape != type.shape:
        fits = len(shape) == len(type.shape) and all(
            b in (a, ir.DYNAMIC) for a, b in zip(shape, type.shape, strict=True)
        )
        if not fits:
            raise Fault(f"has the sizes {list(shape)} for a value of type '{type}'")
