"""Old IR with a type or attribute that may show what a doubt is about."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from odsgen.changes.doubts import Doubt
from odsgen.changes.versions import Version
from odsgen.compiler.model.definitions import TypeDef
from odsgen.compiler.model.sorts import Kind

_MOST_ATTEMPTS = 1500
_CAST = "%0 = builtin.unrealized_conversion_cast to {}"
_ELEMENT_OF = {"MemRefElementTypeInterface": "memref<2x{}>", "VectorElementTypeInterface": "vector<2x{}>"}
_ENCODED = ("tensor<2xf32, {}>", "tensor<?x3xi1, {}>", "tensor<i32, {}>")


def type_texts(definition: TypeDef, doubts: Sequence[Doubt], old: Version) -> Iterator[str]:
    conditions = [doubt.rule.holds_for_each for doubt in doubts if doubt.rule]
    conditions += [doubt.constraint.predicate for doubt in doubts if doubt.constraint]
    made = old.searcher.drafter.pools.variations(definition, conditions, _MOST_ATTEMPTS)
    for text in dict.fromkeys([*definition.examples, *map(str, made)]):
        yield from (holder.format(text) for holder in _holders(definition))


def _holders(definition: TypeDef) -> list[str]:
    """IR with a gap for it: by itself, and inside each builtin type that can hold it."""
    if definition.cls.kind is Kind.ATTRIBUTE:
        return ["module attributes {{example.value = {}}} {{}}", *map(_CAST.format, _ENCODED)]
    containers = (_ELEMENT_OF[use.name] for use in definition.traits if use.name in _ELEMENT_OF)
    return [_CAST, *map(_CAST.format, containers)]
