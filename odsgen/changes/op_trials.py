"""Old IR of an op that may show what a doubt is about, the likeliest first."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any

from odsgen import ir
from odsgen.changes.doubts import Doubt
from odsgen.changes.versions import Version
from odsgen.compiler.frozen import replace
from odsgen.compiler.model.definitions import Op, Rule, Stage
from odsgen.compiler.model.expressions import Arity, Constraint, Part, Role
from odsgen.examples.cases import CaseFinder
from odsgen.examples.drafting import NoCandidateError
from odsgen.examples.scenes import Scene, changed, flat, read, subject_path
from odsgen.examples.search import Goal, equalized, meets
from odsgen.examples.snippets import as_file

_TYPED = (Role.ATTRIBUTE, Role.OPERAND, Role.RESULT)
_MOST_REFUSED = 8
_MOST_VALUES = 40


def op_texts(op: Op, doubts: Sequence[Doubt], old: Version) -> Iterator[str]:
    finder = CaseFinder(op, old.searcher, old.analysis)
    finder.find_valid()
    yield from (case.text for case in finder.found.cases)
    for snippet in op.examples:
        with suppress(ir.Error):
            yield as_file(snippet)
    for scene in _aimed(finder, doubts, old) if finder.valid else ():
        if scene:
            yield ir.to_text(old.searcher.build(scene).module, generic=True)


def _aimed(finder: CaseFinder, doubts: Sequence[Doubt], old: Version) -> Iterator[Scene | None]:
    pools = old.searcher.drafter.pools
    with suppress(NoCandidateError):
        for doubt in doubts:
            if doubt.rule:
                yield from _breaking(finder, doubt.rule, old)
            elif doubt.part and doubt.constraint and doubt.part.role in (Role.REGION, Role.SUCCESSOR):
                holds = meets(doubt.part, doubt.constraint)
                yield from _breaking(finder, Rule(doubt.reason, (), holds, "", doubt.span), old)
            elif doubt.part and doubt.constraint:
                yield from _with_each(finder, doubt.part, _now_refused(doubt.part, doubt.constraint, old))
        for part in finder.op.parts:
            if part.constraint and part.role in _TYPED:
                most = _MOST_VALUES if part.role is Role.ATTRIBUTE else _MOST_REFUSED
                yield from _with_each(finder, part, pools.accepted(part.constraint)[:most])


def _breaking(finder: CaseFinder, rule: Rule, old: Version) -> Iterator[Scene | None]:
    """The old op with the new rule as its last: a scene that fails only that one is valid old IR."""
    stricter = replace(finder.op, rules=(*finder.op.rules, replace(rule, stage=Stage.SYMBOLS)))
    other = CaseFinder(stricter, old.searcher, old.analysis)
    for scene in finder.valid:
        path = subject_path(scene)
        other.valid.append(changed(scene, path, replace(read(scene, path), op=stricter)))
    check = old.searcher.checks(stricter)[-1]
    yield from other.breaking(check, Goal(broken=check, trials=200))
    for part in finder.op.parts:
        if part in old.analysis.named_by(rule) and part.constraint and part.role in _TYPED:
            near = old.searcher.drafter.pools.near(part.constraint, rule.holds_for_each)
            starts = (_with_item(other, part, item) for item in near)
            found = (old.searcher.as_it_is(start, Goal(broken=check)) for start in starts)
            yield from islice(filter(None, found), _MOST_REFUSED)


def _now_refused(part: Part, constraint: Constraint, old: Version) -> list[Any]:
    if part.constraint is None:
        return []
    near = old.searcher.drafter.pools.near(part.constraint, constraint.predicate)
    return [item for item in near if not old.searcher.evaluator.accepts(constraint, item)][:_MOST_REFUSED]


def _with_each(finder: CaseFinder, part: Part, items: Sequence[Any]) -> Iterator[Scene | None]:
    for item in items:
        start, keeps = _with_item(finder, part, item), partial(_has, finder.op.parts.index(part), part, item)
        yield finder.searcher.search(start, Goal(keeps, trials=40)) if keeps(start) else None


def _with_item(finder: CaseFinder, part: Part, item: Any) -> Scene:
    scene, items = finder.valid[0], ((item,),) if part.arity is Arity.NESTED else (item,)
    return equalized(changed(scene, (*subject_path(scene), finder.op.parts.index(part)), items))


def _has(index: int, part: Part, item: Any, scene: Scene) -> bool:
    return item in flat(part, read(scene, (*subject_path(scene), index)))
