"""Tells whether a record with one of ODS's stock names has the predicate that the prelude gives that name.

The prelude follows MLIR 22. Another version, or a project's own copy, may mean something else by a name.
`fingerprints.txt` has a digest of each predicate in MLIR 22, and `pytest --update-golden` writes it.
"""

from __future__ import annotations

import hashlib
import re
from functools import cache
from importlib.resources import files

from odsgen.importer.tablegen.predicates import combiner, walk
from odsgen.importer.tablegen.records import Record

_NOISE = re.compile(r"(::)?\b(mlir|llvm)::|\s")
# What a class is given: numbers, and the class of the type that an attribute holds.
_GIVEN = re.compile(r"-?\d+(,-?\d+)*|(?<=isa<)[\w:]+(?=>\(cast<TypeAttr>)")
_DIGEST_BYTES = 4


def is_stock_definition(record: Record) -> bool:
    return _stock().get(record.name) == of_definition(record)


def is_stock_instance(record: Record, cls: str) -> bool:
    """Whether the class of that name could have made the record's predicate, with no conditions added."""
    return _stock().get(f"{cls}<>") == of_instance(record)


def of_definition(record: Record) -> str:
    top = record.link("predicate")
    return _digest(_outline(top, None, is_generic=False) if top else "")


def of_instance(record: Record) -> str:
    """The same whatever numbers and element types the class was given."""
    top = record.link("predicate")
    return _digest(_outline(top, element_test(record), is_generic=True) if top else "")


def element_test(record: Record) -> Record | None:
    """The part of a container's predicate that applies another one to what it holds."""
    top = record.link("predicate")
    return next((each for each in walk(top) if combiner(each) == "SubstLeaves"), None) if top else None


def _outline(predicate: Record, hole: Record | None, *, is_generic: bool) -> str:
    text = _NOISE.sub("", "|".join(map(predicate.text, ("predExpr", "pattern", "replacement", "prefix", "suffix"))))
    children = [] if predicate is hole else predicate.links("children")
    inner = [_outline(child, hole, is_generic=is_generic) for child in children]
    if is_generic:  # A list of numbers gives one alternative for each.
        text = _GIVEN.sub("_", text)
        inner = list(dict.fromkeys(inner)) if combiner(predicate) == "Or" else inner
    return f"{combiner(predicate)}({text};{','.join(inner)})"


def _digest(outline: str) -> str:
    return hashlib.blake2b(outline.encode(errors="replace"), digest_size=_DIGEST_BYTES).hexdigest()


@cache
def _stock() -> dict[str, str]:
    words = files(__package__).joinpath("fingerprints.txt").read_text(encoding="ascii").split()
    return dict(zip(words[::2], words[1::2], strict=True))
