"""Checking the arguments of constructors and builders, and making values and attributes of the plain ones."""

from __future__ import annotations

from odsgen.ir.builtin.attributes import ArrayAttr, plain_number
from odsgen.ir.builtin.shaped import DYNAMIC
from odsgen.ir.enums import syntax_of
from odsgen.ir.interned import Attribute, Interned, Type
from odsgen.ir.structure.blocks import Region
from odsgen.ir.structure.operation import Operation
from odsgen.ir.structure.values import OpResult, Value
from odsgen.ir.support.constants import constant_op
from odsgen.ir.support.numbers import check_held, is_numeric

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any, TypeVar

    T = TypeVar("T")
    Owner = Operation | type[Operation] | type[Interned]
    Sources = Sequence[object]
    TypeRule = Callable[..., object] | None

_PLAIN = frozenset({int, float, list, tuple, type(None)})  # Asking a class for what it lacks is slow.
_enum_attributes: dict[tuple[object, object], Any] = {}  # by the conversion, and the member or its keyword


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
    if isinstance(item, Value):
        return item
    if isinstance(item, Operation):
        return item.results[0] if len(item.results) == 1 else None
    if type(item) in _PLAIN or not hasattr(type(item), "__ir_value__"):
        return None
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
    type = _type_for_number(owner, index, alike, rule, sources)
    if type is None:
        error = _wrong_kind(owner, f"operand '{name}'", "a Value", value)
        raise TypeError(f"{error}, whose type nothing gives here: pass frontend.constant(type, number)")
    try:
        return Unplaced(constant_op(getattr(owner, "_dialect", None), type, value), 0, type)
    except TypeError as error:
        raise TypeError(f"{_name(owner)}: operand '{name}': {error}") from None
    except ValueError as error:
        raise BuildError(owner, f"operand '{name}': {error}") from None


def _type_for_number(owner: Owner, index: int, alike: Sources, rule: TypeRule, sources: Sources) -> Type | None:
    """For item `index` of an operand; see `operand`."""
    for each in alike:
        for item in each if isinstance(each, (list, tuple)) else [each]:
            if isinstance(found := _types_of(item), Type):
                return found
    given = [_types_of(source) for source in sources]
    if rule is None or None in given:
        return None
    made = rule(owner, *given) if given else rule()
    if isinstance(made, (list, tuple)):
        made = made[index] if index < len(made) else None
    return made if isinstance(made, Type) else None


def _types_of(source: object) -> object:
    """The type of an argument that is not checked yet, or those of a list; None unless all are known."""
    if isinstance(source, (Type, dict)):
        return source
    if value := value_of(source):
        return value._type
    types = tuple(map(_types_of, source)) if isinstance(source, (list, tuple)) else (None,)
    return None if None in types else types


class Unplaced(OpResult["Type"]):
    """Stands for the result of a number's constant, which goes into a block only once its user is sure to be made."""

    __slots__ = ()


def mixed(owner: Owner, name: str, values: object, numbers: Any) -> tuple[tuple[Value[Any], ...], Any]:
    """The operands and the attribute of a list of values and numbers. One of the two may be that whole list."""
    if numbers is None:
        whole = _sequence(owner, f"operand '{name}'", "Values and ints", values)
    else:
        given = operands(owner, name, values)
        if given or not isinstance(numbers, (list, tuple)) or {*map(type, numbers)} <= {int}:
            return given, numbers
        whole = tuple(numbers)
    found = [value_of(item) for item in whole]
    static = [DYNAMIC if found[i] else argument(owner, f"{name}[{i}]", item, int) for i, item in enumerate(whole)]
    return tuple(filter(None, found)), static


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
    if isinstance(values, (str, Operation)) or not hasattr(values, "__iter__"):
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
            if type(item) is not kind and not (isinstance(item, kind) and isinstance(item, Interned)):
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
    if not depth and kind in syntax_of and (type(value) is kind or type(value) is str):
        made: T | None = _enum_attributes.get((make, value))
        return made or _enum_attributes.setdefault((make, value), _converted(owner, name, value, cls, make, kind, 0))
    if isinstance(value, Attribute) and (isinstance(value, cls) or depth or not isinstance(value, kind)):
        return argument(owner, name, value, cls)
    return _converted(owner, name, value, cls, make, kind, depth)


def _converted(
    owner: Owner, name: str, value: object, cls: type[T], make: Callable[[Any], Any], kind: type[Any], depth: int
) -> T:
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
