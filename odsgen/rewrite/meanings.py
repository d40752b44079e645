"""Applies what an op's definition says that it computes. The generated folds and the interpreter share this."""

from __future__ import annotations

from functools import partial

from odsgen import ir
from odsgen.ir.builtin.stored_numbers import stored_type
from odsgen.ir.support import element_type
from odsgen.rewrite.constants import NUMBERS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any

    _Typed = tuple["Case", tuple[ir.Type | None, ...], bool]  # With the element types, and whether nothing has a shape.

Outcome = tuple[float | None, ...] | None
"""An element of each result, with None for poison. None in the place of them all is undefined behaviour."""

_INDEX_WIDTH = 64


class Case:
    """`kinds` has `i` or `f` for each operand and then each result.

    `compute` takes the op, the element types in that order, and the operands' elements. `folds` takes the results' too.
    For a type that is stored as a number they take the number's type, except at the positions in `own_types`.
    """

    def __init__(
        self,
        kinds: str,
        compute: Callable[..., Outcome],
        folds: Callable[..., bool] | None = None,
        *,
        own_types: Sequence[int] = (),
    ) -> None:
        self.own_types = own_types
        self.kinds = kinds
        self.compute = compute
        self.folds = folds


class Meaning:
    """`operands` names the accessors of an op that has variadic or optional ones."""

    def __init__(self, *cases: Case, operands: Sequence[str] = (), undefined_if: str = "") -> None:
        self.undefined_if = undefined_if
        self._cases = cases
        self._operands = operands
        self._found: dict[tuple[object, ...], _Typed | None] = {}

    def of(self, op: ir.Operation, index_width: int = _INDEX_WIDTH) -> Computation | None:
        """None if it says nothing about the op's types."""
        if self._operands:
            parts = [getattr(op, name) for name in self._operands]
            groups = [_values(part) for part in parts] + [(result,) for result in op.results]
            found = self._find([{value._type for value in group} for group in groups], index_width)
            return found and _Grouped(op, *found, parts)
        key = index_width, *[value._type for value in op._operands + op.results]
        if key not in self._found:
            self._found[key] = self._find([{value._type} for value in op._operands + op.results], index_width)
        found = self._found[key]
        return found and Computation(op, *found)

    def _find(self, groups: Sequence[set[ir.Type]], index_width: int) -> _Typed | None:
        """A part without values suits any case."""
        elements = [{computed_type(type, index_width) for type in group} for group in groups]
        for case in self._cases if all(len(each) < 2 for each in elements) else ():
            stand_ins = [ir.FloatType.get("f64") if kind == "f" else ir.IntegerType.get(64) for kind in case.kinds]
            types = tuple(next(iter(each), usual) for each, usual in zip(elements, stand_ins, strict=True))
            if all(type.__class__ is usual.__class__ for type, usual in zip(types, stand_ins, strict=True)):
                own = {at: set(map(element_type, groups[at])) for at in case.own_types}
                if any(len(each) > 1 for each in own.values()):
                    return None
                given = tuple(next(iter(own[at]), None) if at in own else type for at, type in enumerate(types))
                return case, given, not any(isinstance(type, ir.ShapedType) for group in groups for type in group)
        return None


def _values(part: Any) -> Sequence[ir.Value]:
    return () if part is None else (part,) if isinstance(part, ir.Value) else part


def computed_type(type: ir.Type, index_width: int) -> ir.Type:
    """The type of the numbers that a case computes with for a value of this type."""
    type = stored_type(type.element_type if isinstance(type, ir.TensorType | ir.VectorType) else type)
    return ir.IntegerType.get(index_width) if isinstance(type, ir.IndexType) else type


class Computation:
    """What one op computes. Its `compute` takes an element of each operand."""

    def __init__(self, op: ir.Operation, case: Case, types: tuple[ir.Type | None, ...], is_scalar: bool) -> None:
        self.is_scalar = is_scalar
        self.compute: Callable[..., Outcome] = partial(case.compute, op, *types)
        self._folds = partial(case.folds, op, *types) if case.folds else None

    def may_fold(self, elements: Sequence[Any], results: Sequence[float | None]) -> bool:
        return None not in results and (self._folds is None or self._folds(*elements, *results))


class _Grouped(Computation):
    """A variadic operand is one list, which is poison if an item is."""

    def __init__(
        self, op: ir.Operation, case: Case, types: tuple[ir.Type | None, ...], is_scalar: bool, parts: Sequence[Any]
    ) -> None:
        super().__init__(op, case, types, is_scalar)
        self._parts, compute = parts, self.compute
        self.compute = lambda *elements: compute(*self._grouped(elements))

    def may_fold(self, elements: Sequence[Any], results: Sequence[float | None]) -> bool:
        return super().may_fold(self._grouped(elements), results)

    def _grouped(self, elements: Sequence[Any]) -> list[Any]:
        remaining, grouped = iter(elements), list[object]()
        for part in self._parts:
            items = tuple([next(remaining) for _ in _values(part)])
            grouped.append(None if part is None or None in items else items[0] if isinstance(part, ir.Value) else items)
        return grouped


_meanings: dict[ir.Dialect | None, Mapping[type[ir.Operation], Meaning]] = {None: {}}


def meaning_of(cls: type[ir.Operation]) -> Meaning | None:
    dialect = cls._dialect
    if dialect not in _meanings:
        made: Any = dialect._meanings() if dialect and dialect._meanings else {}
        _meanings[dialect] = made
    return _meanings[dialect].get(cls)


def rows(operands: Sequence[Any], count: int) -> zip[tuple[Any, ...]] | list[tuple[()]]:
    """The operands' elements side by side. One that is not a list is the same in each row."""
    columns = [each if isinstance(each, list) else [each] * count for each in operands]
    return zip(*columns, strict=True) if columns else [()] * count


def numbers_of(constant: ir.Attribute | None) -> float | list[float] | None:
    """The number of a scalar or a splat, or all those of a dense constant."""
    if isinstance(constant, NUMBERS):
        return constant.value
    if not isinstance(constant, ir.DenseElementsAttr):
        return None
    count = constant.type.element_count
    elements: list[Any] = [constant.element(at) for at in range(min(count, 1) if constant.is_splat else count)]
    if not all(isinstance(each, NUMBERS) for each in elements[:1]):
        return None
    return elements[0].value if constant.is_splat and count else [each.value for each in elements]


def attribute_of(type: ir.Type, numbers: Sequence[Any]) -> ir.Attribute:
    """Of one number, or of all elements."""
    type = stored_type(type)
    if isinstance(type, ir.ShapedType):
        return ir.DenseElementsAttr.get(type, numbers)
    return (
        ir.FloatAttr.get(type, numbers[0]) if isinstance(type, ir.FloatType) else ir.IntegerAttr.get(type, numbers[0])
    )
