"""What rules can read from a type or attribute, and which plain value stands for one."""

from __future__ import annotations

from odsgen.compiler.model import expressions as ex
from odsgen.compiler.model.expressions import Constraint, Function, Local, Part
from odsgen.compiler.model.sorts import Class, Kind, sort_of
from odsgen.compiler.resolve.scope import Scope


def all_fields(cls: Class, scope: Scope) -> dict[str, Part]:
    def gathered() -> dict[str, Part]:
        return (all_fields(cls.base, scope) if cls.base else {}) | scope.members(cls).fields

    return scope.space.core.cached(("fields", cls), gathered)


def unwrapping_field(cls: Class, scope: Scope) -> Part | None:
    """None also for an attribute that holds others of its own class, where unwrapping would never end."""
    field = inner = _held_field(cls, scope)
    seen = {cls}
    while inner and (held := inner.sort.leaf.cls) and held.dialect:
        if held in seen:
            return None
        seen.add(held)
        inner = _held_field(held, scope)
    return field


def _held_field(cls: Class, scope: Scope) -> Part | None:
    name = next((name for base in cls.ancestry() if (name := scope.members(base).unwraps)), None)
    return all_fields(cls, scope)[name] if name else None


def conversion_of(constraint: Constraint, scope: Scope) -> Function | None:
    """How a plain value becomes an attribute. By default, a class with one parameter is made from that."""
    cls = constraint.sort.cls
    if constraint.conversion or not (cls and cls.kind is Kind.ATTRIBUTE):
        return constraint.conversion
    parameters = scope.members(cls).constructor or ()
    if len(parameters) != 1:
        return None
    value = Local("value", parameters[0].sort)
    made = ex.Make(cls, (value,), sort_of(cls))
    return scope.space.core.cached(("conversion", cls), lambda: Function(f"make {cls.name}", "", (value,), made, True))
