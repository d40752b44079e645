"""Constraints and rules that nothing satisfies, alone or together."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from odsgen.compiler.check.context import Context, checked_rules, declared_here, described, in_words, parts_of
from odsgen.compiler.check.logic.formulas import Formula, Unknown
from odsgen.compiler.check.logic.parts import is_there
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.diagnostics import Diagnostic, Span
from odsgen.compiler.model.definitions import Op, Rule, TypeDef
from odsgen.compiler.model.expressions import Constraint, Part

Demands = Mapping[Part | Rule, Formula]


def is_satisfiable(constraint: Constraint, context: Context) -> bool:
    if constraint not in context.satisfiable:
        context.satisfiable[constraint] = is_possible([context.exact.meets(Unknown("subject"), constraint)])
    return context.satisfiable[constraint]


def find_empty_constraint(constraint: Constraint, span: Span, context: Context) -> Iterator[Diagnostic]:
    if not is_satisfiable(constraint, context):
        message = f"nothing satisfies the constraint '{constraint.name}': its conditions contradict one another"
        advice = "drop or widen one of its conditions; '&' asks for all of them, and '|' for any one"
        yield Diagnostic("error", "unsatisfiable", constraint.span or span, message, advice)


def find_contradictions(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    parts, logic = parts_of(owner), context.exact
    empty = [d for p in parts if p.constraint for d in find_empty_constraint(p.constraint, p.span, context)]
    if empty or not owner.rules:
        yield from empty
        return
    open_ended = [part for part in parts if part.may_be_absent or part.is_list]
    if context.allows(owner, *map(is_there, open_ended)):
        return
    demands: dict[Part | Rule, Formula] = {part: logic.constraint(part) for part in parts}
    demands |= {rule: logic.rule(rule) for rule in checked_rules(owner)}
    sizes = context.sizes(owner)
    if not context.allows(owner):
        yield _contradiction(owner, _conflict(demands, sizes))
        return
    for part in open_ended:
        if not context.allows(owner, is_there(part)) and part in (
            found := _conflict(demands, [*sizes, is_there(part)])
        ):
            yield _contradiction(owner, found, part)


def _conflict(demands: Demands, given: Sequence[Formula]) -> list[Part | Rule]:
    """Some of the demands that cannot be met together, none of which can be spared."""
    kept = dict(demands)
    for item in reversed(list(demands)):
        rest = {other: formula for other, formula in kept.items() if other is not item}
        if not is_possible([*given, *rest.values()]):
            kept = rest
    return list(kept)


def _contradiction(owner: Op | TypeDef, conflict: Sequence[Part | Rule], unusable: Part | None = None) -> Diagnostic:
    *others, last = conflict
    rivals = [_with_constraint(item) for item in others if described(item) != described(last)]
    noun = "op" if isinstance(owner, Op) else owner.cls.kind.value
    reason = f"{described(last)} " + (f"contradicts {in_words(rivals)}" if rivals else "can never hold")
    if isinstance(last, Rule) and last.trait and not rivals:
        reason += f", as it needs that {last.summary}"
    advice = "widen a constraint, or change the rule or trait" if rivals else "correct or remove it"
    notes = tuple(map(declared_here, others))
    if unusable:
        message = f"{described(unusable)} can never be given: {reason}"
        return Diagnostic("warning", "unsatisfiable", last.span, message, advice, notes)
    return Diagnostic("error", "unsatisfiable", last.span, f"no {noun} can satisfy this: {reason}", advice, notes)


def _with_constraint(item: Part | Rule) -> str:
    return (
        f"{described(item)} being {item.constraint.name}"
        if isinstance(item, Part) and item.constraint
        else described(item)
    )
