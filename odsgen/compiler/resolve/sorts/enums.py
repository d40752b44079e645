"""Enums and their cases."""

from __future__ import annotations

import re

from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake, gather
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.sorts import Enum
from odsgen.compiler.resolve.namespace import Entry, prose

_EMPTY = re.compile(r"(?i)^no|none|empty|default|zero|null|unset|off|unknown")


def resolve_enum(entry: Entry[decl.Documented]) -> Enum:
    return entry.space.once(("enum", entry), entry.name, lambda: _resolve_enum(entry))


def _resolve_enum(entry: Entry[decl.Documented]) -> Enum:
    declared = entry.decl
    assert isinstance(declared, decl.EnumDecl)
    if declared.broken:
        raise AlreadyReported
    if not 0 < declared.width <= 1024:
        raise Mistake("bad-enum", declared.key_spans["width"], "an enum's width must be from 1 to 1024")
    cases: dict[str, int] = {}

    def add(case: tuple[Text, int]) -> None:
        name, value = case
        if not name.value.strip():
            raise Mistake("bad-enum", name.span, "a case needs a name")
        if name.value in cases:
            raise Mistake("duplicate-name", name.span, f"case '{name.value}' is listed twice")
        if not 0 <= value < 1 << declared.width:
            raise Mistake("bad-enum", name.span, f"the value of '{name.value}' does not fit in {declared.width} bits")
        if twin := next((other for other, taken in cases.items() if taken == value), None):
            raise Mistake("bad-enum", name.span, f"'{name.value}' has the same value as '{twin}'")
        cases[name.value] = value
        entry.space.links.declare((entry.name.span, name.value), name.span)

    listed = enumerate(declared.cases)
    gather(add, (c if isinstance(c, tuple) else (c, 1 << at if declared.bits else at) for at, c in listed))
    if not cases:
        raise Mistake("bad-enum", entry.name.span, f"enum '{entry.name.value}' has no cases")
    for synonym, meant in declared.synonyms:
        if synonym.value in cases:
            raise Mistake("duplicate-name", synonym.span, f"'{synonym.value}' is a case, and so cannot be a synonym")
        if meant.value not in cases:
            raise Mistake("bad-enum", meant.span, f"'{meant.value}' is not a case of '{entry.name.value}'")
    first = next(iter(cases))
    if declared.bits and len(cases) > 1 and list(cases.values()) == [*range(len(cases))] and not _EMPTY.search(first):
        message = f"the values of a bit enum are masks, not positions, so '{first}' has no bit"
        advice = "list the cases without values, or write 1, 2, 4; a case without bits is usually called 'none'"
        entry.space.report.warning("bad-enum", declared.key_spans["cases"], message, help=advice)
    separator = declared.separator.value if declared.separator else None
    if declared.separator and declared.separator.value.strip() not in (",", "|"):
        raise Mistake("bad-enum", declared.separator.span, "a separator is ',' or '|', with any spaces")
    return Enum(
        name=entry.name.value,
        dialect=entry.space.name,
        summary=prose(declared.summary),
        description=prose(declared.description),
        cases=tuple(cases.items()),
        bits=declared.bits,
        width=declared.width,
        separator=separator,
        print_groups=declared.print_groups,
        span=entry.name.span,
        synonyms=tuple((synonym.value, meant.value) for synonym, meant in declared.synonyms),
    )
