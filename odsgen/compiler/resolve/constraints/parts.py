"""Operands, attributes, results, regions and successors: their arity, constraint and default."""

from __future__ import annotations

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import sorts
from odsgen.compiler.model.expressions import Arity, Constraint, Part, Role
from odsgen.compiler.model.sorts import Kind, Sort, list_of
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.namespace import check_name, prose
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, plain_word
from odsgen.compiler.resolve.sorts import classes, fields
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

_VALUES = (Role.OPERAND, Role.RESULT)
# The arity that each gives, its parameters, and the roles that it is for.
WRAPPERS = {
    "Variadic": (Arity.VARIADIC, ["constraint"], (*_VALUES, Role.REGION, Role.SUCCESSOR)),
    "VariadicOfVariadic": (Arity.NESTED, ["constraint", "sizes"], (Role.OPERAND,)),
    "VariadicRegion": (Arity.VARIADIC, ["constraint"], (Role.REGION,)),
    "VariadicSuccessor": (Arity.VARIADIC, ["constraint"], (Role.SUCCESSOR,)),
    "Optional": (Arity.OPTIONAL, ["constraint"], (*_VALUES, Role.ATTRIBUTE)),
    "OptionalAttr": (Arity.OPTIONAL, ["constraint"], (Role.ATTRIBUTE,)),
    "DefaultValuedAttr": (Arity.OPTIONAL, ["constraint", "default"], (Role.ATTRIBUTE,)),
    "DefaultValuedStrAttr": (Arity.OPTIONAL, ["constraint", "default"], (Role.ATTRIBUTE,)),
    "DefaultValuedOptionalStrAttr": (Arity.OPTIONAL, ["constraint", "default"], (Role.ATTRIBUTE,)),
    "DefaultValuedOptionalAttr": (Arity.OPTIONAL, ["constraint", "default"], (Role.ATTRIBUTE,)),
}
# As in ODS, these keep what a wrapper in their first argument says.
_CONFINING = ("ConfinedAttr", "IntValidAlignment")
_CONSTRAINED = {
    Role.OPERAND: sorts.TYPE,
    Role.RESULT: sorts.TYPE,
    Role.ATTRIBUTE: sorts.ATTRIBUTE,
    Role.REGION: sorts.REGION,
    Role.SUCCESSOR: sorts.BLOCK,
}


def resolve_part(name: Text, declared: decl.PartDecl, role: Role, scope: Scope) -> Part:
    check_name(name)
    if declared.broken:
        raise AlreadyReported
    inner, wrapper = _unwrapped(parse_expression(declared.is_), role, scope)
    constraint = scope.constraint(inner)
    if constraint.sort.kind is not _CONSTRAINED[role].kind:
        needs = f"{constraint.sort.with_article}, but {role.value} '{name.value}' needs one on"
        message = f"'{inner.text}' is a constraint on {needs} {_CONSTRAINED[role].with_article}"
        twin = f"{inner.text}Attr" if role is Role.ATTRIBUTE else inner.text.removesuffix("Attr")
        advice = f"did you mean '{twin}'?" if twin != inner.text and scope.space.constraints.find(twin) else None
        raise Mistake("wrong-constraint-kind", inner.span, message, help=advice)
    arity = WRAPPERS[wrapper.word][0] if wrapper else Arity.ONE
    sort = _item_sort(constraint, role, scope)
    if sort == sorts.BOOL:
        arity = Arity.OPTIONAL
    for _ in range({Arity.VARIADIC: 1, Arity.NESTED: 2}.get(arity, 0)):
        sort = list_of(sort)
    conversion = fields.conversion_of(constraint, scope)
    part = Part(name.value, role, arity, sort, constraint, name.span, prose(declared.summary), conversion=conversion)
    if wrapper is None or len(wrapper.children) == 1:
        return part
    if arity is Arity.NESTED:
        sizes = plain_word(Argument(wrapper.children[1], scope))
        scope.space.links.add(wrapper.children[1], (name.span, sizes), sizes)  # The op says which attribute that is.
        return replace(part, sizes_attribute=sizes)
    if part.is_unit:
        raise Mistake("bad-default", wrapper.span, "a unit attribute has no default: it is there or not")
    default = kinds.resolve_default(wrapper.children[1], constraint.sort, constraint, scope)
    return replace(part, default=default, stores_default="Optional" not in wrapper.word)


def _unwrapped(node: Node, role: Role, scope: Scope) -> tuple[Node, Node | None]:
    """The constraint on each item, and the wrapper around it."""
    if node.kind == "generic" and node.word in _CONFINING and node.children:
        inner, wrapper = _unwrapped(node.children[0], role, scope)
        return replace(node, children=(inner, *node.children[1:])), wrapper
    if node.word not in WRAPPERS or node.kind not in ("name", "generic") or scope.space.constraints.find(node.word):
        return node, None
    _, parameters, roles = WRAPPERS[node.word]
    check_count(node, parameters)
    if role not in roles:
        fitting = ", ".join(word for word, (_, _, roles) in WRAPPERS.items() if role in roles)
        message = f"'{node.word}' is not for {role.value}s"
        raise Mistake("misplaced-constraint", node.word_span, message, help=f"those that are: {fitting}")
    return node.children[0], node


def _item_sort(constraint: Constraint, role: Role, scope: Scope) -> Sort:
    if role in _VALUES:
        return Sort(Kind.VALUE, constraint.sort.cls)
    if constraint.enum:
        return Sort(Kind.ENUM, enum=constraint.enum)
    is_unit = role is Role.ATTRIBUTE and constraint.sort.cls is classes.native(scope.space, "UnitAttr")
    return sorts.BOOL if is_unit else constraint.sort


def shared_part(name: Text, declared: decl.PartDecl, role: Role, scope: Scope) -> Part:
    """The ops of one base share it."""
    return scope.space.cached(declared, lambda: resolve_part(name, declared, role, scope))
