"""Calls of interface methods: `type($x).size(4)`, and `($x as Sized).size(4)` where the name is not enough."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Method
from odsgen.compiler.model.expressions import Arity, Expr
from odsgen.compiler.model.sorts import Kind
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.namespace import Entry, Namespace, check_name, prose
from odsgen.compiler.resolve.scope import Scope, check_count
from odsgen.compiler.resolve.sorts import coercion, typed
from odsgen.compiler.resolve.sorts.interface_names import interface_name
from odsgen.compiler.syntax.tree import Node

_Candidate = tuple[Entry[decl.Decl], Text, decl.MethodDecl]


def signature(interface: Entry[decl.Decl], name: Text, declared: decl.MethodDecl, scope: Scope) -> Method:
    """The method without its default, which may call it."""

    def resolve() -> Method:
        check_name(name)
        if declared.broken:
            raise AlreadyReported
        top = scope.top(interface.space)
        returns = kinds.resolve_kind(declared.returns, top) if declared.returns else None
        return Method(
            name=name.value,
            summary=prose(declared.summary),
            description=prose(declared.description),
            parameters=kinds.resolve_parameters(declared.parameters, top),
            returns=returns.sort if returns else None,
            optional=bool(returns and returns.may_be_absent),
            span=name.span,
            kind=interface_name(interface).kind,
        )

    return interface.space.once(("method", declared), name, resolve)


def as_method_call(call: Node, scope: Scope) -> Node | None:
    """`parent.cost(2)` is read as the call of one name with dots, as `arith.f(2)` is."""
    receiver, _, name = call.word.rpartition(".")
    head = receiver.partition(".")[0]
    is_known = (
        head == "parent" or isinstance(scope.names.get(head), ex.Local) or (scope.bare_parts and head in scope.parts)
    )
    if not is_known or scope.space.functions.find(call.word) or scope.space.constraints.find(call.word):
        return None
    subject = replace(call, kind="name", word=receiver, children=(), end=call.start + len(receiver))
    return replace(call, kind="method", word=name, children=(subject, *call.children))


def resolve_method_call(node: Node, scope: Scope) -> Expr:
    """A value stands for its type, and a list is asked item by item."""
    written, chosen = node.children[0], None
    if written.kind == "as" and (entry := scope.space.traits.find(written.children[1].word)):
        scope.space.link(written.children[1], entry)
        written, chosen = written.children[0], entry
    receiver = scope.expression(written)
    receiver = coercion.type_of(receiver) if receiver.sort.leaf.kind is Kind.VALUE else receiver
    interface, name, declared = _find(node, receiver, chosen, scope)
    scope.space.links.add(node, name.span)
    method = signature(interface, name, declared, scope)
    if (returns := method.returns) is None:
        raise Mistake("ill-typed", node.word_span, f"method '{method.name}' returns nothing, so a rule cannot call it")
    call, parameters = replace(node, children=node.children[1:]), method.parameters
    required = max((at + 1 for at, part in enumerate(parameters) if part.arity is Arity.ONE), default=0)
    check_count(call, [part.name for part in parameters], optional=len(parameters) - required)
    given = [typed.resolve_argument(child, part, scope) for child, part in zip(call.children, parameters, strict=False)]
    for part in parameters[len(given) :]:
        if part.default is None:
            raise Mistake("argument-count", node.span, f"a rule cannot leave out '{part.name}', which has no default")
        given.append(part.default)

    called = ex.MethodName(interface_name(interface), method.name, tuple(part.sort for part in parameters))

    def asked(subject: Expr) -> Expr:
        if subject.sort.item:
            return coercion.mapped(subject, asked)
        return ex.MethodCall(called, (subject, *given), returns)

    return asked(receiver)


def _find(node: Node, receiver: Expr, chosen: Entry[decl.Decl] | None, scope: Scope) -> _Candidate:
    sort = receiver.sort.leaf
    offered = [
        (entry, name, declared)
        for entry in ([chosen] if chosen else _visible(scope.space))
        if isinstance(entry.decl, decl.InterfaceDecl) and interface_name(entry).kind is sort.kind
        for name, declared in entry.decl.methods
    ]
    found = [each for each in offered if each[1].value == node.word]
    found = [each for each in found if each[0].space is scope.space] or found
    if len(found) == 1:
        return found[0]
    if found:
        message = f"'{node.word}' could be a method of {' or '.join(entry.name.value for entry, _, _ in found)}"
        advice = f"say which: (... as {found[0][0].name.value}).{node.word}(...)"
        raise Mistake("ill-typed", node.word_span, message, help=advice)
    if scope.space.is_incomplete:
        raise AlreadyReported
    among = f"'{chosen.name.value}' has no method" if chosen else "no interface has a method"
    advice = did_you_mean(node.word, [name.value for _, name, _ in offered]) or "a field is read without parentheses"
    raise Mistake("unknown-name", node.word_span, f"{among} '{node.word}' for {sort.with_article}", help=advice)


def _visible(space: Namespace) -> Iterator[Entry[decl.Decl]]:
    for visible in dict.fromkeys((space, *space.imports.values(), space.core)):
        yield from visible.traits.own.values()
