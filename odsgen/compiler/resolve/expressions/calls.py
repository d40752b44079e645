"""Calls in expressions: of declared functions, macros, constructors and a trait's parameters."""

from __future__ import annotations

from collections.abc import Sequence

from odsgen.compiler.diagnostics import Note
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, used_at
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Arity, Expr, Function, Local, Part
from odsgen.compiler.model.sorts import STR, Kind, sort_of
from odsgen.compiler.resolve import habits, hooks, trait_names
from odsgen.compiler.resolve.chains import once_in_chain
from odsgen.compiler.resolve.constraints import constraints, kinds
from odsgen.compiler.resolve.expressions import functions, numbers
from odsgen.compiler.resolve.namespace import Entry, Namespace, prose
from odsgen.compiler.resolve.scope import Argument, Scope, check_count, plain_word, reading_quotes, unquoted
from odsgen.compiler.resolve.sorts import classes, coercion, fields, typed
from odsgen.compiler.resolve.sorts.interface_names import interface_name
from odsgen.compiler.syntax.parse import parse_expression
from odsgen.compiler.syntax.tree import Node

_ASKING_FOR_A_TRAIT = ("has_trait", "ancestor_with")
_ASKING_FOR_A_NUMBER_TYPE = ("bit_width", "rounded", "rounded_in_mode")


def resolve_call(node: Node, scope: Scope) -> Expr:
    if node.kind == "apply":
        return _apply(node, scope)
    space = scope.space
    if node.word in functions.BUILT_IN and node.word not in space.functions.own:
        return functions.BUILT_IN[node.word](node, scope)
    if not space.functions.find(node.word) and (entry := space.constraints.find(node.word)):
        space.link(node, entry)
        return _construct(entry, node, scope)
    function = function_named(node, space)
    declared = function.decl
    if declared.broken:
        raise AlreadyReported
    if declared.is_ and (names := macro_parameters(declared)) is not None:
        with used_at(node.span, f"function '{node.word}'"):
            body = scope.entered(function.name, names, function.space, node)
            expression = parse_expression(declared.is_)
            if node.kind == "generic":
                return reading_quotes(lambda inside: inside.expression(expression), body)
            return body.expression(expression)
    if function is space.core.functions.own.get("has_trait") and (test := _trait_test(node, scope)):
        return test
    parameters, target = resolve_function(function, scope)
    arguments = tuple(value for value in _arguments(node, parameters, scope, function.name) if value)
    if function.space is space.core and function.name.value in _ASKING_FOR_A_TRAIT:
        arguments = (arguments[0], *_trait_asked_for(arguments[1], Argument(node.children[1], scope).followed()))
    if function.space is space.core and function.name.value in _ASKING_FOR_A_NUMBER_TYPE:
        arguments = tuple(map(numbers.stored, arguments))
    return replace(target, arguments=arguments)


def _trait_test(call: Node, scope: Scope) -> Expr | None:
    """`has_trait` of a type or attribute, or of a value's type. None where it asks an op."""
    check_count(call, ["op", "trait"])
    subject = scope.expression(call.children[0])
    subject = coercion.type_of(subject) if subject.sort.kind is Kind.VALUE else subject
    if subject.sort.kind not in (Kind.TYPE, Kind.ATTRIBUTE):
        return None
    written = Argument(call.children[1], scope).followed()
    trait = written.scope.space.traits.get(plain_word(written), written.node.span)
    written.scope.space.link(written.node, trait)
    is_interface = isinstance(trait.decl, decl.InterfaceDecl)
    return ex.Implements(subject, interface_name(trait) if is_interface else trait_names.full_name(trait))


def _trait_asked_for(name: Expr, written: Argument) -> list[Expr]:
    """Its full name; and then its plain one, which is all that a class has that names no dialects."""
    trait = written.scope.space.traits.find(str(name.value)) if isinstance(name, ex.Literal) else None
    if trait is None:
        return [name]
    if written.node.kind in ("string", "quoted"):
        written.scope.space.link(written.node, trait)
    names = dict.fromkeys([trait_names.full_name(trait), trait_names.plain_name(trait)])
    return [ex.Literal(each, STR) for each in names]


def function_named(call: Node, space: Namespace) -> Entry[decl.FunctionDecl]:
    if entry := space.functions.find(call.word):
        space.link(call, entry)
        return entry
    with habits.advising(call.word, habits.FUNCTIONS):
        return space.functions.get(call.word, call.word_span, also=_other_callables)


def _other_callables(space: Namespace) -> list[str]:
    return [*functions.BUILT_IN, *space.constraints.visible()]


def macro_parameters(declared: decl.FunctionDecl) -> list[Text] | None:
    """The names of the parameters, unless they have kinds."""
    names = [name for name in declared.parameters if isinstance(name, Text)]
    return names if len(names) == len(declared.parameters) else None


def resolve_function(entry: Entry[decl.FunctionDecl], scope: Scope) -> tuple[tuple[Part, ...], ex.Invoke | ex.HookCall]:
    """The parameters of a function that is not a macro, and a call of it that lacks only the arguments."""
    return once_in_chain("function", entry, lambda: _resolve_function(entry, scope.top(entry.space)))


def _resolve_function(
    entry: Entry[decl.FunctionDecl], scope: Scope
) -> tuple[tuple[Part, ...], ex.Invoke | ex.HookCall]:
    declared, name = entry.decl, entry.name
    with_kinds = [parameter for parameter in declared.parameters if isinstance(parameter, tuple)]
    if len(with_kinds) != len(declared.parameters) or not (declared.is_ or declared.returns):
        advice = "give it an expression under 'is', or for a hook, 'returns' and a kind for each parameter"
        raise Mistake("missing-key", name.span, f"function '{name.value}' has no body", help=advice)
    parameters = kinds.resolve_parameters(with_kinds, scope)
    if optional := next((part for part in parameters if part.arity is not Arity.ONE), None):
        raise Mistake("ill-typed", optional.span, "a function's parameters cannot be optional")
    returns = kinds.resolve_kind(declared.returns, scope) if declared.returns else None
    if declared.is_ is None:
        assert returns
        signature = hooks.signature_of(parameters, returns)
        hook = hooks.resolve_hook(entry.space, name.value, name.span, signature, module=declared.module)
        return parameters, ex.HookCall(hook, (), returns.sort, returns.may_be_absent)
    variables = {part.name: Local(part.name, part.sort) for part in parameters}
    for part in parameters:
        entry.space.links.declare(variables[part.name], part.span)
    node, inside = parse_expression(declared.is_), scope.binding(variables)
    body = typed.resolve_as(node, inside, returns.sort) if returns else inside.expression(node)
    function = Function(name.value, prose(declared.summary), tuple(variables.values()), body)
    return parameters, ex.Invoke(function, (), body.sort)


def _arguments(node: Node, parameters: Sequence[Part], scope: Scope, defined: Text) -> list[Expr | None]:
    required = max((at + 1 for at, part in enumerate(parameters) if part.arity is Arity.ONE), default=0)
    notes = [Note(defined.span, "it is defined here")] if defined.span.file is node.span.file else []
    check_count(node, [part.name for part in parameters], optional=len(parameters) - required, notes=notes)
    given = [typed.resolve_argument(child, part, scope) for child, part in zip(node.children, parameters, strict=False)]
    return [*given, *(part.default for part in parameters[len(given) :])]


def _construct(entry: Entry[decl.Documented], node: Node, scope: Scope) -> Expr:
    """`PolyType(i32, 2)`; or `I64Attr(3)`, for a constraint that says how to make its attribute."""
    if entry.section in ("natives", "types", "attributes"):
        cls = classes.resolve_class(entry)
        if (parameters := scope.members(cls).constructor) is not None:
            return ex.Make(cls, tuple(_arguments(node, parameters, scope, entry.name)), sort_of(cls))
    elif not (getattr(entry.decl, "parameters", ()) or getattr(entry.decl, "optional", ())):
        constraint = constraints.entry_constraint(entry, scope)
        if fields.conversion_of(constraint, scope):
            check_count(node, ["value"])
            return typed.resolve_attribute_value(node.children[0], constraint, scope, what="the argument")
    advice = "only a class with parameters can be, such as RankedTensorType"
    raise Mistake("ill-typed", node.word_span, f"'{node.word}' cannot be made from arguments", help=advice)


def _apply(node: Node, scope: Scope) -> Expr:
    """`$transform(x)`: the argument given for `transform` is a function's name, or an expression over `$_self`."""
    passed = scope.names.get(node.word[1:])
    if not isinstance(passed, Argument) or node.word in ("$self", "$_self"):
        raise Mistake(
            "ill-typed", node.word_span, f"'{node.word}' cannot be called", help="only a trait's parameter can"
        )
    check_count(node, ["$_self"])
    passed, subject = passed.followed(), Argument(node.children[0], scope)
    body, inside = passed.node, passed.scope.binding({"_self": subject, "self": subject})
    if body.kind in ("string", "quoted"):
        body = unquoted(body)
    if body.kind == "name" and (body.word in functions.BUILT_IN or inside.space.functions.find(body.word)):
        body = parse_expression(Text.at(f"{body.word}($_self)", body.span))
    return inside.expression(body)
