"""Interfaces, and the methods with which an op, type or attribute answers them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from graphlib import CycleError, TopologicalSorter

from odsgen.compiler.diagnostics import Note, Span, did_you_mean
from odsgen.compiler.diagnostics.mistake import Mistake, gather, reporting, used_at
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Interface, Method
from odsgen.compiler.model.expressions import (
    Arity,
    Expr,
    Hook,
    ListOf,
    MethodCall,
    Part,
    PartRef,
    Role,
    Splice,
    This,
    walk,
)
from odsgen.compiler.model.python_names import snake_case
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.resolve import habits, hooks
from odsgen.compiler.resolve.expressions.methods import signature
from odsgen.compiler.resolve.hooks import Signature
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Entry, Namespace, check_name, prose
from odsgen.compiler.resolve.scope import Scope, cycle_among, reading_quotes
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.resolve.sorts.interface_names import interface_name, owner_sort
from odsgen.compiler.syntax.parse import parse_expression

Body = tuple[Text, Text, Scope, Span]
"""A method's name and expression, the scope of that, and where the op asks for it."""


def resolve_interface(entry: Entry[decl.InterfaceDecl]) -> Interface:
    def resolve() -> Interface:
        declared, name = entry.decl, entry.name
        check_name(name)
        methods = tuple(gather(lambda method: _method(entry, *method), declared.methods))
        summary, description, kind = prose(declared.summary), prose(declared.description), interface_name(entry).kind
        return Interface(name.value, entry.space.name, summary, description, methods, name.span, kind, declared.partial)

    return entry.space.once(("interface", entry), entry.name, resolve)


def listed_interfaces(listed: Mapping[Entry[decl.InterfaceDecl], Span], kind: Kind) -> dict[Interface, Span]:
    """Those of an op, type or attribute, with where each is listed."""
    resolved = {resolve_interface(entry): span for entry, span in listed.items()}
    for interface, span in resolved.items():
        if interface.kind is not kind:
            message = f"interface '{interface.name}' is for {interface.kind.value}s, not {kind.value}s"
            raise Mistake("ill-typed", span, message, help="an interface says under 'for' what can have it")
    return resolved


def _method(interface: Entry[decl.InterfaceDecl], name: Text, declared: decl.MethodDecl) -> Method:
    scope: Scope = DialectScope(interface.space)
    method = signature(interface, name, declared, scope)
    if declared.default is None:
        return method
    this = This(owner_sort(method.kind))
    body = _expression(method, declared.default, scope.binding({"self": this}))
    receivers = [inner.arguments[0] for inner in walk(body) if isinstance(inner, MethodCall)]
    if walk(body).count(this) > receivers.count(this):
        message = "a default can only call the methods of '$self'"
        raise Mistake("ill-typed", declared.default.span, message, help="supply the method under 'methods'")
    return replace(method, body=body)


def _refuse_endless_calls(interfaces: Iterable[Interface], supplied: Mapping[str, Method]) -> None:
    """A method cannot ask itself by way of `$self`, as nothing says that this would end."""
    answers = {method.name: method for interface in interfaces for method in interface.methods} | dict(supplied)
    calls = {
        name: [c.method.name for c in walk(m.body) if isinstance(c, MethodCall) and isinstance(c.arguments[0], This)]
        for name, m in answers.items()
        if m.body is not None and not isinstance(m.body, Hook)
    }
    try:
        TopologicalSorter({name: called for name, called in calls.items() if called}).prepare()
    except CycleError as cycle:
        raise cycle_among([Text.at(name, answers[name].span) for name in cycle.args[1][:0:-1]]) from None


def _expression(method: Method, text: Text, scope: Scope) -> Expr:
    if method.returns is None:
        raise Mistake("ill-typed", text.span, f"method '{method.name}' returns nothing, so only a hook can supply it")
    inside = scope.binding({parameter.name: PartRef(parameter) for parameter in method.parameters})
    node = parse_expression(text)
    value = inside.expression(node, method.returns)
    if method.returns.item and not value.sort.item and value.sort.kind is method.returns.item.kind:
        value = typed.list_literal([coercion.as_item(value)], node, inside)
    return coercion.require(value, method.returns, scope, node)


def hook_signature(method: Method, owner_class: str) -> Signature:
    arity = Arity.OPTIONAL if method.optional else Arity.ONE
    returns = Part("", Role.PARAMETER, arity, method.returns, None, method.span) if method.returns else None
    owner = "op" if method.kind is Kind.OP else "item"
    return hooks.signature_of(method.parameters, returns, first=[f"{owner}: {owner_class}"])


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
    interfaces: Sequence[Interface], from_traits: Sequence[Body], own: Sequence[Body], kind: Kind = Kind.OP
) -> Iterator[Method]:
    """The methods that expressions supply. An op's own wins; lists from several traits are joined."""
    methods = {method.name: method for interface in interfaces for method in interface.methods}
    for name, _, scope, _ in (*from_traits, *own):
        if name.value not in methods:
            advice = did_you_mean(name.value, methods) or "list its interface under 'traits'"
            raise Mistake(
                "unknown-name", name.span, f"no interface of this {kind.value} has a method '{name.value}'", help=advice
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
    """Ops that have it from one base or trait, and the same parts, share it."""
    _, text, scope, use = body
    key = method, text, tuple(scope.parts.items()), tuple(scope.names.items())
    with used_at(use, f"method '{method.name}'"):
        return scope.space.cached(key, lambda: reading_quotes(partial(_expression, method, text), scope))


def with_remaining_hooks(
    supplied: Mapping[str, Method],
    listed: Mapping[Interface, Span],
    signatures: Mapping[str, Signature],
    owner: str,
    space: Namespace,
) -> tuple[Method, ...]:
    """A method that is not `supplied` and has no default is the hook `<method>_<owner>`."""
    methods = dict(supplied)
    for interface in (each for each in listed if not each.is_partial):
        for method in (each for each in interface.methods if each.name not in methods and each.body is None):
            with reporting(space.report), habits.suggesting(_how_to_declare(interface, method)):
                name = f"{method.name}_{snake_case(owner)}"
                hook = hooks.resolve_hook(space, name, listed[interface], signatures[method.name])
                methods[method.name] = replace(method, body=hook)
    _refuse_endless_calls(listed, methods)
    return tuple(methods.values())


def _how_to_declare(interface: Interface, method: Method) -> str | None:
    trait = habits.ANSWERING_TRAITS.get(interface.name) if interface.dialect == "prelude" else None
    if trait:
        return f"list the trait {trait} in its place"
    return f"give '{method.name}' an expression under 'methods'" if method.returns else None
