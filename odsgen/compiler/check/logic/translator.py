"""From the core form to formulas. A formula follows from what it translates, but may say less."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import assert_never

from odsgen.compiler.check.logic import builtins, numbers, relations
from odsgen.compiler.check.logic import formulas as f
from odsgen.compiler.check.logic.formulas import Constant, Formula, Term
from odsgen.compiler.check.logic.meanings import Facts, Meaning, Question, answered, field_name, meaning_of, tested
from odsgen.compiler.check.logic.parts import is_there, whole_part
from odsgen.compiler.lower import lower_constraint, lower_function, lower_rule, lower_value
from odsgen.compiler.model import core
from odsgen.compiler.model.definitions import Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Constraint, Expr, Function, Literal, Local, Part, This
from odsgen.compiler.model.primitives import Domain, Primitive
from odsgen.compiler.model.sorts import Class, Kind

Bindings = Mapping[Local | Part, Meaning]
Requirements = list[tuple[str, Formula]]

_LARGEST_INLINED_FUNCTION = 40


class Translator:
    """One that is `trusting` takes the definition at its word, and so is not sound.

    It overlooks that taking an item needs a list long enough, and an optional part present. It takes an integer to fit
    the attribute that is made of it.
    """

    def __init__(self, definitions: Mapping[Class, TypeDef], *, trusting: bool = False) -> None:
        self._definitions = definitions
        self._trusting = trusting
        self._being_made: set[Class] = set()
        self._constraints: dict[tuple[Term, Constraint, bool], Formula] = {}
        self._rules: dict[Rule, Formula] = {}

    def rule(self, rule: Rule) -> Formula:
        if rule not in self._rules:
            self._rules[rule] = self.truth(lower_rule(rule))
        return self._rules[rule]

    def truth(self, test: core.Term, wanted: bool = True, given: Mapping[Part, Term] | None = None) -> Formula:
        bindings: Bindings = {part: Meaning(value) for part, value in given.items()} if given else {}
        return self._alone(test, bindings).is_true(wanted)

    def value(self, expr: Expr) -> tuple[Term, Formula]:
        """The value, and that there is one."""
        meaning = self._alone(lower_value(expr), {})
        return meaning.value, meaning.is_there(True)

    def constraint(self, part: Part) -> Formula:
        whole = whole_part(part)
        if part.sort.enum and not part.sort.enum.bits and part.arity is Arity.ONE:
            return f.any_of(f.same_number(whole, Constant(value)) for _, value in part.sort.enum.cases)
        if part.is_unit or part.sort.leaf.enum:
            return f.ALWAYS
        if part.may_be_absent:
            return f.either(self.satisfied(part, f.Member(whole, "0")), is_there(part, present=False))
        return self.satisfied(part, whole)

    def satisfied(self, part: Part, value: Term) -> Formula:
        """That `value`, or each of its items if the part is a list, meets the part's constraint."""
        constraint = part.constraint
        if constraint is None or (part.sort.item and part.sort.item.item):
            return f.ALWAYS
        items = f.followed_items(value) if part.sort.item else [(f.NEVER, value)]
        return f.all_of(f.either(self.meets(item, constraint), missing) for missing, item in items)

    def meets(self, subject: Term, constraint: Constraint, wanted: bool = True) -> Formula:
        key = (subject, constraint, wanted)
        if key not in self._constraints:
            test = self._alone(lower_constraint(constraint), {constraint.subject: Meaning(subject)})
            self._constraints[key] = test.is_true(wanted)
        return self._constraints[key]

    def made(self, cls: Class, values: Sequence[Term | None]) -> tuple[Term, Requirements]:
        """The type or attribute with these parameters, and what it takes to make it."""
        definition = self._definitions.get(cls)
        names = [field_name(cls, part.name) for part in definition.parameters] if definition else []
        names += () if cls.dialect else builtins.FIELDS.get(cls.name, ())
        fields = {name: value for name, value in zip(names, values, strict=False) if value}
        if cls.dialect:
            requirements = self._requirements(definition, values) if definition else []
            for name, part in zip(names, definition.parameters if definition else (), strict=True):
                if name in fields and part.sort.leaf.kind is Kind.FLOAT:
                    fields[name] = numbers.real(fields[name], None) or f.Unknown(("held", fields[name]))
        else:
            requirements = list(builtins.requirements(cls.name, fields))
            requirements += builtins.expectations(cls.name, fields) if self._trusting else ()
            fields |= builtins.derived_fields(cls.name, fields)
            fields |= builtins.held_numbers(cls.name, fields, wrapping=not self._trusting)
        # Parameters that are not followed still tell two instances apart.
        fields |= {f"parameter {at}": f.Unknown(value) for at, value in enumerate(values) if value and at >= len(names)}
        return f.Made(builtins.path_of(cls), tuple(fields.items())), requirements

    def _requirements(self, definition: TypeDef, values: Sequence[Term | None]) -> Requirements:
        if definition.cls in self._being_made:
            return []
        self._being_made.add(definition.cls)
        given = {part: value for part, value in zip(definition.parameters, values, strict=True) if value}
        found = [
            (f"'{part.name}' must be {part.constraint.summary}", self.satisfied(part, value))
            for part, value in given.items()
            if part.constraint and not part.may_be_absent
        ]
        if len(given) == len(values) and not any(part.may_be_absent for part in given):
            rules = (rule for rule in definition.rules if not rule.each)
            found += [(f"it breaks the rule '{r.summary}'", self.truth(lower_rule(r), given=given)) for r in rules]
        self._being_made.remove(definition.cls)
        return found

    def _alone(self, term: core.Term, bindings: Bindings) -> Meaning:
        """Of a term that may not be evaluated, so that its facts go with the answers. A value is asked of it."""
        facts: Facts = []
        meaning = self._meaning(term, bindings, facts)
        if self._trusting and isinstance(term, core.Read):
            return Meaning(meaning.value, meaning.test)
        if not facts:
            return meaning
        return Meaning(meaning.value, _after(facts, meaning.is_true), _after(facts, meaning.is_there))

    def _meaning(self, term: core.Term, bindings: Bindings, facts: Facts) -> Meaning:
        match term:
            case core.Apply():
                return self._applied(term, [self._meaning(each, bindings, facts) for each in term.operands], facts)
            case Local():
                return bindings.get(term) or Meaning(f.fresh())
            case Literal(float(value)):
                return Meaning(Constant(f.Real(value.hex(), None, term.digits if term.is_long else "")))
            case Literal(value):
                assert not isinstance(value, float)
                return Meaning(Constant(value))
            case core.Read(part):
                return bindings.get(part) or _of_part(part)
            case core.All(steps):
                return tested(self._steps(steps, bindings)[1])
            case core.Either(options):
                return tested(partial(self._either, options, bindings))
            case core.Block(steps, result):
                inside, passes = self._steps(steps, bindings)
                last = self._alone(result, inside)
                return Meaning(last.value, last.test, partial(_all, [passes, last.is_there]))
            case core.Choose(test, then, otherwise):
                choice, *branches = (self._alone(each, bindings) for each in (test, then, otherwise))
                is_true = partial(_chosen, choice, [branch.is_true for branch in branches])
                return Meaning(f.fresh(), is_true, partial(_chosen, choice, [branch.is_there for branch in branches]))
            case core.Each():
                lists = [self._meaning(items, bindings, facts).value for items in term.rounds.lists]
                return tested(partial(self._each, term, lists, bindings))
            case core.Collect():
                return self._collected(term, bindings, facts)
            case This() | core.Nothing():
                return Meaning(f.Unknown(term))
            case _:
                assert_never(term)

    def _steps(self, steps: Iterable[core.Step], bindings: Bindings) -> tuple[Bindings, Question]:
        """What is bound after them, and whether they pass."""
        inside, guards = dict(bindings), []
        facts: Facts = []
        for step in steps:
            if isinstance(step, core.Let):
                inside[step.variable] = self._meaning(step.value, inside, facts)
            elif not (self._trusting and step.domain in (Domain.INSIDE, Domain.NOT_EMPTY)):
                guard = self._guard(step, dict(inside))
                guards.append(_after(facts.copy(), guard) if facts else guard)
        return inside, lambda wanted: f.both(*facts, _all(guards, True)) if wanted else _all(guards, False)

    def _guard(self, guard: core.Guard, bindings: Bindings) -> Question:
        match guard:
            case core.Guard(core.Apply(Primitive.PRESENT, (subject,)), Domain.PRESENT):
                return self._alone(subject, bindings).is_there
        return self._alone(guard.test, bindings).is_true

    def _either(self, options: Sequence[core.Term], bindings: Bindings, wanted: bool) -> Formula:
        def answer(option: core.Term) -> Formula:
            return self._alone(option, bindings).is_true(wanted)

        if not wanted:
            return f.all_of(map(answer, options))
        # Most of the time, the first member of a union will do.
        is_lazy = not self._being_made
        return f.any_of(f.Later(partial(answer, o)) if is_lazy and _is_constraint(o) else answer(o) for o in options)

    def _each(self, each: core.Each, lists: Sequence[Term], bindings: Bindings, wanted: bool) -> Formula:
        def answer(row: Iterable[Term]) -> Formula:
            inside = dict(bindings)
            inside.update(zip(each.rounds.variables, map(Meaning, row), strict=True))
            return self._alone(each.test, inside).is_true(wanted)

        if wanted == each.every:
            return f.all_of([f.either(answer(row), missing) for missing, row in relations.rows(lists)])
        if any(f.listed_items(items) is None for items in lists):
            return f.positive(f.count_of(lists[0]))
        return f.any_of([answer(row) for _, row in relations.rows(lists)])

    def _collected(self, collect: core.Collect, bindings: Bindings, facts: Facts) -> Meaning:
        source, *others = (self._meaning(items, bindings, facts).value for items in collect.rounds.lists)
        if others or collect.keep:
            return Meaning(value := f.fresh(), None, answered(value))
        pieces: list[Term | f.Run] = []
        needs: Facts = []
        for piece, (missing, subject) in zip(f.pieces_of(source), f.followed_items(source), strict=True):
            item = self._alone(collect.item, {**bindings, collect.rounds.variables[0]: Meaning(subject)})
            pieces.append(f.Run(piece.count, item.value) if isinstance(piece, f.Run) else item.value)
            needs.append(f.either(item.is_there(True), missing))
        if not core.is_optional(collect.item):
            facts += needs
        return Meaning(f.Items(tuple(pieces)), None, lambda wanted: f.all_of(needs) if wanted else f.ALWAYS)

    def _applied(self, applied: core.Apply, operands: Sequence[Meaning], facts: Facts) -> Meaning:
        match applied.primitive, applied.detail:
            case Primitive.SATISFIES, Constraint() as constraint:
                return tested(partial(self.meets, operands[0].value, constraint))
            case Primitive.MAKE, Class() as cls:
                pairs = zip(applied.operands, operands, strict=True)
                made, needs = self.made(cls, [None if isinstance(a, core.Nothing) else b.value for a, b in pairs])
                return _if_answered(applied, Meaning(made), f.all_of(formula for _, formula in needs), facts)
            case Primitive.CALL, Function() as function if _is_small(function):
                body = self._alone(lower_function(function), dict(zip(function.parameters, operands, strict=True)))
                if applied.optional and not function.is_conversion:
                    return body
                return _if_answered(applied, body, body.is_there(True), facts)
        return meaning_of(applied, operands, facts)


def _of_part(part: Part) -> Meaning:
    whole = whole_part(part)
    if part.may_be_absent:
        return Meaning(f.Member(whole, "0"), None, partial(is_there, part))
    return Meaning(whole, partial(is_there, part) if part.is_unit else None)


def _if_answered(applied: core.Apply, result: Meaning, needed: Formula, facts: Facts) -> Meaning:
    """Of what has a value only if the formula holds, and maybe not even then."""
    if not applied.optional:
        facts += [] if needed is f.ALWAYS else [needed]
        return Meaning(result.value, result.test)
    there = answered(result.value)
    return Meaning(result.value, result.test, lambda wanted: f.both(needed, there(True)) if wanted else there(False))


def _after(facts: Facts, question: Question) -> Question:
    return lambda wanted: f.both(*facts, question(wanted))


def _all(questions: Iterable[Question], wanted: bool) -> Formula:
    return (f.all_of if wanted else f.any_of)(question(wanted) for question in questions)


def _chosen(choice: Meaning, branches: Sequence[Question], wanted: bool) -> Formula:
    return f.either(
        f.both(choice.is_true(True), branches[0](wanted)), f.both(choice.is_true(False), branches[1](wanted))
    )


def _is_constraint(test: core.Term) -> bool:
    return isinstance(test, core.Apply) and test.primitive is Primitive.SATISFIES


@lru_cache(maxsize=256)
def _is_small(function: Function) -> bool:
    return len(core.walk(lower_function(function))) <= _LARGEST_INLINED_FUNCTION
