"""What a new definition may refuse or read otherwise. Where there is no doubt, old IR is proved to be safe."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

from odsgen.changes.fingerprints import class_key, places
from odsgen.changes.questions import ANSWERED, GAINED, LOST, answers_of
from odsgen.changes.transplanting import NoCounterpartError, Transplanter
from odsgen.changes.versions import Version
from odsgen.compiler import frozen
from odsgen.compiler.check.context import checked_rules, described, parts_of
from odsgen.compiler.check.logic.formulas import Unknown
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.frozen import replace
from odsgen.compiler.lower import lower_rule
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model import formats as fm
from odsgen.compiler.model.definitions import Format, Grouping, Op, Rule, TypeDef
from odsgen.compiler.model.expressions import Arity, Constraint, Part, Role
from odsgen.compiler.model.sorts import Enum
from odsgen.compiler.model.spelling import is_stripped


@frozen.entity
class Doubt:
    reason: str
    span: Span
    rule: Rule | None = None  # A new one, over the old parts.
    part: Part | None = None  # An old one, with
    constraint: Constraint | None = None  # its new constraint.
    askers: tuple[str, ...] = ()  # The other definitions whose IR may show it.


class Doubter:
    def __init__(self, old: Version, new: Version, transplanter: Transplanter, pair: Sequence[Op | TypeDef]) -> None:
        self._old, self._new, self._transplanter = old, new, transplanter
        self._before, self._after = pair
        self._old_places, self._new_places = places(parts_of(self._before)), places(parts_of(self._after))
        at_place = {place: part for part, place in self._old_places.items()}
        self._was = {part: at_place[place] for part, place in self._new_places.items() if place in at_place}
        self._alike = {new: old for new, old in self._was.items() if _form(new) == _form(old)}
        transplanter.learn((parts_of(self._before), tuple(rule.holds_for_each for rule in self._before.rules)))

    def doubts(self) -> list[Doubt]:
        kinds = self._about_parts, self._about_rules, self._about_text, self._about_answers, self._about_the_rest
        return [doubt for kind in kinds for doubt in kind()]

    def _differ(self, before: object, after: object) -> bool:
        old = self._old.fingerprints.of(before, self._old_places)
        return old != self._new.fingerprints.of(after, self._new_places)

    def _about_parts(self) -> Iterator[Doubt]:
        for gone in (part for part in self._old_places if part not in self._was.values()):
            yield Doubt(f"{described(gone)} is gone", self._after.span)
        for new in self._new_places:
            old = self._was.get(new)
            if old is None:
                if new.arity is Arity.ONE and not new.is_unit:
                    yield Doubt(f"{described(new)} is new, and required", new.span)
            elif new.arity is not old.arity and not (new.role is Role.ATTRIBUTE and new.arity is Arity.OPTIONAL):
                yield Doubt(f"{described(new)} has another number of values", new.span)
            elif _form(new)[1:] != _form(old)[1:] or _loses_cases(_enum_of(old), _enum_of(new)):
                yield Doubt(f"{described(new)} takes other values", new.span)
            elif old.default and self._differ(old.default, new.default):
                yield Doubt(f"{described(new)} has another default", new.span)
            elif new.constraint and not _enum_of(new) and self._differ(old.constraint, new.constraint):
                doubt = Doubt(f"{described(new)} has another constraint", new.span)
                yield from self._about_constraint(old, new.constraint, doubt)

    def _about_constraint(self, old: Part, new: Constraint, doubt: Doubt) -> Iterator[Doubt]:
        try:
            moved = self._transplanter.moved(new, {})
        except NoCounterpartError:
            yield doubt
            return
        logic, subject = self._old.analysis.exact, Unknown("subject")
        was_met = [logic.meets(subject, old.constraint)] if old.constraint else []
        if is_possible([*was_met, logic.meets(subject, moved, False)]):
            yield replace(doubt, part=old, constraint=moved)

    def _about_rules(self) -> Iterator[Doubt]:
        names, analysis = self._old_places, self._old.analysis
        kept = {self._old.fingerprints.of(rule.holds_for_each, names) for rule in checked_rules(self._before)}
        for rule in checked_rules(self._after):
            if self._new.fingerprints.of(rule.holds_for_each, self._new_places) in kept:
                continue
            reason = f"{described(rule)} is new or has changed"
            try:
                holds, each = self._transplanter.moved((self._for_old_parts(rule.holds), rule.each), self._alike)
            except NoCounterpartError:
                yield Doubt(reason, rule.span)
                continue
            moved = replace(rule, holds=holds, each=each, at=None, message=())
            constraints = map(analysis.exact.constraint, ex.parts_in(moved.holds_for_each))
            if analysis.allows(self._before, analysis.exact.truth(lower_rule(moved), False), *constraints):
                yield Doubt(reason, rule.span, rule=moved)

    def _for_old_parts(self, condition: ex.Expr) -> ex.Expr:
        """A rule about an optional part holds without it, and old IR lacks one that is new."""
        is_moot = isinstance(condition, ex.UnlessAbsent) and not self._was.keys() >= set(condition.parts)
        return ex.TRUE if is_moot else condition

    def _about_text(self) -> Iterator[Doubt]:
        before, after = self._before.format, self._after.format
        if before and (not after or self._differ(before.elements, self._for_old_text(after.elements))):
            yield Doubt("its format has changed", after.span if after else self._after.span)
        # A checked rule gives the same type as before, or else it is in doubt itself.
        if before and after and _assumed(before) and self._differ(_assumed(before), _assumed(after)):
            yield Doubt("its format leaves out a type that is now inferred otherwise", after.span)
        for old, new in ((old, new) for new, old in self._was.items() if old.constraint and new.constraint):
            if before and self._differ(_spelling(old), _spelling(new)):
                yield Doubt(f"{described(new)} is written otherwise", new.span)

    def _for_old_text(self, elements: Sequence[fm.Element]) -> tuple[fm.Element, ...]:
        """Without the optional pieces that are only for new parts."""

        def is_new(inside: Sequence[fm.Element]) -> bool:
            return bool(fm.parts_in(inside)) and self._was.keys().isdisjoint(fm.parts_in(inside))

        kept: list[fm.Element] = []
        for element in elements:
            match element:
                case fm.OptionalGroup(then=then, otherwise=()) if is_new(then):
                    pass
                case fm.Oilist(clauses=clauses):
                    old_clauses = tuple(clause for clause in clauses if not is_new(clause))
                    kept += [replace(element, clauses=old_clauses)] if old_clauses else []
                case fm.Params(variables=variables):
                    kept.append(replace(element, variables=tuple(each for each in variables if not is_new([each]))))
                case _:
                    kept.append(element)
        return tuple(kept)

    def _about_answers(self) -> Iterator[Doubt]:
        """Its traits and methods matter only as far as some check asks for them."""
        had, has = ({use.full_name for use in each.traits} for each in (self._before, self._after))
        changed = {(GAINED, name): f"it has gained the trait {name}" for name in sorted(has - had)}
        changed |= {(LOST, name): f"it has lost the trait {name}" for name in sorted(had - has)}
        old, new = answers_of(self._before), answers_of(self._after)
        others = (name for name in old if name in new and self._differ(old[name], new[name]))
        changed |= {(ANSWERED, name): f"its method '{name}' has changed" for name in others}
        for question, reason in changed.items():
            if question in self._new.questions:
                askers = tuple(each.name for each in self._new.questions.askers(question))
                yield Doubt(reason, self._after.span, askers=askers)

    def _about_the_rest(self) -> Iterator[Doubt]:
        before, after = self._before, self._after
        for kind, hook in after.hooks.items():
            if kind.startswith(("verify", "parse")) and self._differ(before.hooks.get(kind), hook):
                yield Doubt(f"its hook '{kind}' is new or has changed", after.span)
        if "parse" in before.hooks and "parse" not in after.hooks:
            yield Doubt("its hook 'parse' is gone", after.span)
        if isinstance(before, Op) and isinstance(after, Op):
            if _sizes(before) != _sizes(after):
                yield Doubt("its operands or results are grouped otherwise", after.span)
            if before.implicit_terminator not in (None, after.implicit_terminator):
                yield Doubt("its implicit terminator has changed", after.span)
            if before.default_dialect not in ("", after.default_dialect):
                yield Doubt("the default dialect in its regions has changed", after.span)


def _form(part: Part) -> tuple[Hashable, ...]:
    """What must be the same for an expression about the part to have a meaning in both versions."""
    enum = part.sort.leaf.enum
    return part.may_be_absent, part.sort.leaf.kind, part.sort.depth, enum and class_key(enum)


def _enum_of(part: Part) -> Enum | None:
    return part.sort.leaf.enum or (part.constraint.enum if part.constraint else None)


def _loses_cases(old: Enum | None, new: Enum | None) -> bool:
    if not (old and new):
        return old is not new
    is_alike = (old.bits, old.width, old.separator) == (new.bits, new.width, new.separator)
    return not (is_alike and {*old.cases} <= {*new.cases} and {*old.synonyms} <= {*new.synonyms})


def _spelling(part: Part) -> object:
    """What of a constraint decides how a format writes the part."""
    assert part.constraint
    cls = part.constraint.sort.cls if is_stripped(part.constraint, qualified=False) else None
    return cls, part.constraint.value_type, part.constraint.syntax


def _assumed(format: Format) -> tuple[object, ...]:
    """The types that it leaves out, though a valid op may have others."""
    return tuple((step.target, step.value) for step in format.inferences if not step.exact)


def _sizes(op: Op) -> list[Hashable]:
    """For each of operands and results: how they are grouped, and into how many groups if that is stored."""
    groupings = ((op.grouping(role), len(op.of_role(role))) for role in (Role.OPERAND, Role.RESULT))
    return [(grouping, count * (grouping is not Grouping.POSITION)) for grouping, count in groupings]
