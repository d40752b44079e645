"""Where each of an op's parts is stored, and the code that reads them."""

from __future__ import annotations

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.code import tree as py
from odsgen.compiler.emit.python.code.conditions import chosen, compare, is_none, is_not_none
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.model.definitions import Grouping, Op
from odsgen.compiler.model.expressions import Arity, Part, Role

STORAGE = {
    Role.OPERAND: "self._operands",
    Role.RESULT: "self.results",
    Role.REGION: "self.regions",
    Role.SUCCESSOR: "self._successors",
}
SIZES_ATTRIBUTES = {Role.OPERAND: "operandSegmentSizes", Role.RESULT: "resultSegmentSizes"}


@frozen.entity
class Place:
    """Code for a part's items as a tuple, for its only item, and for the index of its first."""

    items: py.Expr
    item: py.Expr
    start: py.Expr


def arities(op: Op, role: Role) -> py.Text:
    """As the runtime takes them."""
    return py.Text("".join(part.arity.value for part in op.of_role(role)))


def sized_roles(op: Op) -> list[Role]:
    return [role for role in SIZES_ATTRIBUTES if op.grouping(role) is Grouping.SIZES]


def place_of(op: Op, part: Part) -> Place:
    parts, storage = op.of_role(part.role), STORAGE[part.role]
    index, grouping = parts.index(part), op.grouping(part.role)
    follows_open = any(other.arity is not Arity.ONE for other in parts[:index])
    if part.arity is Arity.ONE and not follows_open:
        return Place(py.sliced(storage, str(index), str(index + 1)), py.item(storage, index), str(index))
    if grouping is Grouping.SIZES:
        name = py.Text(SIZES_ATTRIBUTES[part.role])
        items = py.call("rt.segment", "self", storage, name, str(index))
        start = py.call("rt.segment_start", "self", name, str(index)) if follows_open else str(index)
        return Place(items, py.item(items, 0), start)
    if grouping is Grouping.EQUAL:
        *before, own = (py.call("rt.equal_group", storage, arities(op, part.role), str(at)) for at in range(index + 1))
        lengths = [py.call("len", group) for group in before]
        return Place(own, py.item(own, 0), py.joined("+", *lengths) if lengths else "0")
    after = len(parts) - index - 1
    if part.arity is Arity.ONE:
        return Place("", py.item(storage, -after - 1), str(-after - 1))
    return Place(py.sliced(storage, str(index or ""), str(-after or "")) if index or after else storage, "", str(index))


def read_attribute(module: Module, part: Part, stored: py.Expr) -> py.Expr:
    """What `$name` gives, from code for the stored attribute, which is of `Any` and may be None."""
    if part.is_unit:
        return is_not_none(stored)
    if not part.sort.enum:
        return stored
    member = py.call(module.class_name(part.sort.enum), py.attribute(stored, "unsigned"))
    return chosen(is_none(stored), "None", member) if part.may_be_absent else member


def read_part(module: Module, op: Op, part: Part) -> py.Expr:
    """What its accessor gives."""
    return _attribute(module, part) if part.role is Role.ATTRIBUTE else _read(op, part)


def _read(op: Op, part: Part) -> py.Expr:
    place = place_of(op, part)
    if part.sizes_attribute:
        return py.call("rt.nested_groups", "self", place.items, py.Text(part.sizes_attribute))
    if part.arity is Arity.OPTIONAL:
        return py.call("rt.only", place.items)
    return place.item if part.arity is Arity.ONE else place.items


def _attribute(module: Module, part: Part) -> py.Expr:
    name = py.Text(part.name)
    if part.is_unit:
        return compare(name, "in", "self._attributes.entries")
    if part.sort.enum:
        reader = "rt.optional_case" if part.may_be_absent else "rt.stored_case"
        return py.call(reader, "self", name, module.class_name(part.sort.enum))
    if part.may_be_absent:
        return py.call("self._attributes._checked.get", name)
    if part.stores_default:
        return py.item("self._attributes._checked", name)
    return py.call("rt.stored_or_default", "self", name)
