"""A dialect's discardable attributes: those that are named after it, and that any op may carry."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.compiler.diagnostics import Note
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather, reporting
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import ALL_OTHERS, Discardable, Rule
from odsgen.compiler.model.sorts import ATTRIBUTE, STR, Kind
from odsgen.compiler.resolve import hooks
from odsgen.compiler.resolve.definitions.rules import resolve_rule
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Namespace, prose
from odsgen.compiler.syntax.parse import parse_expression

_SIGNATURES = {"verify": hooks.Signature(("op: ir.Operation", "name: str", "attribute: ir.Attribute"), "None")}


def resolve_discardable_attributes(space: Namespace) -> Iterator[Discardable]:
    first: dict[str, Text] = {}
    for name, declared in (entry for file in space.files for entry in file.discardable_attributes):
        with reporting(space.report):
            if (other := first.setdefault(name.value, name)) is not name:
                note = Note(other.span, "the first definition is here")
                raise Mistake("duplicate-name", name.span, f"'{name.value}' is defined twice", notes=[note])
            if name.value.startswith(f"{space.name}."):
                advice = f"write {name.value.partition('.')[2]}"
                raise Mistake("bad-name", name.span, "an attribute is listed without its dialect", help=advice)
            yield _resolve(name, declared, space)


def _resolve(name: Text, declared: decl.DiscardableDecl, space: Namespace) -> Discardable:
    if declared.broken:
        raise AlreadyReported
    full_name, value = ex.Local("name", STR), ex.Local("attribute", ATTRIBUTE)
    constraint, rules = None, []
    if declared.is_:
        constraint = DialectScope(space).constraint(parse_expression(declared.is_))
        if constraint.sort.kind is not Kind.ATTRIBUTE:
            message = f"'{constraint.name}' is a constraint on {constraint.sort.with_article}, not on an attribute"
            raise Mistake("wrong-constraint-kind", declared.is_.span, message)
        unmet = "attribute '", full_name, f"' failed to satisfy constraint: {constraint.summary}"
        holds = ex.Satisfies(value, constraint)
        rules.append(Rule(f"it is {constraint.summary}", unmet, holds, f"$self is {constraint.name}", name.span))
    narrowed = ex.Cast(value, constraint.sort) if constraint and constraint.sort != ATTRIBUTE else value
    scope = DialectScope(space, names={"self": narrowed, "op": ex.This(), "name": full_name})
    for _, rule in declared.rules:
        if rule.stage:
            raise Mistake("misplaced-key", rule.stage.span, "these rules have no stage: they come before the op's own")
    rules += gather(lambda rule: resolve_rule(*rule, scope), declared.rules)
    subject = f"{'other' if name.value == ALL_OTHERS else name.value}_attribute"
    listed = hooks.listed_hooks(declared.hooks, subject)
    found = [hooks.resolve_listed_hook(space, kind, function, _SIGNATURES) for kind, function in listed]
    return Discardable(
        name=name.value,
        summary=prose(declared.summary),
        description=prose(declared.description),
        constraint=constraint,
        full_name=full_name,
        value=value,
        rules=tuple(rules),
        hook=found[-1] if found else None,
        span=name.span,
    )
