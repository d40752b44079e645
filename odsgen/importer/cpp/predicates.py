"""From a tree of predicate records to one condition, which never accepts less than the C++ does."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from odsgen.importer.cpp import terms
from odsgen.importer.cpp.idioms import CHILD, Idioms
from odsgen.importer.cpp.parser import OpaqueError, brief, parse_cpp
from odsgen.importer.cpp.terms import FALSE, TRUE, Term
from odsgen.importer.tablegen.predicates import combiner
from odsgen.importer.tablegen.records import Record

SELF = "$_self"
Substitutions = tuple[tuple[str, str], ...]


class Predicates:
    """`name_of` gives the constraint that has a predicate, for a subject, if one will do."""

    def __init__(self, name_of: Callable[[Record, Term, bool], str | None]) -> None:
        self.name_of = name_of
        self.lost: list[str] = []

    def condition(self, predicate: Record, idioms: Idioms, wanted: bool = True, pending: Substitutions = ()) -> Term:
        """What is opaque counts as `wanted`, and is listed in `lost`."""
        subject = idioms.names.get(SELF)
        if subject and not pending and (name := self.name_of(predicate, subject, wanted)):
            return TRUE if name in ("AnyType", "AnyAttr") else terms.satisfies(subject, name)
        children = predicate.links("children")
        match combiner(predicate):
            case "And" | "Or" as word:
                conditions = [self.condition(child, idioms, wanted, pending) for child in children]
                return (terms.all_of if word == "And" else terms.any_of)(conditions)
            case "Not":
                return terms.negation(self.condition(children[0], idioms, not wanted, pending))
            case "SubstLeaves":
                return self._substituted(predicate, idioms, wanted, pending)
            case "Concat":
                inside = replace(idioms, child=lambda inner, sign: self.condition(children[0], inner, sign, pending))
                text = f"{predicate.raw_text('prefix')} {CHILD} {predicate.raw_text('suffix')}"
                return self._of_text(text, inside, wanted, pending)
        return self._of_text(predicate.text("predExpr"), idioms, wanted, pending)

    def _substituted(self, predicate: Record, idioms: Idioms, wanted: bool, pending: Substitutions) -> Term:
        pattern, replacement = predicate.raw_text("pattern"), predicate.raw_text("replacement")
        child = predicate.links("children")[0]
        if pattern != SELF:
            return self.condition(child, idioms, wanted, ((pattern, replacement), *pending))
        try:
            subject = idioms.translate(_applied(replacement, pending))
        except OpaqueError:
            self.lost.append(f"what is asked of {brief(replacement)}")
            return TRUE if wanted else FALSE
        return self.condition(child, idioms.binding(SELF, subject), wanted, pending)

    def _of_text(self, text: str, idioms: Idioms, wanted: bool, pending: Substitutions) -> Term:
        text = _applied(text, pending)

        def lose() -> None:
            self.lost.append(brief(text.replace(CHILD, "...")))

        try:
            return replace(idioms, on_loss=lose).condition(parse_cpp(text), wanted)
        except OpaqueError:
            lose()
            return TRUE if wanted else FALSE


def _applied(text: str, substitutions: Substitutions) -> str:
    for pattern, replacement in substitutions:
        text = text.replace(pattern, replacement) if pattern else text
    return text
