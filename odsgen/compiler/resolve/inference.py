"""Type inference: the equations in an op's rules, and an order in which to apply them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence

from odsgen.compiler.diagnostics.mistake import Mistake
from odsgen.compiler.frozen import replace
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Inference, Rule, Stage
from odsgen.compiler.model.expressions import Arity, Call, Expr, Part, PartRef, Role, Splice
from odsgen.compiler.model.sorts import INT, NOTHING, Kind

_TYPED = (Role.OPERAND, Role.RESULT)


class _UnavailableError(Exception):
    """The expression needs what an op has only once it is made."""


def find_equations(parts: Iterable[Part], rules: Sequence[Rule]) -> tuple[Inference, ...]:
    """Every way to work out a type, the most trustworthy first."""
    found = [
        Inference(part, type, (), part.span, exact=type is part.constraint.exact)
        for part in parts
        if part.role in _TYPED and part.constraint and not _count_is_open(part)
        if (type := part.constraint.exact or part.constraint.usual)
    ]
    facts = [(rule, fact) for rule in without_building(rules) if rule.each is None for fact in ex.conjuncts(rule.holds)]
    never_empty = {_kept_from_being_empty(fact) for rule, fact in facts if rule.stage is not Stage.PRINTING}
    found += (step for rule, fact in facts for step in _steps(rule, fact, never_empty))
    found += (step for rule in rules if rule.stage is Stage.BUILDING for step in _usual_types(rule, never_empty))
    return tuple(sorted(found, key=lambda e: (bool(e.regions_read), e.assumes_present is not None, not e.exact)))


def from_types(equations: tuple[Inference, ...] | None) -> tuple[Inference, ...] | None:
    """Those that a parser can use, which has not looked up its operands yet."""
    return equations and tuple(each for each in equations if not each.reads)


def without_building(rules: Sequence[Rule]) -> tuple[Rule, ...]:
    """Without those that only say what to build."""
    return tuple(rule for rule in rules if rule.stage is not Stage.BUILDING)


def _steps(rule: Rule, fact: Expr, never_empty: Collection[Part | None]) -> Iterator[Inference]:
    for target, value, exact in _solutions(fact.operand if isinstance(fact, ex.UnlessAbsent) else fact):
        if inference := _inference(target, value, rule, never_empty, exact=exact):
            yield inference


def _usual_types(rule: Rule, never_empty: Collection[Part | None]) -> list[Inference]:
    facts = ex.conjuncts(rule.holds) if rule.each is None else ()
    lists = {part for part in ex.parts_in(rule.holds) if part.is_list}  # An empty one is the caller's error.
    found = (step for fact in facts for step in _steps(rule, fact, {*never_empty, *lists}))
    steps = [replace(step, rule=None, exact=False) for step in found]
    if not steps:
        advice = "write it as type($result) == ..., or leave out the stage"
        raise Mistake(
            "ill-typed", rule.span, "a 'building' rule is never checked, and this one gives no type", help=advice
        )
    return steps


def _kept_from_being_empty(fact: Expr) -> Part | None:
    match fact:
        case ex.Compare(">" | ">=" | "==" as operator, Call("count", (PartRef(part),)), ex.Literal(int(bound))):
            return part if bound + (operator == ">") > 0 else None
        case ex.Compare("!=", Call("count", (PartRef(part),)), ex.Literal(0)):
            return part
    return None


def _count_is_open(part: Part) -> bool:
    """One type for each item says nothing about how many there are; the text or the caller does so for operands."""
    return part.role is not Role.OPERAND and part.may_be_empty


def _solutions(fact: Expr) -> Iterator[tuple[Part, Expr, bool]]:
    match fact:
        case ex.Compare("==", left, right):
            for one, other in (left, right), (right, left):
                if (part := _typed_part(one)) and part.arity is not Arity.NESTED:
                    yield part, other, True
        case Call("same" | "compatible" as function, (ex.ListOf(items),)):
            for item in items:
                part = _typed_part(item.items if isinstance(item, Splice) else item)
                if part and not _count_is_open(part):
                    yield from ((part, _one_of(other), function == "same") for other in items if other is not item)


def _typed_part(expr: Expr) -> Part | None:
    """The part whose types `expr` is."""
    match expr:
        case Call("type", (PartRef(part) | Call("listed" | "arguments", (PartRef(part),)),)) if (
            part.role is not Role.PARAMETER
        ):
            return part
        case Call("flatten", (inner,)):
            return _typed_part(inner)
    return None


def _one_of(item: Expr | Splice) -> Expr:
    if isinstance(item, Splice):
        return Call("index", (item.items, ex.Literal(0, INT)), item.items.sort.item or NOTHING)
    return item


def _inference(
    target: Part, value: Expr, rule: Rule, never_empty: Collection[Part | None], *, exact: bool
) -> Inference | None:
    reads: dict[Part, None] = {}
    try:
        needs = tuple(dict.fromkeys(_needs(value, reads)))
    except _UnavailableError:
        return None
    if reads and not (rule.stage is Stage.BUILDING and target.role is Role.RESULT):
        return None
    if target in needs or value.sort.leaf.kind not in (Kind.TYPE, Kind.NOTHING):
        return None
    if value.sort.item is None and _count_is_open(target):
        return None
    assumed = (part for part in _assumed_present(value) if part not in never_empty)
    return Inference(target, value, needs, rule.span, rule, exact, next(assumed, None), tuple(reads))


def _needs(expr: Expr, reads: dict[Part, None]) -> Iterator[Part]:
    """The parts whose types it needs. Those of which it needs more are added to `reads`."""
    match expr:
        case Call("type", _) if (part := _typed_part(expr)) and part.role in _TYPED:
            yield part
        case Call("count" | "present", (PartRef(part) | Call("listed", (PartRef(part),)),)) if part.role in _TYPED:
            if part.role is Role.RESULT:
                yield part
        case PartRef(part) if part.role in (Role.OPERAND, Role.REGION):
            reads[part] = None
        case PartRef(part) if part.role is not Role.ATTRIBUTE:
            raise _UnavailableError
        case ex.This() | Call("lookup", _):
            raise _UnavailableError
        case _:
            for child in ex.children(expr):
                yield from _needs(child, reads)


def _assumed_present(expr: Expr) -> Iterator[Part]:
    match expr:
        case Call("index", (items, _)):
            yield from (part for part in ex.parts_in(items) if part.role in _TYPED and part.arity is not Arity.ONE)
        case PartRef(part) if part.may_be_absent:
            yield part
        case Call("present" | "listed", _) | ex.If():
            return
    for child in ex.children(expr):
        yield from _assumed_present(child)


def plan(equations: Sequence[Inference], known: Collection[Part], wanted: Iterable[Part]) -> tuple[Inference, ...]:
    """The steps that give as many of the `wanted` types as can be had from the `known` ones."""
    have, steps = set(known), dict[Part, Inference]()
    while step := next((e for e in equations if e.target not in have and have.issuperset(e.needs)), None):
        steps[step.target] = step
        have.add(step.target)
    needed = set(wanted)
    for step in reversed(steps.values()):
        if step.target in needed:
            needed.update(step.needs)
    return tuple(step for step in steps.values() if step.target in needed)
