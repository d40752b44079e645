"""Definitions as they were written, as plain data, for the back ends that quote them.

The rest of the model expands traits, macros and constraints with parameters, so it has nothing to quote for those.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from odsgen.compiler import frozen
from odsgen.compiler.diagnostics import SourceFile, Span


@frozen.entity
class Written:
    """The text behind a dialect that compiled: maps, lists and strings."""

    sections: Mapping[str, Any]  # The top-level keys of the dialect, with those of its included files.
    by_key: Mapping[tuple[SourceFile, int], Any]  # By where the key starts.
    long_rules: Sequence[tuple[Span, Any]]  # Each after the place of its expression.

    def under(self, name: Span) -> Any:
        """What stands under the key at `name`."""
        return self.by_key.get((name.file, name.start), {})

    def rule_at(self, holds: Span) -> Any:
        """The long form of the rule whose expression is at `holds`; None if it has only the expression."""
        return next((rule for place, rule in self.long_rules if place.holds(holds)), None)


def as_list(value: Any) -> list[Any]:
    """Where a list belongs, one item may stand alone."""
    if isinstance(value, list | dict):
        return list(value.values() if isinstance(value, dict) else value)
    return [value] if value else []


def as_map(value: Any, shorthand: str = "is") -> dict[str, Any]:
    """Where a map belongs, the value of its main key may stand alone."""
    return value if isinstance(value, dict) else {shorthand: value} if value not in ("", "~", "null", [], None) else {}
