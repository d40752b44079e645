"""Inference, traits, rules and builders that take for granted that a list has items, or an optional part is there."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.compiler.check.context import Context, checked_rules, declared_here, described, in_words, parts_of
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Formula
from odsgen.compiler.check.logic.parts import count_of_part, fits_arity, is_there
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.diagnostics import Diagnostic, Span
from odsgen.compiler.lower import lower_rule, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Builder, Op, Rule, Stage, TypeDef
from odsgen.compiler.model.expressions import Expr, Part, Role
from odsgen.compiler.model.primitives import Domain, Primitive

_SHORT_LENGTHS = range(4)


def find_assumed_items(owner: Op | TypeDef, context: Context) -> Iterator[Diagnostic]:
    open_ended = [part for part in parts_of(owner) if _can_lack_items(part)]
    blamed: set[Part] = set()
    if isinstance(owner, Op):
        for part, finding in _in_format(owner, context):
            blamed.add(part)
            yield finding
        for builder in owner.builders:
            yield from _in_builder(owner, builder, context)
    for rule in checked_rules(owner) if open_ended else ():
        named = [part for part in context.named_by(rule) if part in open_ended]
        if named and blamed.isdisjoint(named) and (missed := _missed_by(rule, named, owner, context)):
            blamed.update(missed)
            yield _rule_finding(rule, missed)


def _can_lack_items(part: Part) -> bool:
    return part.may_be_absent or part.sort.item is not None


def _is_stated(rule: Rule) -> bool:
    """A trait that another brought along is not the op's own word on the matter."""
    return rule.trait is None or rule.trait.is_listed


def _stated(owner: Op | TypeDef, context: Context) -> list[Formula]:
    """What the definition says outright, rather than by taking an item from a list."""
    rules = [context.trusting.rule(rule) for rule in owner.rules if _is_stated(rule)]
    return [*context.sizes(owner), *rules]


def _lacking(parts: Sequence[Part]) -> list[Formula]:
    return [is_there(part, present=False) for part in parts]


def _ways_to_lack(parts: Sequence[Part]) -> list[Sequence[Part]]:
    return [*([part] for part in parts), *([parts] if len(parts) > 1 else [])]


def _state(parts: Sequence[Part], verb: str = " may be") -> str:
    """Such as "operand 'a' may be empty"."""
    words = " or ".join(dict.fromkeys("absent" if part.may_be_absent else "empty" for part in parts))
    return f"{in_words([described(part) for part in parts])}{verb} {words}"


def _condition(parts: Sequence[Part]) -> str:
    return " or ".join(f"present(${p.name})" if p.may_be_absent else f"count(${p.name}) > 0" for p in parts)


def _in_format(op: Op, context: Context) -> Iterator[tuple[Part, Diagnostic]]:
    if op.format is None:
        return
    for step in (*(step for _, steps in op.format.before_regions for step in steps), *op.format.inferences):
        if step.rule and step.rule.stage is Stage.PRINTING:
            continue  # Where it fails, the op is printed in generic form.
        sources = [part for part in ex.parts_in(step.value) if _can_lack_items(part)]
        is_needed = is_there(step.target) if step.target.role is Role.OPERAND else f.ALWAYS
        for parts in _ways_to_lack(sources):
            given = [is_needed, *_lacking(parts)]
            if _fails_for_it(step.value, given, context) and is_possible([*given, *_stated(op, context)]):
                source = _state(parts, verb=", which may be")
                message = f"the type of {described(step.target)} is inferred from {source}"
                advice = f"add type(${step.target.name}) to the format, or a rule that says '{_condition(parts)}'"
                notes = tuple(map(declared_here, parts))
                for part in parts:
                    yield part, Diagnostic("error", "inferred-from-empty", step.span, message, advice, notes)
                break


def _fails_for_it(value: Expr, given: Sequence[Formula], context: Context) -> bool:
    """Whether `value` has none under these conditions, for want of an item."""
    if is_possible([*given, context.exact.value(value)[1]]):
        return False
    return is_possible([*given, context.trusting.value(value)[1]])


def _missed_by(rule: Rule, named: Sequence[Part], owner: Op | TypeDef, context: Context) -> Sequence[Part]:
    """Parts that the rule does not let be empty, though nothing says that they cannot be."""
    if _is_stated(rule) and not _takes_an_item(lower_rule(rule)):
        return ()
    for parts in _ways_to_lack(named):
        if len(parts) > 1 and _is_stated(rule) and _asks_for_presence(rule.holds):
            continue
        given = _lacking(parts)
        if not is_possible([*given, context.exact.rule(rule)]) and is_possible([*given, *_stated(owner, context)]):
            return parts
    return ()


def _takes_an_item(term: core.Term) -> bool:
    """One at a computed position does not count: what gives the position knows best whether it is there."""
    for inner in core.walk(term):
        match inner:
            case core.Read(Part(may_be_absent=True)):
                return True
            case core.All(steps) | core.Block(steps) if any(map(_asks_for_an_item, steps)):
                return True
    return False


def _asks_for_an_item(step: core.Step) -> bool:
    match step:
        case core.Guard(core.Apply(Primitive.GREATER), Domain.INSIDE | Domain.NOT_EMPTY):
            return True
    return False


def _asks_for_presence(expr: Expr) -> bool:
    """In so many words, unlike a comparison that holds for an absent part."""
    return any(isinstance(inner, ex.Call) and inner.function == "present" for inner in ex.walk(expr))


def _rule_finding(rule: Rule, parts: Sequence[Part]) -> Diagnostic:
    message = f"{_state(parts)}, but {described(rule)} then always fails"
    cure = "use a rule that covers that case" if rule.trait else "let the rule cover that case"
    advice = f"if that is meant, say so with a rule '{_condition(parts)}'; otherwise {cure}"
    return Diagnostic("warning", "assumes-nonempty", rule.span, message, advice, tuple(map(declared_here, parts)))


def _in_builder(op: Op, builder: Builder, context: Context) -> Iterator[Diagnostic]:
    computed = [*(value for _, value in builder.sets), *(builder.calls[1] if builder.calls else ())]
    written = zip(computed, builder.value_spans, strict=True)
    values: list[tuple[Expr, Span]] = [(value, span) for value, span in written if not isinstance(value, ex.PartRef)]
    values += [(step.value, builder.span) for step in builder.inferences]
    for value, span in (pair for pair in values if _takes_an_item(lower_value(pair[0]))):
        known = [*map(context.exact.rule, builder.requires), *_sizes_set(op, builder, context), *_stated(op, context)]
        known += map(fits_arity, builder.parameters)
        if finding := _short_for(value, known, context):
            parts, state, condition = finding
            message = f"builder '{builder.name}' needs an item that may not be there: {state}"
            advice = f"add '{condition}' under 'requires', or take what is needed as a parameter"
            yield Diagnostic("warning", "assumes-nonempty", span, message, advice, tuple(map(declared_here, parts)))
            return


def _short_for(value: Expr, known: Sequence[Formula], context: Context) -> tuple[Sequence[Part], str, str] | None:
    """The parts that may be too short for `value`, how, and the condition that would rule it out."""
    for parts in _ways_to_lack([part for part in ex.parts_in(value) if _can_lack_items(part)]):
        for length in _SHORT_LENGTHS if len(parts) == 1 and parts[0].sort.item else (0,):
            sizes = [f.same_number(count_of_part(part), f.Constant(length)) for part in parts]
            if _fails_for_it(value, [*known, *sizes], context):
                state = f"{described(parts[0])} may have only {length}" if length else _state(parts)
                condition = f"count(${parts[0].name}) > {length}" if length else _condition(parts)
                return parts, state, condition
    return None


def _sizes_set(op: Op, builder: Builder, context: Context) -> Iterator[Formula]:
    """Ties the number of items of the op's parts to the builder's parameters."""
    sets = dict(builder.sets)
    for part in filter(_can_lack_items, op.parts):
        value = sets.get(part)
        if value is None:
            if not builder.calls and part.role in (Role.OPERAND, Role.ATTRIBUTE):
                yield is_there(part, present=False)
        elif part.sort.item:
            yield f.same_number(count_of_part(part), f.count_of(context.trusting.value(value)[0]))
        elif isinstance(value, ex.PartRef) and value.part.may_be_absent:
            yield f.same_number(count_of_part(part), count_of_part(value.part))
        else:
            yield is_there(part)
