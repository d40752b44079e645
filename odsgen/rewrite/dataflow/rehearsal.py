"""Finds what an op's patterns would replace it by, without letting them."""

from __future__ import annotations

from odsgen import ir
from odsgen.rewrite.constants import constant_value
from odsgen.rewrite.effects import has_declared_effects
from odsgen.rewrite.rewriter import Rewriter, _as_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from odsgen.rewrite.patterns import Pattern


class _Stop(Exception):
    """Ends a pattern at the point where it would replace an op."""


class Rehearsal(Rewriter):
    """Identities such as `x - x = 0` are patterns, but say as much about a value as a fold does."""

    def __init__(self) -> None:
        super().__init__()
        self._found: list[ir.Value | ir.Attribute] | None = None

    def outcome(self, op: ir.Operation, patterns: Iterable[Pattern]) -> list[ir.Value | ir.Attribute] | None:
        """As from a fold: an existing value or a constant for each result, if a pattern gives just those."""
        self._found = None
        with self._point:
            for pattern in patterns:
                try:
                    self._attempt(pattern, op)
                except _Stop:
                    pass
                finally:
                    self._journal.undo()
                if self._found:
                    break
        return self._found

    def replace_op(
        self, op: ir.Operation, replacement: ir.Operation | ir.Value | Iterable[ir.Operation | ir.Value]
    ) -> None:
        if isinstance(replacement, ir.Operation):
            replacement = replacement.results
        values = [replacement] if isinstance(replacement, ir.Value) else list(map(_as_value, replacement))
        new = self._journal.created
        entries = [plain_constant(value) if value.owner in new else value for value in values]
        if op is self._matched and len(self._journal.steps) == len(new) and None not in entries:
            self._found = list(filter(None, entries))
        raise _Stop


def plain_constant(value: ir.Value) -> ir.Attribute | None:
    """As `constant_value`, unless the op is more than that attribute, and so could not be made again from it."""
    op = value.defining_op
    if op is None or op._operands or len(op._property_names.intersection(op._attributes.entries)) != 1:
        return None
    return None if has_declared_effects(op) else constant_value(value)
