"""Old IR with a type or attribute that may show what a doubt is about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.changes.doubts import Doubt
from odsgen.changes.versions import Version
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.sorts import Kind

_MOST_ATTEMPTS = 1500
_ELEMENT_OF = {"memref": "MemRefElementTypeInterface", "vector": "VectorElementTypeInterface"}


def type_texts(definition: TypeDef, doubts: Sequence[Doubt], old: Version) -> Iterator[str]:
    conditions = [doubt.rule.holds_for_each for doubt in doubts if doubt.rule]
    conditions += [doubt.constraint.predicate for doubt in doubts if doubt.constraint]
    made = old.searcher.drafter.pools.variations(definition, conditions, _MOST_ATTEMPTS)
    for text in dict.fromkeys([*definition.examples, *map(str, made)]):
        is_type = definition.cls.kind is Kind.TYPE
        yield f"%0 = builtin.unrealized_conversion_cast to {text}" if is_type else _holding(text)
        yield from (f"%0 = builtin.unrealized_conversion_cast to {kind}<2x{text}>" for kind in _containers(definition))


def _holding(attribute: str) -> str:
    return f"module attributes {{example.value = {attribute}}} {{}}"


def _containers(definition: TypeDef) -> Iterator[str]:
    names = {use.name for use in definition.traits}
    yield from (kind for kind, trait in _ELEMENT_OF.items() if trait in names)
