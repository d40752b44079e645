"""Interfaces, and the methods with which an op answers them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler.diagnostics import Note, Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, used_at
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Interface, Method
from odsgen.compiler.model.expressions import Arity, Expr, ListOf, Part, PartRef, Role, Splice
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, check_name, prose
from odsgen.compiler.resolve.scope import Scope, reading_quotes
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.syntax.parse import parse_expression

Body = tuple[Text, Text, Scope, Span]
"""A method's name and expression, the scope of that, and where the op asks for it."""


def resolve_interface(entry: Entry[decl.InterfaceDecl]) -> Interface:
    def resolve() -> Interface:
        declared, name = entry.decl, entry.name
        check_name(name)
        methods = tuple(gather(lambda method: _method(*method, DialectScope(entry.space)), declared.methods))
        return Interface(
            name.value, entry.space.name, prose(declared.summary), prose(declared.description), methods, name.span
        )

    return entry.space.once(("interface", entry), entry.name, resolve)


def _method(name: Text, declared: decl.MethodDecl, scope: Scope) -> Method:
    check_name(name)
    if declared.broken:
        raise AlreadyReported
    returns = kinds.resolve_kind(declared.returns, scope) if declared.returns else None
    method = Method(
        name=name.value,
        summary=prose(declared.summary),
        description=prose(declared.description),
        parameters=kinds.resolve_parameters(declared.parameters, scope),
        returns=returns.sort if returns else None,
        optional=bool(returns and returns.may_be_absent),
        span=name.span,
    )
    return replace(method, body=_expression(method, declared.default, scope)) if declared.default else method


def _expression(method: Method, text: Text, scope: Scope) -> Expr:
    if method.returns is None:
        raise Mistake("ill-typed", text.span, f"method '{method.name}' returns nothing, so only a hook can supply it")
    inside = scope.binding({parameter.name: PartRef(parameter) for parameter in method.parameters})
    node = parse_expression(text)
    value = inside.expression(node, method.returns)
    if method.returns.item and not value.sort.item and value.sort.kind is method.returns.item.kind:
        value = typed.list_literal([coercion.as_item(value)], node, inside)
    return coercion.require(value, method.returns, scope, node)


def hook_signature(method: Method, op_class: str) -> Signature:
    arity = Arity.OPTIONAL if method.optional else Arity.ONE
    returns = Part("", Role.PARAMETER, arity, method.returns, None, method.span) if method.returns else None
    return hooks.signature_of(method.parameters, returns, first=[f"op: {op_class}"])


def methods_of(listed: Mapping[Interface, Span]) -> dict[str, Method]:
    """The methods of an op's interfaces, by name. Two may share one if they agree on what it takes and gives."""
    methods: dict[str, Method] = {}
    for interface, use in listed.items():
        for method in interface.methods:
            other = methods.get(method.name, method)
            if (other.returns, len(other.parameters)) != (method.returns, len(method.parameters)):
                message = f"method '{method.name}' of '{interface.name}' differs from that of another interface"
                raise Mistake("duplicate-name", use, message, notes=[Note(other.span, "the other is here")])
            methods[method.name] = method
    return methods


def declared_bodies(
    interfaces: Sequence[Interface], from_traits: Sequence[Body], own: Sequence[Body]
) -> Iterator[Method]:
    """The methods that expressions supply. An op's own wins; lists from several traits are joined."""
    methods = {method.name: method for interface in interfaces for method in interface.methods}
    for name, _, scope, _ in (*from_traits, *own):
        if name.value not in methods:
            advice = did_you_mean(name.value, methods) or "list its interface under 'traits'"
            raise Mistake(
                "unknown-name", name.span, f"no interface of this op has a method '{name.value}'", help=advice
            )
        scope.space.links.add(name, methods[name.value].span)
    for method in methods.values():
        bodies = [body for body in own if body[0].value == method.name][-1:]
        values = [_resolved(method, body) for body in bodies or from_traits if body[0].value == method.name]
        if len(values) > 1 and method.returns and method.returns.item:
            values = [ListOf(tuple(map(Splice, values)), method.returns)]
        if values:
            yield replace(method, body=values[-1])


def _resolved(method: Method, body: Body) -> Expr:
    _, text, scope, use = body
    with used_at(use, f"method '{method.name}'"):
        return reading_quotes(lambda inside: _expression(method, text, inside), scope)


def unsupplied(interfaces: Sequence[Interface], supplied: Mapping[str, Method]) -> Iterator[tuple[Interface, Method]]:
    for interface in interfaces:
        yield from ((interface, m) for m in interface.methods if m.name not in supplied and m.body is None)
