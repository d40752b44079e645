"""An op's constructor, and the named builders of ops, types and attributes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler.diagnostics import did_you_mean
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, reporting
from odsgen.compiler.frozen import replace
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.definitions import Builder, Inference, Rule
from odsgen.compiler.model.expressions import Arity, Expr, Part, PartRef, Role, in_call_order
from odsgen.compiler.model.sorts import TYPE, VALUE, Kind, Sort, list_of
from odsgen.compiler.resolve import inference
from odsgen.compiler.resolve.constraints import kinds
from odsgen.compiler.resolve.definitions import rules
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.links import Links
from odsgen.compiler.resolve.namespace import Namespace, check_name, prose
from odsgen.compiler.resolve.scope import Scope, check_count, cycle_among
from odsgen.compiler.resolve.sorts import coercion, fields, typed
from odsgen.compiler.syntax.parse import parse_expression

Declared = Mapping[str, tuple[Text, decl.BuilderDecl, Namespace]]


def plan_constructor(
    parts: Sequence[Part], equations: Sequence[Inference], order: Sequence[Text], links: Links
) -> tuple[tuple[Part, ...], tuple[Inference, ...]]:
    """Its arguments and what it works out. Result types come first, and those that the rules give are left out."""
    # That two types are compatible is enough for a parser to assume one, but the caller of a cast has to name it.
    safe = [each for each in equations if each.assumes_present is None and (each.exact or each.rule is None)]
    known = [part for part in parts if part.role is Role.OPERAND]
    results: list[Part] = []
    for part in parts:
        if part.role is Role.RESULT and not inference.plan(safe, known + results, [part]):
            results.append(part)
    wanted = [part for part in parts if part.role in (Role.RESULT, Role.REGION) and part not in results]
    given = _given_parts(parts)
    first = [_part_named(name, given, "operand or attribute", links) for name in order]
    rest = [part for part in (*given, *(p for p in parts if p.role is Role.REGION and p.is_list)) if part not in first]
    arguments = in_call_order((*results, *dict.fromkeys(first), *rest))
    return tuple(arguments), inference.plan(safe, known + results, wanted)


def _given_parts(parts: Sequence[Part]) -> list[Part]:
    derived = {part.sizes_attribute for part in parts}
    roles = (Role.OPERAND, Role.ATTRIBUTE, Role.SUCCESSOR, Role.PARAMETER)
    return [part for role in roles for part in parts if part.role is role and part.name not in derived]


def _part_named(name: Text, parts: Sequence[Part], what: str, links: Links) -> Part:
    for part in parts:
        if part.name == name.value:
            links.add(name, part.span)
            return part
    advice = did_you_mean(name.value, [part.name for part in parts])
    raise Mistake(
        "unknown-name",
        name.span,
        f"{'there is' if what == 'parameter' else 'the op has'} no {what} '{name.value}'",
        help=advice,
    )


def resolve_builder(
    name: str, declared: Declared, parts: Sequence[Part] | None, equations: Sequence[Inference] | None
) -> Builder:
    """`parts` or `equations` is None if a mistake leaves them incomplete: what needs neither is still checked."""
    key, builder, space = declared[name]
    check_name(key)
    parameters = _parameters(builder, space, parts or ())
    if parts is None:
        raise AlreadyReported
    scope = DialectScope(space, parts={parameter.name: parameter for parameter in parameters})
    requires: tuple[Rule, ...] = ()
    with reporting(space.report):
        requires = tuple(gather(lambda rule: rules.resolve_requirement(*rule, scope), builder.requires))
    made = Builder(
        name, prose(builder.summary), prose(builder.description), parameters, requires, (), None, (), key.span
    )
    if builder.calls:
        if builder.sets:
            raise Mistake("bad-builder", builder.key_spans["calls"], "a builder has 'sets' or 'calls', not both")
        spans = tuple(argument.span for argument in parse_expression(builder.calls).children)
        return replace(made, calls=_call(key, builder.calls, declared, parts, scope), value_spans=spans)
    settable = [*_given_parts(parts), *(part for part in parts if part.role is Role.RESULT)]
    is_set = {name.value for name, _ in builder.sets}
    sets = dict(_filled_by_name([each for each in parameters if each.name not in is_set], settable, scope))
    sets.update(gather(lambda entry: _setting(*entry, settable, scope), builder.sets))
    if equations is None:
        raise AlreadyReported
    known = [part for part in parts if part.role is Role.OPERAND or part in sets]
    unset = [part for part in settable if part not in sets]
    inferences = inference.plan(equations, known, [part for part in unset if part.role is Role.RESULT])
    missing = [part for part in unset if part.arity is Arity.ONE and all(part is not i.target for i in inferences)]
    if missing:
        names = ", ".join(f"{part.role.value} '{part.name}'" for part in missing)
        advice = f"add '{missing[0].name}' under 'sets', or a parameter of that name"
        raise Mistake("builder-leaves-unset", key.span, f"builder '{name}' does not set {names}", help=advice)
    written = {part.name: part.span for part in parameters} | {name.value: text.span for name, text in builder.sets}
    spans = tuple(written[part.name] for part in sets)
    return replace(made, sets=tuple(sets.items()), inferences=inferences, value_spans=spans)


def _setting(target: Text, value: Text, settable: Sequence[Part], scope: Scope) -> tuple[Part, Expr]:
    is_of_op = not any(part.role is Role.PARAMETER for part in settable)
    what = "operand, attribute, result or successor" if is_of_op else "parameter"
    part = _part_named(target, settable, what, scope.space.links)
    return part, _value_for(part, value, scope)


def _parameters(builder: decl.BuilderDecl, space: Namespace, parts: Sequence[Part]) -> tuple[Part, ...]:
    if builder.broken:
        raise AlreadyReported
    by_name = {part.name: part for part in parts}
    parameters = kinds.resolve_parameters(builder.parameters, DialectScope(space))
    return tuple(_for_part(parameter, by_name.get(parameter.name)) for parameter in parameters)


def _for_part(parameter: Part, part: Part | None) -> Part:
    """A parameter may be declared like the part that it fills: an operand by its type, a flag as `UnitAttr`."""
    if part and parameter.constraint:
        if part.role is Role.OPERAND and parameter.sort.leaf.kind is Kind.TYPE:
            return replace(parameter, sort=_with_leaf(parameter.sort, VALUE), constraint=None)
        if part.is_unit and parameter.constraint is part.constraint and parameter.arity is Arity.ONE:
            return replace(parameter, sort=part.sort, constraint=None)
    return parameter


def _with_leaf(sort: Sort, leaf: Sort) -> Sort:
    return list_of(_with_leaf(sort.item, leaf)) if sort.item else leaf


def _filled_by_name(parameters: Sequence[Part], parts: Sequence[Part], scope: Scope) -> Iterator[tuple[Part, Expr]]:
    by_name = {part.name: part for part in parts}
    for parameter in parameters:
        if part := by_name.get(parameter.name):
            scope.space.links.add(parameter.span, part.span)
            if parameter.may_be_absent and part.arity is not Arity.OPTIONAL:
                raise Mistake("ill-typed", parameter.span, f"'{part.name}' is not optional, so its parameter cannot be")
            yield part, _value_for(part, Text.at(f"${parameter.name}", parameter.span), scope)


def _value_for(part: Part, text: Text, scope: Scope) -> Expr:
    """For an attribute, the plain value is kept if one is given: the constructor makes the attribute."""
    node = parse_expression(text)
    if part.role is Role.PARAMETER:
        return typed.resolve_argument(node, part, scope)
    if part.role is not Role.ATTRIBUTE or part.sort.kind is not Kind.ATTRIBUTE:
        return typed.resolve_as(node, scope, _with_leaf(part.sort, TYPE) if part.role is Role.RESULT else part.sort)
    assert part.constraint
    conversion = fields.conversion_of(part.constraint, scope)
    value = scope.expression(node, conversion.parameters[0].sort if conversion else None)
    if (
        isinstance(value, PartRef)
        and conversion
        and coercion.coerce(value, conversion.parameters[0].sort, scope) is value
    ):
        return value
    return typed.resolve_attribute_value(node, part.constraint, scope, what="the value")


def _call(
    caller: Text, text: Text, declared: Declared, parts: Sequence[Part], scope: Scope
) -> tuple[str, tuple[Expr, ...]]:
    node = parse_expression(text)
    if node.kind != "call" or node.word not in declared:
        advice = did_you_mean(node.word, declared) or "write another builder's name and its arguments"
        owner = "type or attribute" if any(part.role is Role.PARAMETER for part in parts) else "op"
        message = f"'{node.word or node.text}' is not a builder of this {owner}"
        raise Mistake("unknown-name", node.word_span, message, help=advice)
    _refuse_cycle([caller], declared)
    called, target, space = declared[node.word]
    space.links.add(node, called.span)
    parameters = _parameters(target, space, parts)
    optional = sum(parameter.arity is Arity.OPTIONAL for parameter in parameters)
    ordered = in_call_order(parameters)
    check_count(node, [parameter.name for parameter in ordered], optional=optional)
    return node.word, tuple(typed.resolve_argument(n, p, scope) for n, p in zip(node.children, ordered, strict=False))


def _refuse_cycle(chain: list[Text], declared: Declared) -> None:
    called = declared[chain[-1].value][1].calls
    following = declared.get(called.value.partition("(")[0].strip()) if called else None
    if following and following[0] is chain[0]:
        raise cycle_among(chain)
    if following and following[0] not in chain:
        _refuse_cycle([*chain, following[0]], declared)
