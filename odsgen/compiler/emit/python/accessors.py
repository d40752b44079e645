"""Where each of an op's parts is stored, and the properties that read them."""

from __future__ import annotations

from odsgen.compiler import frozen
from odsgen.compiler.emit.python.module import Module
from odsgen.compiler.emit.python.source import Def, call, docstring, string
from odsgen.compiler.model.definitions import Grouping, Op
from odsgen.compiler.model.expressions import Arity, Part, Role
from odsgen.compiler.model.python_names import member_name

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

    items: str
    item: str
    start: str


def arities(op: Op, role: Role) -> str:
    """As the runtime takes them."""
    return string("".join(part.arity.value for part in op.of_role(role)))


def sized_roles(op: Op) -> list[Role]:
    return [role for role in SIZES_ATTRIBUTES if op.grouping(role) is Grouping.SIZES]


def place_of(op: Op, part: Part) -> Place:
    parts, storage = op.of_role(part.role), STORAGE[part.role]
    index, grouping = parts.index(part), op.grouping(part.role)
    follows_open = any(other.arity is not Arity.ONE for other in parts[:index])
    if part.arity is Arity.ONE and not follows_open:
        return Place(f"{storage}[{index}:{index + 1}]", f"{storage}[{index}]", str(index))
    if grouping is Grouping.SIZES:
        name = string(SIZES_ATTRIBUTES[part.role])
        items = call("rt.segment", "self", storage, name, str(index))
        return Place(
            items, f"{items}[0]", call("rt.segment_start", "self", name, str(index)) if follows_open else str(index)
        )
    if grouping is Grouping.EQUAL:
        group = f"rt.equal_group({storage}, {arities(op, part.role)}, {{}})"
        before = [f"len({group.format(at)})" for at in range(index)]
        return Place(group.format(index), f"{group.format(index)}[0]", " + ".join(before) or "0")
    after = len(parts) - index - 1
    if part.arity is Arity.ONE:
        return Place("", f"{storage}[{-after - 1}]", str(-after - 1))
    items = f"{storage}[{index or ''}:{-after or ''}]".removesuffix("[:]")
    return Place(items, "", str(index))


def read_attribute(module: Module, part: Part, stored: str) -> str:
    """What `$name` gives, from code for the stored attribute, which is of `Any` and may be None."""
    if part.is_unit:
        return f"{stored} is not None"
    if not part.sort.enum:
        return stored
    member = f"{module.class_name(part.sort.enum)}({stored}.unsigned)"
    return f"None if {stored} is None else {member}" if part.may_be_absent else member


def emit_accessors(module: Module, op: Op) -> list[Def]:
    return [_accessor(module, op, part) for part in op.parts]


def _accessor(module: Module, op: Op, part: Part) -> Def:
    annotation = module.annotation(part.sort, optional=part.may_be_absent)
    body = _attribute_body(module, part, annotation) if part.role is Role.ATTRIBUTE else [f"return {_read(op, part)}"]
    return Def(member_name(part.name), ["self"], annotation, body, docstring(part.summary), "property")


def _read(op: Op, part: Part) -> str:
    place = place_of(op, part)
    if part.sizes_attribute:
        return call("rt.nested_groups", "self", place.items, string(part.sizes_attribute))
    return {Arity.ONE: place.item, Arity.OPTIONAL: f"rt.only({place.items})"}.get(part.arity, place.items)


def _attribute_body(module: Module, part: Part, annotation: str) -> list[str]:
    name = string(part.name)
    if part.is_unit:
        return [f"return {name} in self._attributes.entries"]
    stored = f"entries.get({name})" if part.may_be_absent else f"entries[{name}]"
    if not part.stores_default:
        stored = f"{{**self._default_attributes(), **entries}}[{name}]"
    untyped = "entries: dict[str, Any] = self._attributes.entries"
    if part.sort.enum:
        return [untyped, f"stored = {stored}", f"return {read_attribute(module, part, 'stored')}"]
    return [untyped, f"stored: {annotation} = {stored}", "return stored"]
