"""A local search for scenes that verify: it mends the first failed check, by the rules' equations or else by trial."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from odsgen import ir
from odsgen.compiler.check.context import checked_rules
from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.definitions import Grouping, Op, Rule, Stage
from odsgen.compiler.model.expressions import Arity, Constraint, Expr, Part, PartRef, Role
from odsgen.compiler.model.sorts import BLOCK, REGION
from odsgen.examples import rebuilding
from odsgen.examples.drafting import Drafter, NoCandidateError
from odsgen.examples.repairs import Repairer
from odsgen.examples.scenes import OPS, Body, Built, Draft, Path, Scene, changed, drafts_in, flat

_MOST_REPAIRS = 12
_TRIALS_PER_STEP = 6


@dataclass(frozen=True)
class Check:
    condition: Expr
    rule: Rule | None = None  # None for the constraint on a region or successor.
    part: Part | None = None


@dataclass(frozen=True)
class Goal:
    """A scene that `keeps` something. It is valid, or else `broken` is the first check that its subject fails."""

    keeps: Callable[[Scene], bool] = lambda _: True
    broken: Check | None = None
    trials: int = 120


@dataclass
class _Attempt:
    built: Built
    faults: list[tuple[ir.Operation, Check]]

    @cached_property
    def is_refused(self) -> bool:
        """For what no rule says, such as a hook's verdict."""
        return verdict(self.built.module) != []


def verdict(module: ir.Operation) -> list[ir.Diagnostic] | None:
    """The verifier's errors; None if a hook failed on this IR, which makes it useless as an example."""
    try:
        module.verify()
    except ir.Error as error:
        return error.diagnostics
    except Exception:
        return None
    return []


class Searcher:
    def __init__(self, drafter: Drafter) -> None:
        self.drafter = drafter
        self.evaluator = drafter.pools.evaluator
        self._checks: dict[Op, list[Check]] = {}

    def checks(self, op: Op) -> list[Check]:
        """In the verifier's order, but for the constraints on types and attributes, which the search never breaks."""
        if op not in self._checks:
            ordered = sorted(checked_rules(op), key=lambda rule: list(Stage).index(rule.stage))
            rules = [Check(rule.holds_for_each, rule) for rule in ordered]
            early = [check for check in rules if check.rule and check.rule.stage in (Stage.STRUCTURE, Stage.INVARIANTS)]
            parts = [_constraint_check(part) for part in (*op.of_role(Role.REGION), *op.of_role(Role.SUCCESSOR))]
            self._checks[op] = [*early, *parts, *rules[len(early) :]]
        return self._checks[op]

    def build(self, scene: Scene) -> Built:
        return Built(scene, self.evaluator.catalog.context)

    def search(self, start: Scene, goal: Goal, seed: int = 0) -> Scene | None:
        chance, seen = random.Random(seed), {start}
        current, trials = self._attempt(start, goal), goal.trials
        while not self._is_reached(current, goal):
            best = None
            for scene in self._neighbours(current, goal, chance):
                trials -= 1
                if scene not in seen and self.is_well_typed(scene) and goal.keeps(scene):
                    seen.add(scene)
                    attempt = self._attempt(scene, goal)
                    if best is None or len(attempt.faults) < len(best.faults) or self._is_reached(attempt, goal):
                        best = attempt
                    if len(best.faults) < len(current.faults) or self._is_reached(best, goal):
                        break
            trials -= 1
            if best and len(best.faults) <= len(current.faults) + 1:
                current = best
            if trials < 0 and not self._is_reached(current, goal):
                return None
        return current.built.scene

    def as_it_is(self, scene: Scene, goal: Goal) -> Scene | None:
        """The scene, if its subject already meets the goal, whatever the ops around it make of that."""
        subject = next((pair for pair in self.build(scene).ops if pair[0].is_subject), None)
        if subject is None:  # The change took away the block that it stood in.
            return None
        draft, op = subject
        if goal.broken and self.evaluator.holds(goal.broken.condition, {None: op}):
            return None
        failed = (check for check in self.checks(draft.op) if not self.evaluator.holds(check.condition, {None: op}))
        return scene if next(failed, None) is goal.broken else None

    def _is_reached(self, attempt: _Attempt, goal: Goal) -> bool:
        has_subject = any(
            draft.is_subject for draft, _ in attempt.built.ops
        )  # A repair may empty the region around it.
        return has_subject and not attempt.faults and (goal.broken is not None or not attempt.is_refused)

    def _attempt(self, scene: Scene, goal: Goal) -> _Attempt:
        built, faults = self.build(scene), []
        for draft, op in built.ops:
            for check in self.checks(draft.op):
                is_broken = draft.is_subject and check is goal.broken
                if self.evaluator.holds(check.condition, {None: op}) == is_broken:
                    faults.append((op, check))
                if is_broken:
                    break
        return _Attempt(built, faults)

    def is_well_typed(self, scene: Scene) -> bool:
        drafts = [draft for _, draft in drafts_in(scene)]
        return all(map(self._fits, drafts)) and any(draft.is_subject for draft in drafts)

    def _fits(self, draft: Draft) -> bool:
        for part, items in zip(draft.op.parts, draft.items, strict=True):
            if not (part.is_list or len(items) == 1 or (part.arity is Arity.OPTIONAL and not items)):
                return False
            if part.constraint and part.role not in (Role.REGION, Role.SUCCESSOR):
                kind = ir.Attribute if part.role is Role.ATTRIBUTE else ir.Type
                if not all(
                    isinstance(x, kind) and self.evaluator.accepts(part.constraint, x) for x in flat(part, items)
                ):
                    return False
        return True

    def _neighbours(self, attempt: _Attempt, goal: Goal, chance: random.Random) -> Iterator[Scene]:
        built, repairer = attempt.built, Repairer(attempt.built, self.drafter)
        op, check = attempt.faults[0] if attempt.faults else (chance.choice(built.ops)[1], None)
        path = built.paths[op]
        draft = next(draft for draft, other in built.ops if other is op)
        try:
            if check:
                wanted = not (check is goal.broken and draft.is_subject)
                repairs = repairer.satisfy(check.condition, {None: op}, {}, wanted)
                yield from map(equalized, islice(repairs, _MOST_REPAIRS))
            named = ex.parts_in(check.condition) if check else ()
            for _ in range(_TRIALS_PER_STEP):
                yield equalized(self._varied(built.scene, path, draft, named, chance))
        except NoCandidateError:
            return

    def _varied(self, scene: Scene, path: Path, draft: Draft, named: tuple[Part, ...], chance: random.Random) -> Scene:
        if not (named and chance.random() < 0.85):
            path, draft = chance.choice(list(drafts_in(scene))) if chance.random() < 0.4 else (path, draft)
            named = draft.op.parts
        if not named:
            return scene
        part = chance.choice(named)
        index = draft.op.parts.index(part)
        items = draft.items[index]
        if part.arity is not Arity.ONE and (not items or chance.random() < 0.4):
            length = chance.choice([0, 1, 1, 2, len(items) + 1]) if part.is_list else 1 - len(items)
            filler = self.drafter.item(draft.op, part)
            filler = self._other(draft.op, part, filler, chance) if chance.random() < 0.5 else filler
            return changed(scene, (*path, index), rebuilding.resized(items, length, filler))
        at = chance.randrange(len(items))
        return changed(scene, (*path, index, at), self._other(draft.op, part, items[at], chance))

    def _other(self, op: Op, part: Part, old: Any, chance: random.Random) -> Any:
        if part.role is Role.REGION:
            return self._other_body(op, old, chance)
        if part.role is Role.SUCCESSOR:
            return () if old else (ir.IntegerType.get(32),)
        choices = self.drafter.choices(part)
        if part.arity is Arity.NESTED:
            return tuple(choices[:1]) * chance.randrange(3)
        if isinstance(old, ir.ShapedType) and chance.random() < 0.6:
            choices = [each for each in choices if _are_near(old, each)] or choices
        # The plainest are the likeliest.
        return choices[int(len(choices) * chance.random() ** 2)] if choices else old

    def _other_body(self, op: Op, old: Body, chance: random.Random) -> Body:
        drafts, arguments = old.items
        ends = [(self.drafter.draft(end),) for end in self.drafter.terminators(op)]
        type = chance.choice([ir.IntegerType.get(32), ir.IndexType.get(), ir.FloatType.get("f32")])
        others = [
            replace(old, blocks=chance.choice([blocks for blocks in range(4) if blocks != old.blocks][:2])),
            changed(old, (OPS,), (*drafts[:-1], *chance.choice([*ends, ()]))),
            replace(old, items=(drafts, (*arguments[: chance.randrange(len(arguments) + 1)], type))),
            replace(old, items=(drafts, arguments[:-1])),
        ]
        return chance.choice(others)


def _are_near(old: ir.ShapedType, other: object) -> bool:
    """Whether only the container, only the shape or only the elements differ."""
    if not isinstance(other, ir.ShapedType):
        return False
    same_shape = getattr(old, "shape", None) == getattr(other, "shape", None)
    return (type(old) is type(other)) + same_shape + (old.element_type is other.element_type) == 2


def _constraint_check(part: Part) -> Check:
    assert part.constraint
    return Check(meets(part, part.constraint), part=part)


def meets(part: Part, constraint: Constraint) -> Expr:
    """That a region or successor, or each of a list of them, satisfies the constraint."""
    if not part.is_list:
        return ex.Satisfies(PartRef(part), constraint)
    item = ex.Local("item", REGION if part.role is Role.REGION else BLOCK)
    return ex.Quantifier(True, ex.Satisfies(item, constraint), ex.Loop((item,), (PartRef(part),)))


def equalized(scene: Scene) -> Scene:
    """Variadic parts that must be equally long get the length of the longest."""
    for path, draft in drafts_in(scene):
        for role in Role.OPERAND, Role.RESULT:
            if draft.op.grouping(role) is Grouping.EQUAL:
                lists = {
                    at: draft.items[at]
                    for at, p in enumerate(draft.op.parts)
                    if p.role is role and p.arity is not Arity.ONE
                }
                longest = max(lists.values(), key=len)
                for at, items in lists.items() if longest else ():
                    scene = changed(scene, (*path, at), rebuilding.resized(items, len(longest), longest[0]))
    return scene
