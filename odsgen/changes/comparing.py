"""Pairs the definitions of two versions, and finds the changes between them."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import chain

from odsgen.changes import python_api
from odsgen.changes.doubts import Doubt, Doubter
from odsgen.changes.findings import Change
from odsgen.changes.fingerprints import Names, places
from odsgen.changes.op_trials import op_texts
from odsgen.changes.readings import Break, tried
from odsgen.changes.transplanting import Transplanter
from odsgen.changes.type_trials import type_texts
from odsgen.changes.versions import Version
from odsgen.compiler.check.context import in_words
from odsgen.compiler.diagnostics import Span
from odsgen.compiler.model.definitions import Dialect, Op, TypeDef
from odsgen.compiler.model.python_names import function_name, python_name
from odsgen.limits import deep_recursion

_MOST_REASONS = 3
_MOST_ASKERS = 4


def compare(old: Version, new: Version) -> list[Change]:
    with old.catalog.context, deep_recursion():
        comparer = _Comparer(old, new)
        changes = [change for dialect in old.dialects.values() for change in comparer.changes(dialect)]
    added = (dialect for name, dialect in new.dialects.items() if name not in old.dialects)
    return [*changes, *(_added(each.name, each.span, f"dialect {each.name}", each.summary) for each in added)]


class _Comparer:
    def __init__(self, old: Version, new: Version) -> None:
        self._old, self._new = old, new
        self._transplanter = Transplanter(old.all_dialects)

    def changes(self, before: Dialect) -> Iterator[Change]:
        after = self._new.dialects.get(before.name)
        if after is None:
            yield from self._dialect_is_gone(before)
            return
        now = {each.name: each for each in after.definitions}
        for definition in before.definitions:
            if counterpart := now.get(definition.name):
                doubts = Doubter(self._old, self._new, self._transplanter, (definition, counterpart)).doubts()
            else:
                doubts = [Doubt("it is gone", after.span)]
            yield from self._settled(definition, doubts) if doubts else ()
            if isinstance(definition, Op) and isinstance(counterpart, Op):
                yield from self._of_meaning(definition, counterpart)
        yield from self._of_the_whole(before, after)
        yield from self._of_python(before, after)
        yield from self._additions(before, after)

    def _dialect_is_gone(self, dialect: Dialect) -> Iterator[Change]:
        gone = [Doubt("its dialect is gone", dialect.span)]
        found = (change for each in dialect.definitions for change in self._settled(each, gone))
        yield from filter(None, [next((change for change in found if change.is_break), None)])
        yield Change("breaks-python", dialect.name, dialect.span, f"the module of '{dialect.name}' is gone")

    def _settled(self, definition: Op | TypeDef, doubts: Sequence[Doubt]) -> Iterator[Change]:
        name, reasons = definition.name, _in_brief([doubt.reason for doubt in doubts])
        found, outcome = None, "No old IR was found that breaks, but there may be some"
        try:
            found = self._first_break(definition, doubts)
        except Exception as error:  # An old definition may meet today's hooks.
            outcome = f"Old IR could not be tried ({type(error).__name__}: {error})"
        if found:
            message = f"'{name}': {reasons}. Old IR {found.outcome}"
            yield Change("breaks-ir", name, doubts[0].span, message, found.example)
        else:
            yield Change("may-break-ir", name, doubts[0].span, f"'{name}': {reasons}. {outcome}")

    def _first_break(self, definition: Op | TypeDef, doubts: Sequence[Doubt]) -> Break | None:
        names = dict.fromkeys(name for doubt in doubts for name in doubt.askers if name != definition.name)
        askers = list(filter(None, map(self._old.definition, names)))[:_MOST_ASKERS]
        texts = chain(self._texts(definition, doubts), *(self._texts(asker, ()) for asker in askers))
        return next(filter(None, (tried(text, self._old, self._new) for text in texts)), None)

    def _texts(self, definition: Op | TypeDef, doubts: Sequence[Doubt]) -> Iterator[str]:
        if isinstance(definition, Op):
            return op_texts(definition, doubts, self._old)
        return type_texts(definition, doubts, self._old)

    def _of_meaning(self, before: Op, after: Op) -> Iterator[Change]:
        """Stored IR is read as it was, but may then give other results."""
        if before.meaning and after.meaning:
            had, has = _computed(before, self._old), _computed(after, self._new)
            if keys := [key for key in had if not had[key] <= has[key]]:
                span = next(
                    (after.meaning.conditions[k][1] for k in keys[:1] if k in after.meaning.conditions),
                    after.meaning.span,
                )
                what = f"{in_words([repr(key) for key in keys])} {'has' if len(keys) == 1 else 'have'} changed"
                yield Change(
                    "may-break-ir", before.name, span, f"'{before.name}': {what}. Old IR may give other results"
                )

    def _of_the_whole(self, before: Dialect, after: Dialect) -> Iterator[Change]:
        """What is no op's, type's or attribute's own."""
        reasons = [
            f"it is no longer '{key}'"
            for key in ("partial", "opaque", "unknown_ops")
            if getattr(before, key) and not getattr(after, key)
        ]
        had, has = _demands_on_others(before, self._old), _demands_on_others(after, self._new)
        reasons += [f"the check of the attribute '{name}' is new or has changed" for name, _ in has - had]
        reasons += [f"{each.kept.name} needs a hook that has changed, and is not compared" for each in before.broken]
        for reason in sorted(set(reasons)):
            yield Change("may-break-ir", before.name, after.span, f"'{before.name}': {reason}")

    def _of_python(self, before: Dialect, after: Dialect) -> Iterator[Change]:
        """One finding for each definition."""
        owners, spans = _owners(before), dict(_owners(after).values())
        by_subject: dict[str, list[str]] = {}
        for name, loss in python_api.losses(self._old.module(before), self._new.module(after)):
            by_subject.setdefault(owners[name][0] if name in owners else before.name, []).append(loss)
        for subject, losses in by_subject.items():
            yield Change("breaks-python", subject, spans.get(subject, after.span), "; ".join(losses))

    def _additions(self, before: Dialect, after: Dialect) -> Iterator[Change]:
        old, new, owners = self._old.module(before), self._new.module(after), _owners(after)
        known = {subject for subject, _ in _owners(before).values()} | {each.kept.name for each in before.broken}
        for each in after.definitions:
            if each.name not in known:
                kind = "op" if isinstance(each, Op) else each.cls.kind.value
                yield _added(each.name, each.span, f"{kind} {each.name}", each.summary)
        for kind, named in ("enum", after.enums), ("interface", after.interfaces):
            for other in (other for other in named if f"{after.name}.{other.name}" not in known):
                yield _added(f"{after.name}.{other.name}", other.span, f"{kind} {other.name}", other.summary)
        for name, (subject, span) in owners.items():
            was, now = getattr(old, name, None), getattr(new, name, None)
            if isinstance(was, type) and isinstance(now, type) and (members := python_api.gains(was, now)):
                yield Change("added", subject, span, f"{subject}: {in_words(members)}")


def _computed(op: Op, version: Version) -> dict[str, set[Hashable]]:
    """For each key that decides what a run gives: what it says in each case, whatever the parts are called."""
    found: dict[str, set[Hashable]] = {"computes": set(), "undefined_if": set(), "poison_if": set()}
    for case in op.meaning.cases if op.meaning else ():
        variables = (*case.operands, *case.results, *case.types)
        names: Names = {**places(op.parts), **{each: ("element", at) for at, each in enumerate(variables)}}
        for said, piece in zip(found.values(), (case.values, case.undefined_if, case.poison_if), strict=True):
            said.add((case.kinds, version.fingerprints.of(piece, names)))
    return found


def _in_brief(reasons: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(reasons))
    return in_words([*distinct[:_MOST_REASONS], *["more"] * (len(distinct) > _MOST_REASONS)])


def _added(subject: str, span: Span, what: str, summary: str) -> Change:
    return Change("added", subject, span, f"{what}: {' '.join(summary.split())}" if summary else what)


def _owners(dialect: Dialect) -> dict[str, tuple[str, Span]]:
    """For each public name of its module: what it comes from, and where that is."""
    owners = {python_name(each.name): (f"{dialect.name}.{each.name}", each.span) for each in dialect.enums}
    owners |= {python_name(each.name): (f"{dialect.name}.{each.name}", each.span) for each in dialect.interfaces}
    for each in dialect.definitions:
        if isinstance(each, Op):
            owners |= dict.fromkeys(
                [python_name(each.class_name), function_name(each.mnemonic)], (each.name, each.span)
            )
        else:
            owners[python_name(each.cls.name)] = each.name, each.span
    return owners


def _demands_on_others(dialect: Dialect, version: Version) -> set[tuple[str, object]]:
    """The checks of its attributes on other ops and in signatures, each with the attribute's name."""
    checks: list[tuple[str, object]] = [(each.name, each) for each in dialect.signature_attributes]
    for each in dialect.discardable_attributes:
        checks += [(each.name, rule.holds_for_each) for rule in each.rules] + [(each.name, each.hook)] * bool(each.hook)
    return {(name, version.fingerprints.of(check, {})) for name, check in checks}
