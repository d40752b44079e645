"""Operands, attributes, results, regions, successors and parameters: their arity, constraint and default."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import sorts
from odsgen.compiler.model.expressions import TRUE, Arity, Constraint, Expr, Invoke, ListOf, Literal, Part, Role
from odsgen.compiler.model.sorts import Kind, Sort, list_of
from odsgen.compiler.resolve import habits
from odsgen.compiler.resolve.definitions import classes, constraints
from odsgen.compiler.resolve.expressions import coercion, expressions
from odsgen.compiler.resolve.namespace import prose
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, plain_word, string_value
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
_PLAIN_KINDS = {
    "int": sorts.INT,
    "float": sorts.FLOAT,
    "str": sorts.STR,
    "bool": sorts.BOOL,
    "Shape": sorts.SHAPE,
    "Value": sorts.VALUE,
    "Values": list_of(sorts.VALUE),
    "Types": list_of(sorts.TYPE),
    "Attributes": list_of(sorts.ATTRIBUTE),
}


def resolve_part(name: Text, declared: decl.PartDecl, role: Role, scope: Scope) -> Part:
    check_name(name)
    if declared.broken:
        raise AlreadyReported
    inner, wrapper = _unwrapped(parse_expression(declared.is_), role, scope)
    constraint = constraints.resolve_constraint(inner, scope)
    if constraint.sort.kind is not _CONSTRAINED[role].kind:
        kinds = f"{constraint.sort.with_article}, but {role.value} '{name.value}' needs one on"
        message = f"'{inner.text}' is a constraint on {kinds} {_CONSTRAINED[role].with_article}"
        twin = f"{inner.text}Attr" if role is Role.ATTRIBUTE else inner.text.removesuffix("Attr")
        advice = f"did you mean '{twin}'?" if twin != inner.text and scope.space.constraints.find(twin) else None
        raise Mistake("wrong-constraint-kind", inner.span, message, help=advice)
    arity = WRAPPERS[wrapper.word][0] if wrapper else Arity.ONE
    sort = _item_sort(constraint, role, scope)
    if sort == sorts.BOOL:
        arity = Arity.OPTIONAL
    for _ in range({Arity.VARIADIC: 1, Arity.NESTED: 2}.get(arity, 0)):
        sort = list_of(sort)
    conversion = constraints.conversion_of(constraint, scope.space)
    part = Part(name.value, role, arity, sort, constraint, name.span, prose(declared.summary), conversion=conversion)
    if wrapper is None or len(wrapper.children) == 1:
        return part
    if arity is Arity.NESTED:
        return replace(part, sizes_attribute=plain_word(Argument(wrapper.children[1], scope)))
    if part.is_unit:
        raise Mistake("bad-default", wrapper.span, "a unit attribute has no default: it is there or not")
    default = _default(wrapper.children[1], constraint.sort, constraint, scope)
    return replace(part, default=default, stores_default=wrapper.word != "DefaultValuedOptionalAttr")


def check_name(name: Text) -> None:
    if not (re.fullmatch(r"\w+", name.value) and f"_{name.value}".isidentifier()):
        message = f"'{name.value}' cannot be a name here"
        raise Mistake("bad-name", name.span, message, help="use letters, digits and underscores")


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


def resolve_attribute_value(node: Node, constraint: Constraint, scope: Scope, *, what: str) -> Expr:
    """An attribute, written as one or as the plain value that the constraint makes one from."""
    conversion = constraints.conversion_of(constraint, scope.space)
    plain = conversion.parameters[0].sort if conversion else None
    value = expressions.resolve_expression(node, scope, plain)
    if value.sort.kind is Kind.ATTRIBUTE and (fit := coercion.coerce(value, constraint.sort, scope.space)):
        return fit
    if conversion and plain and (fit := coercion.coerce(value, plain, scope.space)):
        return Invoke(conversion, (fit,), constraint.sort)
    needed = plain.with_article if plain else "an attribute of its class"
    message = f"{what} {node.text} is {value.sort.with_article}, but '{constraint.name}' needs {needed}"
    raise Mistake("bad-default" if what == "the default" else "ill-typed", node.span, message)


def resolve_parameters(
    declared: Iterable[tuple[Text, Text | decl.ParameterDecl | tuple[Text, ...]]], scope: Scope
) -> tuple[Part, ...]:
    """All of them, or after reporting each mistake, none."""
    report = scope.space.report
    errors, parameters = report.error_count, []
    for name, kind in declared:
        with reporting(report):
            if scope.space.prelude:
                check_name(name)
            part = replace(_resolve_parameter(name, kind, scope), name=name.value, span=name.span)
            # A list that is left out is empty.
            parameters.append(
                replace(part, default=ListOf((), part.sort)) if part.may_be_absent and part.sort.item else part
            )
    if report.error_count > errors:
        raise AlreadyReported
    return tuple(parameters)


def _resolve_parameter(name: Text, declared: Text | decl.ParameterDecl | tuple[Text, ...], scope: Scope) -> Part:
    if isinstance(declared, Text):
        return resolve_kind(declared, scope)
    if isinstance(declared, tuple):
        if len(declared) != 1:
            raise Mistake("ill-typed", name.span, "a list parameter names one kind, as in [int]")
        item = resolve_kind(declared[0], scope)
        return replace(item, sort=list_of(item.sort))
    if declared.broken:
        raise AlreadyReported
    part = replace(resolve_kind(declared.is_, scope), summary=prose(declared.summary))
    if declared.default:
        if part.sort == sorts.STR and not declared.default.value.startswith(("'", '"')):
            return replace(part, arity=Arity.OPTIONAL, default=Literal(declared.default.value, sorts.STR))
        return _with_default(part, parse_expression(declared.default), scope)
    return replace(part, arity=Arity.OPTIONAL) if declared.optional else part


def resolve_kind(text: Text, scope: Scope) -> Part:
    """A nameless parameter of the kind in `text`: `int`, `List<Type>`, `Optional<AnEnum>`."""
    return _kind(parse_expression(text), scope)


def _kind(node: Node, scope: Scope) -> Part:
    found = Argument(node, scope).followed()
    node, scope = found.node, found.scope
    word = "" if scope.space.constraints.find(node.word) and scope.space.prelude else node.word
    if node.kind == "name" and node.word in _PLAIN_KINDS and (word or node.word == "Value"):
        return Part("", Role.PARAMETER, Arity.ONE, _PLAIN_KINDS[node.word], None, node.span)
    if (node.kind == "list" and len(node.children) == 1) or word in (
        "List",
        "Variadic",
        "ArrayRef",
        "ArrayRefParameter",
    ):
        check_count(node, ["kind"])
        item = _kind(node.children[0], scope)
        if item.arity is not Arity.ONE:
            raise Mistake("ill-typed", node.span, "the items of a list cannot be optional")
        return replace(item, sort=list_of(item.sort))
    if word in ("Optional", "OptionalAttr", "OptionalParameter"):
        check_count(node, ["kind"])
        return replace(_kind(node.children[0], scope), arity=Arity.OPTIONAL)
    if word in ("DefaultValued", "DefaultValuedAttr", "DefaultValuedParameter"):
        check_count(node, ["kind", "default"])
        return _with_default(_kind(node.children[0], scope), node.children[1], scope)
    if node.kind in ("name", "generic") and not scope.space.constraints.find(node.word):
        with habits.advising(node.word, habits.KINDS):
            scope.space.constraints.get(node.word, node.word_span, also=[*_PLAIN_KINDS, "List", "Optional"])
    constraint = constraints.resolve_constraint(node, scope)
    if constraint.enum:
        return Part("", Role.PARAMETER, Arity.ONE, Sort(Kind.ENUM, enum=constraint.enum), None, node.span)
    checked = None if constraint.predicate == TRUE else constraint
    return Part("", Role.PARAMETER, Arity.ONE, constraint.sort, checked, node.span, conversion=constraint.conversion)


def _with_default(part: Part, node: Node, scope: Scope) -> Part:
    constraint = part.constraint if part.sort.kind is Kind.ATTRIBUTE else None
    return replace(part, arity=Arity.OPTIONAL, default=_default(node, part.sort, constraint, scope))


def _default(node: Node, sort: Sort, attribute: Constraint | None, scope: Scope) -> Expr:
    """A value of `sort`, or an attribute that meets the constraint."""

    def resolve(written: Node) -> Expr:
        if attribute:
            return resolve_attribute_value(written, attribute, scope, what="the default")
        return expressions.resolve_as(written, scope, sort)

    try:
        return resolve(node)
    except Mistake:
        with suppress(Mistake):
            return resolve(_respelt(node))
        raise


def _respelt(default: Node) -> Node:
    """ODS quotes every default, as in `"3"`, `"Mode::fast"` or `"{1, 2}"`; and a word of text may lack its quotes."""
    if default.kind == "name" and default.word not in ("true", "false") and not default.word[0].isupper():
        return replace(default, kind="string", word=f'"{default.word}"')
    if default.kind != "string":
        return default
    text = re.sub(r"(\w*::)+", "", string_value(default)).replace("{", "[").replace("}", "]")
    return parse_expression(Text.at(text, default.span))
