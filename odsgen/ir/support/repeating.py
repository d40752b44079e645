"""The fast path of ops' functions and builders: calls that differ only in their values are checked once.

The key of a call is what is called, the context, the types of the values, and the other arguments. It leads to a
stencil, with the attributes and the type that the first such call gave. The compiler sends here only what that decides.
"""

from __future__ import annotations

from functools import wraps

from odsgen.ir.builtin.locations import Location, location_scope
from odsgen.ir.context import _entered
from odsgen.ir.diagnostics.call_sites import current_site
from odsgen.ir.enums import BitEnum, Enum
from odsgen.ir.interned import Interned
from odsgen.ir.reader.stencils import Stencil, blank_class
from odsgen.ir.structure.insertion import InsertionPoint, current_point
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import BlockArgument, OpResult
from odsgen.ir.support.building import insert_usual

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any, TypeVar

    from odsgen.ir.interned import Type

    BuilderT = TypeVar("BuilderT", bound=Callable[..., Operation])

_MOST_STENCILS = 50_000
_new = object.__new__


class _CallStencil(Stencil):
    __slots__ = ()
    result_type: Type

    def __init__(self, op: Operation) -> None:
        self.cls, self.attributes, self.result_type = type(op), op._attributes, op.results[0]._type
        self.is_verified = False


_stencils: dict[tuple[object, ...], _CallStencil] = {}
_constant_classes: set[type] = {int, bool, str, type}  # Not `float`, since `0.0 == -0.0`.


def result_of(
    make: Callable[..., Operation],
    arguments: tuple[Any, ...],
    loc: Location | None,
    ip: InsertionPoint | None,
    results: Iterable[Type] | None = None,
) -> OpResult[Any]:
    """The one result of the op, which has no regions or successors, that a class or a builder makes."""
    if results is not None:
        return make(*arguments, results=results, loc=loc, ip=ip).results[0]
    point = current_point.get() if ip is None else ip
    if type(point) is not InsertionPoint or point.listener or not (loc is None or isinstance(loc, Location)):
        return make(*arguments, loc=loc, ip=ip).results[0]
    facts: list[object] = [make, _entered.get()[-1]]  # A hook may look a type up in the current context.
    operands = []
    for argument in arguments:
        kind = type(argument)
        if kind is OpResult or kind is BlockArgument:
            operands.append(argument)
            facts.append(argument._type)
        elif argument is None:
            facts.append(None)
        elif kind in _constant_classes:
            facts += kind, argument
        elif not _describe(argument, facts, operands):
            return make(*arguments, loc=loc, ip=ip).results[0]
    stencil, site = _stencils.get(tuple(facts)), 0
    if stencil is None:
        return _learn(tuple(facts), make(*arguments, loc=loc, ip=ip), operands)
    if loc is None:
        if scope := location_scope.get():
            loc = scope.locate()
        else:
            site = current_site(1)  # Past the function or builder.
    op = _new(Operation)  # See `blank_class`.
    result = insert_usual(op, operands, stencil.result_type, stencil.attributes, stencil, loc, site, point)
    op.__class__ = stencil.cls
    return result


def _describe(argument: Any, facts: list[object], operands: list[Any], *, in_list: bool = False) -> bool:
    """Adds any argument to the key as `result_of` adds the usual ones. Returns whether it can be part of a key."""
    kind = type(argument)
    if kind is OpResult or kind is BlockArgument:
        operands.append(argument)
        facts.append(argument._type)
    elif isinstance(argument, Operation) and len(results := argument.results) == 1:  # It stands for its result.
        operands.append(results[0])
        facts += Operation, results[0]._type
    elif kind in _constant_classes or isinstance(argument, (Interned, Enum, BitEnum)):
        _constant_classes.add(kind)
        facts += kind, argument
    elif (kind is list or kind is tuple) and not in_list:
        facts += list, len(argument)
        for item in argument:
            if not _describe(item, facts, operands, in_list=True):
                return False
    else:
        return False
    return True


def _learn(key: tuple[object, ...], op: Operation, values: list[Any]) -> OpResult[Any]:
    """Only if the operands are seen to be the call's values in order, and so no number has become a constant."""
    if op._operands == tuple(values) and len(set(values)) == len(values) and blank_class(op) is Operation:
        if len(_stencils) >= _MOST_STENCILS:
            _stencils.clear()
        op._stencil = _stencils[key] = _CallStencil(op)
    return op.results[0]


def repeatable(builder: BuilderT) -> BuilderT:
    """For a named builder. A subclass may have a constructor of its own, and so never takes the fast path."""

    @wraps(builder)
    def call(cls: type[Operation], *arguments: Any, loc: Any = None, ip: Any = None, **named: Any) -> Operation:
        if named or name not in cls.__dict__:
            return builder(cls, *arguments, loc=loc, ip=ip, **named)
        return result_of(builder, (cls, *arguments), loc, ip).owner

    name = builder.__name__
    return call  # type: ignore[return-value]
