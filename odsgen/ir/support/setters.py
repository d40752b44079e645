"""What assigning to an accessor does. Each takes what the constructor takes, and changes nothing if it raises."""

from __future__ import annotations

from functools import partial

from odsgen.ir.builtin.attributes import DenseArrayAttr, UnitAttr
from odsgen.ir.builtin.shaped import DYNAMIC
from odsgen.ir.structure.blocks import Block
from odsgen.ir.structure.insertion import InsertionPoint
from odsgen.ir.structure.values import Value
from odsgen.ir.support import building, given
from odsgen.ir.support.numbers import check_held

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

    from odsgen.ir.structure.operation import Operation
    from odsgen.ir.support.accessors import NumberType

    Getter = Callable[[Any], Any]
    Conversion = Callable[[], tuple[Any, ...]]

_SIZES = "operandSegmentSizes"
_OF_OPERANDS = ("operand", "optional", "operands", "mixed", "groups")


def _operand(op: Operation, getter: Getter, value: object) -> None:
    _replace(op, getter, [given.operand(op, getter.__name__, value, (getter(op),))])


def _optional(op: Operation, getter: Getter, value: object, number_type: NumberType | None) -> None:
    types = number_type(op) if number_type else ((getter(op),),)
    _replace(op, getter, [] if value is None else [given.operand(op, getter.__name__, value, *types)])


def _operands(op: Operation, getter: Getter, values: object, number_type: NumberType | None) -> None:
    types = number_type(op) if number_type else ((), given.pairwise, (getter(op),))
    _replace(op, getter, given.operands(op, getter.__name__, values, *types))


def _mixed(op: Operation, getter: Getter, items: object, attribute: str) -> None:
    """Just one value for each `DYNAMIC` replaces those, as the accessor gives them. Any other list is the whole."""
    values, numbers = given.mixed(op, getter.__name__, items, None)
    old: Any = op.attributes[attribute]
    if len(values) == len(numbers) == old.values.count(DYNAMIC):
        _replace(op, getter, values)
        return
    new = DenseArrayAttr.get(old.element_type, numbers)
    check_held(new, numbers)
    _replace(op, getter, values)
    op.attributes[attribute] = new


def _groups(op: Operation, getter: Getter, items: object, sizes: str) -> None:
    groups = given.arguments(op, getter.__name__, items, Value, 2)
    _replace(op, getter, _flat(groups))
    op.attributes[sizes] = building.sizes(*groups)


def _replace(op: Operation, getter: Getter, values: Sequence[Value]) -> None:
    parts = _siblings(op, getter, _OF_OPERANDS)
    groups = [values if other is getter else _flat(other(op)) for other, _ in parts]
    if "SameVariadicOperandSize" in op.traits:
        tied = {other.__name__: group for (other, kind), group in zip(parts, groups, strict=True) if kind != "operand"}
        building.check_same_size(op, "operands", tied)
    point = InsertionPoint(op) if op.parent_block else None
    op.operands = building.placed(op, [value for group in groups for value in group], point, op._location, op._offset)
    if _SIZES in op._property_names:
        op.attributes[_SIZES] = building.sizes(*groups)


def _successors(op: Operation, getter: Getter, items: object) -> None:
    blocks = given.arguments(op, getter.__name__, items, Block)
    others = _siblings(op, getter, ("successor", "successors"))
    op.successors = [block for other, _ in others for block in (blocks if other is getter else _flat(other(op)))]


def _successor(op: Operation, getter: Getter, block: object) -> None:
    _successors(op, getter, [given.argument(op, getter.__name__, block, Block)])


def _siblings(op: Operation, getter: Getter, kinds: Sequence[str]) -> list[tuple[Getter, str]]:
    """The getters of those kinds in the class that has `getter`, which stand in the order of the op's parts."""
    for cls in type(op).__mro__:
        setters = [member.fset for member in vars(cls).values() if isinstance(member, property)]
        found = {each.args[1]: each.args[0] for each in setters if isinstance(each, partial) and each.args[1:]}
        if getter in found:
            return [(other, kind) for other, kind in found.items() if kind in kinds]
    return []


def _flat(items: Any) -> tuple[Any, ...]:
    """What an accessor gives, as one list."""
    if isinstance(items, tuple):
        return tuple([item for each in items for item in _flat(each)])
    return () if items is None else (items,)


def _flag(op: Operation, getter: Getter, is_set: object, name: str) -> None:
    name = name or getter.__name__
    if given.argument(op, name, is_set, bool):
        op.attributes[name] = UnitAttr.get()
    else:
        op.attributes.pop(name, None)


def _attribute(op: Operation, getter: Getter, value: object, name: str, conversion: Conversion, is_array: bool) -> None:
    name, how = name or getter.__name__, conversion()
    convert: Any = given.array_attribute if is_array else given.attribute if how[1:] else given.argument
    op.attributes[name] = convert(op, name, value, *how)


def _optional_attribute(op: Operation, getter: Getter, value: object, name: str, *how: Any) -> None:
    if value is None:
        op.attributes.pop(name or getter.__name__, None)
    else:
        _attribute(op, getter, value, name, *how)


BY_KIND: dict[str, Callable[..., None]] = {
    "operand": _operand,
    "optional": _optional,
    "operands": _operands,
    "mixed": _mixed,
    "groups": _groups,
    "successor": _successor,
    "successors": _successors,
    "flag": _flag,
    "attribute": _attribute,
    "optional attribute": _optional_attribute,
}
