"""Checking the arguments of constructors and builders, and making the op, type or attribute."""

from __future__ import annotations

import sys
from functools import wraps

from odsgen.ir.builtin.attributes import ArrayAttr, DenseArrayAttr, plain_number
from odsgen.ir.builtin.locations import Location, location_scope
from odsgen.ir.builtin.shaped import DYNAMIC
from odsgen.ir.builtin.types import IntegerType
from odsgen.ir.diagnostics.call_sites import current_site
from odsgen.ir.diagnostics.errors import VerificationError
from odsgen.ir.enums import BitEnum, syntax_of
from odsgen.ir.interned import Attribute, Interned, Type
from odsgen.ir.structure.blocks import Region
from odsgen.ir.structure.insertion import InsertionPoint, current_point
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import OpResult, Value
from odsgen.ir.support.numbers import check_held, is_numeric

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence, Sized
    from typing import Any, ParamSpec, Protocol, TypeVar, overload

    from odsgen.ir.diagnostics.source import Source
    from odsgen.ir.structure.blocks import Block
    from odsgen.ir.support.checks import Constraint

    T = TypeVar("T")
    InternedT = TypeVar("InternedT", bound=Interned)
    Owner = Operation | type[Operation] | type[Interned]
    Sources = Sequence[object]
    TypeRule = Callable[..., object] | None
    P = ParamSpec("P")
    Q = ParamSpec("Q")
    T_co = TypeVar("T_co", covariant=True)

    class WithOrWithoutType(Protocol[P, Q, T_co]):
        __name__: str

        @overload
        def __call__(self, *given: P.args, **named: P.kwargs) -> T_co: ...
        @overload
        def __call__(self, *given: Q.args, **named: Q.kwargs) -> T_co: ...


class BuildError(ValueError):
    """The parser reports `problem` at its place; for a caller in Python, the message names the op as well."""

    def __init__(self, owner: Owner, problem: str) -> None:
        super().__init__(f"{_name(owner)}: {problem}")
        self.problem = problem

    def __reduce__(self) -> tuple[object, ...]:
        return type(self).__new__, (type(self), *self.args), vars(self)  # Its arguments are gone.


def _name(owner: Owner) -> str:
    return owner.__name__ if isinstance(owner, type) and issubclass(owner, Interned) else owner.name


def _wrong_kind(owner: Owner, what: str, wanted: str, value: object) -> TypeError:
    got = repr(value)
    got = f"{type(value).__name__} {got}" if len(got) < 60 and type(value).__name__ not in got else type(value).__name__
    return TypeError(f"{_name(owner)}: {what} must be {wanted}, but got {got}")


def value_of(item: Any) -> Value[Any] | None:
    """The value that `item` is, or stands for as an op with one result or as a front end's wrapper."""
    if isinstance(item, Operation):
        return item.results[0] if len(item.results) == 1 else None
    if not hasattr(type(item), "__ir_value__"):
        return item if isinstance(item, Value) else None
    value = item.__ir_value__()
    if not isinstance(value, Value):
        raise TypeError(f"{type(item).__name__}.__ir_value__ must return a Value, but gave {type(value).__name__}")
    return value


def operand(
    owner: Owner, name: str, value: object, alike: Sources = (), rule: TypeRule = None, sources: Sources = ()
) -> Value[Any]:
    """A number has the type of the first of `alike` that has one, or else the one that `rule` gives.

    If there are `sources`, the rule is called with the owner and their types.
    """
    if isinstance(value, Value):
        return value
    return value_of(value) or _number(owner, name, value, 0, alike, rule, sources)


def operands(
    owner: Owner, name: str, values: Any, alike: Sources = (), rule: TypeRule = None, sources: Sources = ()
) -> tuple[Value[Any], ...]:
    """The `rule` gives one type for all numbers, or a list with a type for each item."""
    is_plain = type(values) is list or type(values) is tuple
    items = tuple(values) if is_plain else _sequence(owner, f"operand '{name}'", "Values", values)
    for item in items:
        if not isinstance(item, Value):
            break
    else:
        return items
    alike = [items if each is values else each for each in alike]
    return tuple(
        [
            value_of(item) or _number(owner, f"{name}[{i}]", item, i, alike, rule, sources)
            for i, item in enumerate(items)
        ]
    )


def pairwise(_: Owner, types: Sequence[Type]) -> Sequence[Type]:
    """The rule for a list whose items have the types of another's."""
    return types


def _number(
    owner: Owner, name: str, value: object, index: int, alike: Sources, rule: TypeRule, sources: Sources
) -> Value[Any]:
    if isinstance(value, Operation):
        raise TypeError(f"{_name(owner)}: operand '{name}' is '{value.name}', which has {len(value.results)} results")
    if not is_numeric(value):
        raise _wrong_kind(owner, f"operand '{name}'", "a Value", value)
    from odsgen.ir.support import constants

    type = constants.type_for_number(owner, index, alike, rule, sources)
    if type is None:
        error = _wrong_kind(owner, f"operand '{name}'", "a Value", value)
        raise TypeError(f"{error}, whose type nothing gives here: pass frontend.constant(type, number)")
    try:
        return Unplaced(constants.constant_op(getattr(owner, "_dialect", None), type, value), 0, type)
    except TypeError as error:
        raise TypeError(f"{_name(owner)}: operand '{name}': {error}") from None
    except ValueError as error:
        raise BuildError(owner, f"operand '{name}': {error}") from None


class Unplaced(OpResult["Type"]):
    """Stands for the result of a number's constant, which goes into a block only once its user is sure to be made."""

    __slots__ = ()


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


def mixed(owner: Owner, name: str, values: object, numbers: Any) -> tuple[tuple[Value[Any], ...], Any]:
    """The operands and the attribute of a list of values and numbers. One of the two may be that whole list."""
    if numbers is None:
        whole = _sequence(owner, f"operand '{name}'", "Values and ints", values)
    else:
        given = operands(owner, name, values)
        if given or not isinstance(numbers, list | tuple) or {*map(type, numbers)} <= {int}:
            return given, numbers
        whole = tuple(numbers)
    found = [value_of(item) for item in whole]
    static = [DYNAMIC if found[i] else argument(owner, f"{name}[{i}]", item, int) for i, item in enumerate(whole)]
    return tuple(filter(None, found)), static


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


def region(owner: Owner, name: str, value: object) -> Region:
    """One that is made ahead of its op."""
    given = argument(owner, name, value, Region)
    if given.parent_op is not None:
        raise BuildError(owner, f"the region for '{name}' already belongs to '{given.parent_op.name}'")
    return given


def regions(owner: Owner, name: str, values: object) -> tuple[Region, ...]:
    """Such regions, or the number of empty ones to make."""
    if isinstance(values, int):
        return tuple([Region() for _ in range(values)])
    items = enumerate(_sequence(owner, f"'{name}'", "Regions", values))
    return tuple([region(owner, f"{name}[{i}]", item) for i, item in items])


def _sequence(owner: Owner, what: str, wanted: str, values: Any) -> tuple[Any, ...]:
    if isinstance(values, str | Operation) or not hasattr(values, "__iter__"):
        raise _wrong_kind(owner, what, f"a sequence of {wanted}", values)
    return tuple(values)


def argument(owner: Owner, name: str, value: Any, kind: type[T]) -> T:
    """An enum's member may be given by its keyword, and a float as an integer."""
    if type(value) is kind or (kind is not int and kind is not float and isinstance(value, kind)):
        return value
    converted = value
    if isinstance(value, str) and kind in syntax_of:
        converted = syntax_of[kind].from_text(value)  # type: ignore[index]
        if converted is None:
            raise BuildError(owner, f"'{name}' must be one of {syntax_of[kind].choices()}, but got '{value}'")  # type: ignore[index]
    elif kind in (int, float, bool):
        number = plain_number(value)
        converted = float(number) if kind is float and type(number) is int else number
    if not isinstance(converted, kind) or (kind is int and isinstance(converted, bool)):
        raise _wrong_kind(owner, f"'{name}'", f"{'an' if kind.__name__[0] in 'AEIOUi' else 'a'} {kind.__name__}", value)
    return converted


def arguments(owner: Owner, name: str, values: object, kind: type[Any], depth: int = 1) -> tuple[Any, ...]:
    """A list of `kind`, or for a greater `depth`, of lists."""
    if depth == 1 and (type(values) is list or type(values) is tuple):
        for item in values:
            if type(item) is not kind:
                break
        else:
            return tuple(values)
    items = enumerate(_sequence(owner, f"'{name}'", "sequences" if depth > 1 else f"{kind.__name__}s", values))
    if depth > 1:
        return tuple([arguments(owner, f"{name}[{i}]", item, kind, depth - 1) for i, item in items])
    if kind is Value:
        return tuple([operand(owner, f"{name}[{i}]", item) for i, item in items])
    return tuple([item if type(item) is kind else argument(owner, f"{name}[{i}]", item, kind) for i, item in items])


def attribute(
    owner: Owner, name: str, value: object, cls: type[T], make: Callable[[Any], Any], kind: type[Any], depth: int = 0
) -> T:
    """An attribute of class `cls`, or a plain value of `kind` for `make`."""
    if type(value) is cls:
        return value
    if isinstance(value, Attribute) and (isinstance(value, cls) or depth or not isinstance(value, kind)):
        return argument(owner, name, value, cls)
    plain = arguments(owner, name, value, kind, depth) if depth else argument(owner, name, value, kind)
    try:
        made = argument(owner, name, make(plain), cls)
        check_held(made, plain)
    except ValueError as error:
        raise BuildError(owner, f"'{name}': {error}") from None
    return made


def array_attribute(
    owner: Owner, name: str, value: object, cls: type[Any], make: Callable[[Any], Any], kind: type[Any], depth: int = 0
) -> ArrayAttr:
    """An `ArrayAttr`, or a list of what `attribute` takes."""
    if isinstance(value, Attribute):
        return argument(owner, name, value, ArrayAttr)
    items = enumerate(_sequence(owner, f"'{name}'", f"{kind.__name__}s", value))
    return ArrayAttr.get([attribute(owner, f"{name}[{i}]", item, cls, make, kind, depth) for i, item in items])


def sizes(*groups: Sized | int) -> DenseArrayAttr:
    return DenseArrayAttr.get(
        IntegerType.get(32), [group if isinstance(group, int) else len(group) for group in groups]
    )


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
        raise _wrong_kind(op, "'loc'", "a Location", loc)
    if regions and len(set(regions)) < len(regions):
        raise BuildError(op, "one region is given twice")
    for value in operands:
        if type(value) is Unplaced:
            operands = placed(op, operands, point, loc, site)
            break
    op._initialize(tuple(operands), results, attributes, tuple(regions), tuple(successors), loc, site)
    if type(point) is InsertionPoint and listener is None and point.before is None and not regions:
        point.block._append_new(op)
    elif point is not None:
        point.insert(op)


_verdicts: dict[tuple[object, ...], bool] = {}


def is_valid_constant(op: Operation) -> bool:
    key = op.__class__, op._attributes, op.results[0]._type
    if key not in _verdicts:
        try:
            op._verify()
            _verdicts[key] = True
        except VerificationError:
            _verdicts[key] = False
    return _verdicts[key]


_interned: dict[tuple[object, ...], Any] = {}


def interned(cls: type[InternedT], **parameters: object) -> InternedT:
    """The one instance with these parameters. It is verified when it is first made."""
    key = (cls, *map(_identity, parameters.values()))
    item: InternedT | None = _interned.get(key)
    if item is None:
        item = object.__new__(cls)
        for name, value in parameters.items():
            _check_bits(cls, name, value)
            setattr(item, name, value)
        item._verify()
        item = _interned.setdefault(key, item)
    return item


def _identity(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_identity, value))
    return double_bits(value) if isinstance(value, float) else value


def identical(first: object, second: object) -> bool:
    """Whether two parameters are the same. Floats are if their bits are, unlike `0.0` and `-0.0`, or two NaNs."""
    return _identity(first) == _identity(second)


def double_bits(value: float) -> int:
    import struct

    return int.from_bytes(struct.pack(">d", value))


def _check_bits(cls: type[Interned], name: str, value: object) -> None:
    """Python lets a flag hold any bits, but the text has no way to write those that are in no case."""
    for item in value if isinstance(value, tuple) else ():
        _check_bits(cls, name, item)
    if isinstance(value, BitEnum) and not syntax_of[type(value)].holds(value.value):
        raise BuildError(cls, f"'{name}' has bits that no case of {type(value).__name__} has")


def import_beside(namespace: dict[str, Any], name: str) -> Any:
    """A sibling dialect or a hook module: from the importer's package if it is there, else from the import path."""
    if importer := namespace.get("__odsgen_import__"):
        return importer(name)
    if package := namespace.get("__package__"):
        from importlib.util import find_spec

        if find_spec(f"{package}.{name.partition('.')[0]}"):
            name = f"{package}.{name}"
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        if not f"{name}.".startswith(f"{error.name}."):  # It is there, and lacks something itself.
            raise
        owner = f"the generated module '{namespace.get('__name__')}' ({namespace.get('__file__', 'no file')})"
        cure = f"generate it into the folder that holds '{name}', or put that folder on the import path"
        raise ModuleNotFoundError(f"{owner} needs the module '{name}': {cure}", name=error.name) from None
    return sys.modules[name]
