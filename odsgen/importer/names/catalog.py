"""What odsgen has already: the prelude's names, and those of the bundled dialects."""

from __future__ import annotations

from functools import cache

from odsgen.compiler.diagnostics import Report
from odsgen.compiler.diagnostics.mistake import AlreadyReported, Mistake
from odsgen.compiler.load import declarations as decl
from odsgen.compiler.load.nodes import Text
from odsgen.compiler.model.expressions import Constraint
from odsgen.compiler.resolve.language import DialectScope
from odsgen.compiler.resolve.namespace import Namespace
from odsgen.compiler.resolve.workspace import PRELUDE, Workspace
from odsgen.compiler.resources import DEFS
from odsgen.compiler.syntax.parse import parse_expression


@cache
def _workspace() -> Workspace:
    return Workspace(Report(), ())


@cache
def bundled(dialect: str) -> Namespace | None:
    path = DEFS / f"{dialect}.yaml"
    if not (dialect.isidentifier() and dialect != PRELUDE.stem and path.is_file()):
        return None
    return next((space for space in _workspace().load([path]) if space.name == dialect), None)


@cache
def prelude() -> Namespace:
    return _workspace().load([PRELUDE])[-1].core


@cache
def stock_constraint(text: str) -> Constraint | None:
    """What the text means with only the prelude at hand."""
    try:
        return DialectScope(prelude()).constraint(parse_expression(Text.at(text, prelude().span)))
    except (Mistake, AlreadyReported):
        return None


def constraint_parameters(name: str) -> list[str]:
    entry = prelude().constraints.own.get(name)
    declared = entry.decl if entry else None
    return [each.value for each in declared.parameters] if isinstance(declared, decl.ConstraintDecl) else []


def is_constraint(name: str) -> bool:
    return name in prelude().constraints.own


def is_native(name: str) -> bool:
    return is_constraint(name) and prelude().constraints.own[name].section == "natives"


def trait_parameters(name: str) -> list[str] | None:
    """None if the prelude has no such trait. An interface is none, as it needs methods."""
    entry = prelude().traits.own.get(name)
    declared = entry.decl if entry else None
    return [each.value for each in declared.parameters] if isinstance(declared, decl.TraitDecl) else None
