"""Parameters of types, attributes, functions, methods and builders: their kinds and defaults."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import sorts
from odsgen.compiler.model.expressions import TRUE, Arity, Constraint, Expr, ListOf, Literal, Part, Role
from odsgen.compiler.model.sorts import Kind, Sort, list_of
from odsgen.compiler.resolve import habits
from odsgen.compiler.resolve.namespace import Namespace, check_name, prose
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, string_value
from odsgen.compiler.resolve.sorts import typed
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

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
            scope.space.constraints.get(node.word, node.word_span, also=_kind_names)
    constraint = scope.constraint(node)
    if constraint.enum:
        return Part("", Role.PARAMETER, Arity.ONE, Sort(Kind.ENUM, enum=constraint.enum), None, node.span)
    checked = None if constraint.predicate == TRUE else constraint
    return Part("", Role.PARAMETER, Arity.ONE, constraint.sort, checked, node.span, conversion=constraint.conversion)


def _kind_names(_: Namespace) -> list[str]:
    return [*_PLAIN_KINDS, "List", "Optional"]


def _with_default(part: Part, node: Node, scope: Scope) -> Part:
    constraint = part.constraint if part.sort.kind is Kind.ATTRIBUTE else None
    return replace(part, arity=Arity.OPTIONAL, default=resolve_default(node, part.sort, constraint, scope))


def resolve_default(node: Node, sort: Sort, attribute: Constraint | None, scope: Scope) -> Expr:
    """A value of `sort`, or an attribute that meets the constraint."""

    def resolve(written: Node) -> Expr:
        if attribute:
            return typed.resolve_attribute_value(written, attribute, scope, what="the default")
        return typed.resolve_as(written, scope, sort)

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
