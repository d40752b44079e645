"""Defaults that break their constraint, and types and attributes that cannot be made."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from odsgen.compiler.check.context import Context, checked_rules, described, parts_of
from odsgen.compiler.check.logic.formulas import Formula
from odsgen.compiler.check.logic.parts import is_there
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.diagnostics import Diagnostic, Note, Span
from odsgen.compiler.lower import lower_rule
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Builder, Op, TypeDef
from odsgen.compiler.model.expressions import Constraint, Expr, Part, Role


def find_bad_constants(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    for part in parts_of(owner):
        if part.constraint:
            yield from find_unmakeable_in_constraint(part.constraint, part.span, context)
    for rule in owner.rules:
        yield from _unmakeable([rule.holds], rule.span, context)


def find_unmakeable_in_constraint(constraint: Constraint, span: Span, context: Context) -> Iterator[Diagnostic]:
    return _unmakeable([constraint.predicate], constraint.span or span, context)


def _unmakeable(exprs: Iterable[Expr], span: Span, context: Context) -> Iterator[Diagnostic]:
    if fault := next(filter(None, (_first_fault(expr, context) for expr in exprs)), None):
        yield Diagnostic("error", "bad-constant", span, fault, "correct its parameters")


def _first_fault(expr: Expr, context: Context) -> str | None:
    """Among all that is written, of which the core form may need only some."""
    for inner in ex.walk(expr):
        if isinstance(inner, ex.Satisfies | ex.Make):
            key = inner.constraint if isinstance(inner, ex.Satisfies) else inner
            if key not in context.constant_faults:
                context.constant_faults[key] = _fault_of(key, context)
            if fault := context.constant_faults[key]:
                return fault
    return None


def _fault_of(make: ex.Make | Constraint, context: Context) -> str | None:
    if isinstance(make, Constraint):
        return _first_fault(make.predicate, context)
    values = [context.trusting.value(argument)[0] if argument else None for argument in make.arguments]
    for reason, formula in context.trusting.made(make.cls, values)[1]:
        if not is_possible([formula]):
            return f"{_shown(make)} cannot be made: {reason}"
    return None


def _shown(expr: Expr | ex.Splice | None) -> str:
    match expr:
        case ex.Literal(str(text)):
            return f'"{text}"'
        case ex.Literal(value, sort):
            cases = sort.enum.cases if sort.enum else ()
            return next((word for word, number in cases if number == value), str(value).lower())
        case ex.Make(cls, arguments):
            return f"{cls.name}({', '.join(_shown(argument) for argument in arguments if argument)})"
        case ex.ListOf(items):
            return f"[{', '.join(map(_shown, items))}]"
        case ex.Invoke(function, (plain,)) if function.is_conversion:
            return _shown(plain)
        case ex.PartRef(part):
            return f"${part.name}"
    return "..."


def find_bad_defaults(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    builders = owner.builders
    for part in (*parts_of(owner), *(parameter for builder in builders for parameter in builder.parameters)):
        if part.default and (fault := _misfit(part, part.default, context) or _broken_rule(owner, part, context)):
            message = f"the default {_shown(part.default)} of {described(part)} {fault}"
            yield Diagnostic("error", "bad-default", part.span, message, "choose a default that is valid")
    for builder in builders:
        yield from _bad_settings(builder, context)


def _misfit(part: Part, value: Expr, context: Context, given: Iterable[Formula] = ()) -> str | None:
    term, has_value = context.trusting.value(value)
    if part.constraint and not is_possible([*given, has_value, context.exact.satisfied(part, term)]):
        return f"does not satisfy '{part.constraint.name}' ({part.constraint.summary})"
    fault = _first_fault(value, context)
    return fault and f"is not valid: {fault}"


def _broken_rule(owner: Op | TypeDef, part: Part, context: Context) -> str | None:
    """Only rules about this part alone count: others may ask for it to be given in some cases."""
    assert part.default
    if part.sort.enum and part.role is Role.ATTRIBUTE:
        return None
    given = {part: context.trusting.value(part.default)[0]}
    for rule in checked_rules(owner):
        is_about_it = not rule.each and ex.parts_in(rule.holds) == (part,)
        if is_about_it and not is_possible([context.exact.truth(lower_rule(rule), given=given)]):
            return f"breaks {described(rule)}"
    return None


def _bad_settings(builder: Builder, context: Context) -> Iterator[Diagnostic]:
    values = [*(value for _, value in builder.sets), *(builder.calls[1] if builder.calls else ())]
    if unmakeable := list(_unmakeable(values, builder.span, context)):
        yield from unmakeable
        return
    given = [formula for p in builder.parameters for formula in (context.exact.constraint(p), is_there(p))]
    for part, value in builder.sets:
        is_plain = value.sort.leaf.kind is not part.sort.leaf.kind and part.role is Role.ATTRIBUTE
        stored = ex.Invoke(part.conversion, (value,), part.sort) if is_plain and part.conversion else value
        if not (part.is_unit or part.sort.enum) and (fault := _misfit(part, stored, context, given)):
            message = f"builder '{builder.name}' sets {described(part)} to what {fault}"
            notes = (Note(part.span, f"'{part.name}' is declared here"),)
            yield Diagnostic("error", "unsatisfiable", builder.span, message, "set what the constraint allows", notes)
