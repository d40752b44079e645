"""Making an op from checked arguments: the types that follow from them, its location, and its place in a block."""

from __future__ import annotations

from functools import wraps

from odsgen.ir.builtin.attributes import DenseArrayAttr, DictionaryAttr
from odsgen.ir.builtin.locations import Location, location_scope
from odsgen.ir.builtin.types import IntegerType
from odsgen.ir.diagnostics.call_sites import current_site
from odsgen.ir.interned import Type
from odsgen.ir.structure.insertion import InsertionPoint, current_point
from odsgen.ir.structure.values import OpResult
from odsgen.ir.support.given import BuildError, Unplaced, argument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
    from typing import Any, ParamSpec, Protocol, TypeVar, overload

    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.interned import Attribute
    from odsgen.ir.reader.stencils import Stencil
    from odsgen.ir.structure.blocks import Block, Region
    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.structure.values import Value
    from odsgen.ir.support.checks import Constraint
    from odsgen.ir.support.given import Owner

    T = TypeVar("T")
    P = ParamSpec("P")
    Q = ParamSpec("Q")
    T_co = TypeVar("T_co", covariant=True)

    class WithOrWithoutType(Protocol[P, Q, T_co]):
        __name__: str

        @overload
        def __call__(self, *given: P.args, **named: P.kwargs) -> T_co: ...
        @overload
        def __call__(self, *given: Q.args, **named: Q.kwargs) -> T_co: ...


_I32, _UNKNOWN = IntegerType.get(32), Location.unknown()
_new = object.__new__


def build(
    op: Operation,
    operands: Sequence[Value] = (),
    results: Sequence[Type] = (),
    attributes: Mapping[str, Attribute] | None = None,
    regions: Sequence[Region] = (),
    successors: Sequence[Block] = (),
    *,
    loc: Location | None,
    ip: InsertionPoint | None,
) -> None:
    """What every constructor ends with."""
    point = current_point.get() if ip is None else argument(op, "ip", ip, InsertionPoint)
    listener, site = None if point is None else point.listener, 0
    if loc is None:
        # A listener is a rewriter, which gives the op the location of the one that it replaces.
        scope = location_scope.get()
        if scope is not None and (listener is None or listener == scope.listener):
            loc = scope.locate()
        elif listener is None:
            site = current_site(1)  # Past the constructor.
    elif not isinstance(loc, Location):
        loc = argument(op, "loc", loc, Location)
    if regions and len(set(regions)) < len(regions):
        raise BuildError(op, "one region is given twice")
    for value in operands:
        if type(value) is Unplaced:
            operands = placed(op, operands, point, loc, site)
            break
    if regions or successors or len(results) != 1 or type(point) is not InsertionPoint or listener:
        op._initialize(tuple(operands), results, attributes, tuple(regions), tuple(successors), loc, site)
        if point is not None:
            point.insert(op)
    else:
        initial = op._known_initial or op._initial_attributes()
        if attributes and initial.entries:
            attributes = {**initial.entries, **attributes}
        stored = DictionaryAttr.get(attributes) if attributes else initial
        insert_usual(op, operands, results[0], stored, None, loc, site, point)


def insert_usual(
    op: Operation,
    operands: Sequence[Value],
    type: Type,
    attributes: DictionaryAttr,
    stencil: Stencil | None,
    loc: Location | None,
    site: int,
    point: InsertionPoint,
) -> OpResult[Any]:
    """`Operation._initialize` and `Block.insert` in one, for an op with one result and no regions or successors."""
    result: OpResult[Any] = _new(OpResult)
    result.owner, result.index, result._type = op, 0, type
    result._users = {}
    op.results, op._operands = (result,), tuple(operands)
    for value in operands:
        value._users[op] = None
    op._attributes, op._stencil = attributes, stencil
    op._location, op._offset = loc or _UNKNOWN, site
    op.regions = op._successors = ()
    block = point.block
    if point.before is None and (last := block.last_op) is not None and not block._is_ordered:
        op.parent_block, op.previous_op, op.next_op = block, last, None
        block.last_op = last.next_op = op
    else:
        op.parent_block = op.previous_op = op.next_op = None
        block.insert(op, point.before)
    return result


def placed(
    user: Operation, values: Sequence[Value], point: InsertionPoint | None, where: Location | Source | None, offset: int
) -> list[Value]:
    """The values, with their new constants inserted at the point."""
    for value in values:
        if isinstance(value, Unplaced) and value.owner.parent_block is None:
            if point is None:
                raise TypeError(f"{user.name}: a number as an operand needs an insertion point for its constant")
            value.owner._location, value.owner._offset = where or Location.unknown(), offset
            point.insert(value.owner)
    return [value.owner.results[0] if isinstance(value, Unplaced) else value for value in values]


def or_inferred(builder: Callable[Q, Operation], result: str) -> Callable[[Callable[P, T]], WithOrWithoutType[P, Q, T]]:
    """For an op's function whose first parameter is the type of `result`. Without that, it calls the builder."""

    def decorate(function: Any) -> Any:
        @wraps(function)
        def either(*given: Any, **named: Any) -> Any:
            if (given and isinstance(given[0], Type)) or result in named:
                return function(*given, **named)
            return builder(*given, **named).results[0]

        return either

    return decorate


def sizes(*groups: Sized | int) -> DenseArrayAttr:
    return DenseArrayAttr.get(_I32, [group if isinstance(group, int) else len(group) for group in groups])


def check_same_size(owner: Owner, noun: str, groups: Mapping[str, Sized]) -> None:
    """An op keeps no sizes for lists that a trait ties together, so unequal ones would be shared out anew."""
    if len({len(group) for group in groups.values()}) > 1:
        found = ", ".join([f"'{name}' has {len(group)}" for name, group in groups.items()])
        raise BuildError(owner, f"variadic {noun} must all have the same size, but {found}")


def checked_type(owner: Owner, name: str, type: Any, constraint: Constraint, cls: type[T]) -> T:
    """A type that another is worked out from, and that therefore cannot wait for the verifier."""
    if not (isinstance(type, cls) and constraint.accepts(type)):
        raise BuildError(owner, f"'{name}' must be {constraint.summary}, but got '{type}'")
    return type


def checked_types(owner: Owner, name: str, types: Iterable[Type], constraint: Constraint) -> tuple[Any, ...]:
    return tuple([checked_type(owner, name, type, constraint, object) for type in types])


def checked_attribute(
    owner: Operation | type[Operation],
    attributes: Mapping[str, Attribute],
    name: str,
    constraint: Constraint,
    *,
    required: bool,
) -> Any:
    found = attributes.get(name) or owner._default_attributes().get(name)
    if found is None and required:
        raise BuildError(owner, f"requires attribute '{name}'")
    if found is not None and not constraint.accepts(found):
        raise BuildError(owner, f"attribute '{name}' failed to satisfy constraint: {constraint.summary}")
    return found


def cannot_infer(owner: Owner, name: str, rule: str = "", *, regions: Sequence[str] = ()) -> ValueError:
    reason = f": the rule '{rule}' has no value" if rule else ""
    if regions:
        reason += f"; pass the finished {' and '.join(map(repr, regions))}, or else the types as 'results'"
    return BuildError(owner, f"cannot work out the type of '{name}' from what is given{reason}")


def cannot_build(owner: Owner, builder: str, name: str) -> ValueError:
    return BuildError(owner, f"'{builder}' cannot work out '{name}' from its arguments")


def unmet(owner: Owner, builder: str, requirement: str) -> ValueError:
    return BuildError(owner, f"'{builder}' requires that {requirement}")
