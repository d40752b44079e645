"""The trees that ODS makes of predicate records."""

from __future__ import annotations

from collections.abc import Iterator

from odsgen.importer.tablegen.records import Record


def combiner(predicate: Record) -> str:
    """And, Or, Not, SubstLeaves or Concat; empty for a piece of C++."""
    kind = predicate.link("kind")
    return kind.name.removeprefix("PredCombiner") if kind else ""


def walk(predicate: Record, *, same_subject: bool = False) -> Iterator[Record]:
    yield predicate
    if not (same_subject and combiner(predicate) in ("SubstLeaves", "Concat")):
        for child in predicate.links("children"):
            yield from walk(child, same_subject=same_subject)
