"""The examples of one op: valid ones at its edges, and one that breaks each constraint and rule."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain, islice
from typing import Any

from odsgen import ir
from odsgen.compiler.check.context import Context, described
from odsgen.compiler.check.logic.solver import is_possible
from odsgen.compiler.lower import lower_condition
from odsgen.compiler.model.definitions import Op
from odsgen.compiler.model.expressions import Arity, Part, Role, parts_in
from odsgen.examples import rebuilding
from odsgen.examples.drafting import NoCandidateError
from odsgen.examples.scenes import Draft, MissingOpError, Scene, changed, flat, read, subject_path
from odsgen.examples.search import Check, Goal, Searcher, equalized, verdict
from odsgen.examples.snippets import as_file

_MOST_PLACES = 8
_RESTARTS = 3
_MOST_NEAR_MISSES = 60
_LENGTHS = {"empty": 0, "with one item": 1, "with several items": 3}
_SHAPES: dict[str, Callable[[Any], bool]] = {
    "of rank 0": lambda type: isinstance(type, ir.ShapedType) and type.has_rank and not _shape(type),
    "of static shape": lambda type: len(_shape(type)) > 1 and type.has_static_shape,
    "of dynamic shape": lambda type: ir.DYNAMIC in _shape(type),
    "unranked": lambda type: isinstance(type, ir.ShapedType) and not type.has_rank,
}


@dataclass(frozen=True)
class Case:
    title: str
    text: str
    errors: tuple[tuple[int, str], ...] = ()  # Each with its line, counted from 1.


@dataclass
class OpCases:
    op: Op
    cases: list[Case] = field(default_factory=list)
    failure: str | None = None  # Why there is no valid instance.
    unbroken: list[str] = field(default_factory=list)  # The constraints and rules for which no violation was found.


class CaseFinder:
    def __init__(self, op: Op, searcher: Searcher, analysis: Context) -> None:
        self.op = op
        self.searcher = searcher
        self.analysis = analysis
        self.drafter = searcher.drafter
        self.found = OpCases(op)
        self.valid: list[Scene] = []

    def find(self) -> OpCases:
        self.find_valid()
        if self.valid:
            for index, part in enumerate(self.op.parts):
                self._break_part(index, part)
            for check in self.searcher.checks(self.op):
                self._break_check(check)
        return self.found

    def find_valid(self) -> None:
        if "parsed" in self.op.hooks and self._vary_written():
            return
        try:
            self._find_first()
        except (NoCandidateError, MissingOpError) as error:
            self.found.failure = str(error)
        if self.valid:
            for index, part in enumerate(self.op.parts):
                with suppress(NoCandidateError):
                    self._find_edges(index, part)
        else:
            self._take_written()

    def _find_first(self) -> None:
        starts = list(islice(self.drafter.scenes(self.op), _MOST_PLACES))
        for seed in range(_RESTARTS):
            for start in starts:
                if self._keep_valid(
                    "the plainest instance", self.searcher.search(start, Goal(trials=150 << seed), seed)
                ):
                    return
        errors = verdict(self.searcher.build(starts[0]).module)
        fault = "a hook raises an exception" if errors is None else "its text does not read back"
        self.found.failure = f"its plainest form gives: {errors[0].message}" if errors else fault

    def _take_written(self) -> None:
        """For an op that is beyond the search, which neither passes values from op to op nor sees into hooks."""
        for snippet in self.op.examples:
            try:
                module = ir.parse(as_file(snippet))
            except ir.Error:
                continue
            case = _case("an example from its definition", module)
            if case and not case.errors and any(op.name == self.op.name for op in module.walk()):
                self.found.cases.append(case)
        if self.found.cases:
            self.found.failure = None
            self.found.unbroken.append("its constraints and rules")

    def _vary_written(self) -> bool:
        """For an op that a hook completes, as the search cannot: its examples, also with one type changed."""
        self._take_written()
        if not self.found.cases:
            return False
        outcomes: set[str] = set()
        for title, snippet in _with_other_types(self.op):
            with suppress(ir.Error):
                case = _case(title, ir.parse(as_file(snippet), verify=False))
                outcome = re.sub(r"'.*|\d+", "", case.errors[0][1].partition(" op ")[2]) if case and case.errors else ""
                if case and len(case.errors) <= 1 and outcome not in outcomes:
                    outcomes.add(outcome)
                    self.found.cases.append(case)
        self.found.unbroken = ["the rest of its constraints and rules"]
        return True

    def _keep_valid(self, title: str, scene: Scene | None) -> bool:
        if scene is None or scene in self.valid:
            return scene is not None
        case = _case(title, self.searcher.build(scene).module)
        if case is None or case.errors:
            return False
        self.valid.append(scene)
        self.found.cases.append(case)
        return True

    def _find_edges(self, index: int, part: Part) -> None:
        if any(other.sizes_attribute == part.name for other in self.op.parts):
            return
        old = _subject(self.valid[0]).items[index]
        lengths = _LENGTHS if part.is_list else {"absent": 0, "present": 1} if part.arity is Arity.OPTIONAL else {}
        for words, length in lengths.items():
            items = rebuilding.resized(old, length, self.drafter.item(self.op, part))
            self._find_edge(f"{described(part)} {words}", index, [items], partial(_has_length, length))
        if part.role in (Role.OPERAND, Role.RESULT) and part.arity is not Arity.NESTED:
            for words, test in _SHAPES.items():
                # The type that is most like the old one comes first.
                types = sorted(filter(test, self.drafter.choices(part)), key=lambda type: _distance(type, old))
                starts = [(type,) * max(len(old), 1) for type in types[:2]]
                self._find_edge(f"{described(part)} {words}", index, starts, partial(_has_any, test))

    def _find_edge(self, title: str, index: int, starts: list[Any], test: Callable[[Any], bool]) -> None:
        def keeps(scene: Scene) -> bool:
            return test(_subject(scene).items[index])

        if not any(map(keeps, self.valid)):
            for seed, items in enumerate(starts):
                start = equalized(_with_items(self.valid[0], index, items))
                is_usable = keeps(start) and self.searcher.is_well_typed(start)
                if is_usable and self._keep_valid(title, self.searcher.search(start, Goal(keeps, trials=80), seed)):
                    return

    def _keep_invalid(self, title: str, scene: Scene | None, *words: str) -> bool:
        """Only if it has one error, which says the words."""
        case = _case(title, self.searcher.build(scene).module) if scene else None
        if case is None or len(case.errors) != 1 or not all(word in case.errors[0][1] for word in words):
            return False
        self.found.cases.append(case)
        return True

    def _break_part(self, index: int, part: Part) -> None:
        if not part.constraint or part.role in (Role.REGION, Role.SUCCESSOR):
            return
        if any(other.sizes_attribute == part.name for other in self.op.parts):
            return
        if part.role is Role.ATTRIBUTE and part.arity is Arity.ONE:
            self._keep_invalid(f"{described(part)} is missing", _with_items(self.valid[0], index, ()), part.name)
        scene = next((scene for scene in self.valid if flat(part, _subject(scene).items[index])), self.valid[0])
        old, wrong = _subject(scene).items[index], self.drafter.pools.refused(part.constraint)[:3]
        for item in wrong:
            items = ((item,), *old[1:]) if part.arity is Arity.NESTED else (item, *old[1:])
            word = part.name if part.role is Role.ATTRIBUTE else part.constraint.summary
            if self._keep_invalid(
                f"{described(part)} breaks its constraint", equalized(_with_items(scene, index, items)), word
            ):
                return
        self.found.unbroken += [f"the constraint of {described(part)}"] if wrong else []

    def _break_check(self, check: Check) -> None:
        if check.rule:
            title, words = f"'{check.rule.summary}'", [piece for piece in check.rule.message if isinstance(piece, str)]
        else:
            assert check.part
            title, words = f"the constraint of {described(check.part)}", [f"('{check.part.name}')"]
        if self._follows_from_others(check):
            return
        scenes = self.breaking(check, Goal(broken=check, trials=50))
        is_broken = any(self._keep_invalid(f"breaks {title}", scene, *words) for scene in scenes)
        if not (is_broken or self._is_idle_on_scalars(check)):
            self.found.unbroken.append(title)

    def _is_idle_on_scalars(self, check: Check) -> bool:
        """The prelude's plain traits compare shapes and encodings too, which is no gap for an op that has none."""
        trait, parts = check.rule and check.rule.trait, parts_in(check.condition)
        if not (trait and parts) or trait.dialect != "prelude" or trait.arguments:
            return False
        is_shaped = any(isinstance(type, ir.ShapedType) for part in parts for type in self.drafter.choices(part))
        return not is_shaped and all(part.role in (Role.OPERAND, Role.RESULT) for part in parts)

    def breaking(self, check: Check, goal: Goal) -> Iterator[Scene | None]:
        """The smaller the change to a valid scene, the surer that only this check fails."""
        for scene in islice(chain(self._misplaced(), self._near_misses(check)), _MOST_NEAR_MISSES):
            yield self.searcher.as_it_is(scene, goal)
        for seed, start in enumerate(dict.fromkeys([self.valid[0], *self.valid[:0:-1][:2]])):
            yield self.searcher.search(start, goal, seed)

    def _near_misses(self, check: Check) -> Iterator[Scene]:
        named = parts_in(check.condition)
        for scene in sorted(self.valid, key=_size, reverse=True):
            for index, part in reversed(list(enumerate(self.op.parts))):
                items = _subject(scene).items[index]
                for other in rebuilding.near_misses(items[0]) if items and part in named else ():
                    if self.searcher.is_well_typed(near := _with_items(scene, index, (other, *items[1:]))):
                        yield near

    def _follows_from_others(self, check: Check) -> bool:
        """Whether the analysis can tell that it holds once the checks before it do."""
        logic, checks = self.analysis.exact, self.searcher.checks(self.op)
        typed = [logic.constraint(part) for part in self.op.parts if part.role not in (Role.REGION, Role.SUCCESSOR)]
        earlier = [logic.truth(lower_condition(other.condition)) for other in checks[: checks.index(check)]]
        broken = logic.truth(lower_condition(check.condition), False)
        return not is_possible([broken, *self.analysis.sizes(self.op), *typed, *earlier])

    def _misplaced(self) -> Iterator[Scene]:
        """The op out of its parent, with another after it, and without the symbol that it refers to."""
        scene = self.valid[0]
        path, subject = subject_path(scene), _subject(scene)
        yield (subject, *scene[1:])
        yield changed(scene, path[:-1], (*read(scene, path[:-1]), replace(subject, is_subject=False)))
        yield scene[:1]


def _with_other_types(op: Op) -> Iterator[tuple[str, str]]:
    """The first example with each operand's type changed a little, and a title for that."""
    snippet = op.examples[0]
    with suppress(ir.Error):
        written = (each for each in ir.parse(as_file(snippet)).walk() if each.name == op.name)
        for type in dict.fromkeys(value.type for each in written for value in each.operands):
            for near in filter(None, rebuilding.near_misses(type)):
                yield f"its example with {near} for {type}", snippet.replace(str(type), str(near))


def _case(title: str, module: ir.Operation) -> Case | None:
    """What the text gives when it is read back, which is what `odsgen opt` will see."""
    text = "".join(ir.to_text(op, generic=True, local_scope=True) for op in _detached(module))
    try:
        errors = verdict(ir.parse(text, verify=False))
    except ir.ParseError as error:
        errors = error.diagnostics
    places = [error.position() for error in errors or ()]
    if errors is None or None in places:
        return None
    return Case(title, text, tuple((at[1], e.message) for at, e in zip(places, errors, strict=True) if at))


def _subject(scene: Scene) -> Draft:
    draft: Draft = read(scene, subject_path(scene))
    return draft


def _has_length(length: int, items: tuple[Any, ...]) -> bool:
    return len(items) == length


def _has_any(test: Callable[[Any], bool], items: tuple[Any, ...]) -> bool:
    return any(map(test, items))


def _size(scene: Scene) -> int:
    """How many of its subject's parts have dimensions, which leave most room for a near miss."""
    return sum(any(getattr(item, "shape", ()) for item in items) for items in _subject(scene).items)


def _with_items(scene: Scene, index: int, items: tuple[Any, ...]) -> Scene:
    return changed(scene, (*subject_path(scene), index), items)


def _shape(type: ir.Type) -> Sequence[int]:
    """Of a builtin type. A dialect's type may have a parameter of that name too."""
    return getattr(type, "shape", ()) if isinstance(type, ir.ShapedType) else ()


def _distance(type: ir.ShapedType, old: tuple[ir.Type, ...]) -> tuple[bool, bool]:
    """Whether it is another kind of container than the first old type, and whether it has other elements."""
    first = old[0] if old else type
    if not isinstance(first, ir.ShapedType):
        return False, type.element_type is not first
    return isinstance(type, ir.TensorType) != isinstance(
        first, ir.TensorType
    ), type.element_type is not first.element_type


def _detached(module: ir.Operation) -> list[ir.Operation]:
    """What to print: the module's ops, or the module itself if it holds values or another module."""
    ops = module.regions[0].entry.operations
    return [module] if any(op.results or op.name == module.name for op in ops) else ops
